#include "failure.hpp"

#include <algorithm>
#include <cstring>

#include <ocltst/base/text.hpp>

namespace ocltst::capture {

Failure failure_of(const ocltst_expectation* expectation) {
  Failure failure;
  if (!expectation || expectation->code_count > Failure::most_codes) return failure;
  if (expectation->code_count > 0) {
    failure.actual_code = expectation->actual_code;
    failure.code_count = expectation->code_count;
    std::copy_n(expectation->codes, failure.code_count, failure.codes.begin());
    for (const std::string_view word : base::pieces(expectation->what ? expectation->what : "", " ")) {
      const std::string_view name = word.substr(0, word.find_first_of("(,:'"));
      if (api::find_function(name) && failure.function[0] == '\0')
        name.copy(failure.function.data(), failure.function.size() - 1);
    }
  } else if (expectation->value && expectation->actual_value &&
             expectation->value_size <= sizeof failure.value) {
    failure.address = reinterpret_cast<api::Word>(expectation->actual_value);
    failure.value_size = expectation->value_size;
    std::memcpy(&failure.actual_value, expectation->actual_value, failure.value_size);
    std::memcpy(&failure.value, expectation->value, failure.value_size);
    if (expectation->is_approximate != 0) failure.margin = expectation->margin;
  }
  return failure;
}

}  // namespace ocltst::capture
