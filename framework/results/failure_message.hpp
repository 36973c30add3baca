// What sort of failure a message tells of. A module that says no more, and an older journal, are judged by
// this.
#pragma once

#include <string>
#include <string_view>

namespace ocltst::results {

struct FailureMessage {
  enum class Sort {
    other,         // Taken for wrong data.
    query_detail,  // Another constant, or another answer to a query that is named.
    wrong_code,    // An invalid call gave another error.
    accepted,      // An invalid call gave none.
    refused,       // A valid call gave an error.
    not_built
  };

  // `message` may start with its place in the test's source.
  static FailureMessage parse(std::string_view message);

  Sort sort = Sort::other;
  // Which check it was, less the numbers, values and names that differ from one sub-test to the next.
  std::string check;
  // The error code, or the compiler's complaint in the same form.
  std::string outcome;
};

}  // namespace ocltst::results
