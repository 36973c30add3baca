#include "namer.hpp"

#include <cctype>
#include <cstring>

#include "text.hpp"

namespace ocltst::base {
namespace {

// Many tests' names differ only in an operator.
std::string with_operators_spelt(std::string_view text) {
  constexpr std::pair<const char*, const char*> operators[] = {
      {"<<", " shl "}, {">>", " shr "}, {"<=", " le "}, {">=", " ge "}, {"==", " eq "},
      {"!=", " ne "},  {"<", " lt "},   {">", " gt "},  {"*", " mul "}};
  std::string spelt(text);
  for (const auto& [sign, word] : operators) spelt = replaced(spelt, sign, word);
  return spelt;
}

}  // namespace

std::string Namer::name(std::string_view text, std::string_view otherwise) {
  constexpr size_t longest = 200;
  std::string stem;
  for (const unsigned char character : with_operators_spelt(text).substr(0, longest)) {
    if (std::isalnum(character) || std::strchr("_.+-", character)) {
      stem += static_cast<char>(character);
    } else if (!stem.empty() && !stem.ends_with('_')) {
      stem += '_';
    }
  }
  if (stem.ends_with('_') && !text.ends_with('_')) stem.pop_back();
  if (stem.find_first_not_of('.') == std::string::npos) stem = otherwise;

  std::string unique = stem;
  size_t& uses = uses_.try_emplace(lower_case(stem), 1).first->second;
  while (!taken_.insert(lower_case(unique)).second) unique = stem + '-' + std::to_string(++uses);
  return unique;
}

}  // namespace ocltst::base
