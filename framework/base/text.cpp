#include "text.hpp"

#include <locale>
#include <sstream>

namespace ocltst::base {

// Before release 20, libc++ has no from_chars for it.
std::optional<double> real_in(std::string_view text) {
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double number = 0;
  return stream >> number && stream.eof() ? std::optional(number) : std::nullopt;
}

bool has_word(std::string_view list, std::string_view word) {
  const auto words = pieces(list, " ");
  return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace ocltst::base
