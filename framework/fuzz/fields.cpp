#include "fields.hpp"

#include <ocltst/base/text.hpp>

namespace ocltst::fuzz {

std::string_view field_of(std::string_view text, std::string_view key) {
  for (const std::string_view line : base::pieces(text, "\n")) {
    if (line.starts_with(key) && line.substr(key.size()).starts_with(':'))
      return base::trimmed(line.substr(key.size() + 1));
  }
  return "";
}

Names names_in(std::string_view list) {
  Names names;
  for (const std::string_view name : base::pieces(list, " ,")) names.emplace(name);
  return names;
}

}  // namespace ocltst::fuzz
