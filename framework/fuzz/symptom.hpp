#pragma once

#include <string>
#include <string_view>

#include <ocltst/results/records.hpp>

namespace ocltst::fuzz {

// How a case fails, less all that varies from one case of a cause to the next.
struct Symptom {
  std::string kind;    // wrong data, crash, hang, build, error or wrapper. Empty if it did not fail.
  std::string detail;  // Such as an assertion, the top frames or a compiler's message.

  bool operator==(const Symptom&) const = default;
  // The other way round of text().
  static Symptom parse(std::string_view text);
  std::string text() const { return detail.empty() ? kind : kind + ": " + detail; }

  bool is_wrong_data() const { return kind == "wrong data"; }
  bool is_hang() const { return kind == "hang"; }
  // Whether it says next to nothing of the cause, as any miscompiled kernel may show it.
  bool is_vague() const;
  // Where a wild kernel writes, and so how it crashes, is chance.
  bool is_like(const Symptom& other) const;
};

Symptom symptom_of(const results::Result& result);

}  // namespace ocltst::fuzz
