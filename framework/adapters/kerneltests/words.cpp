#include "words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include <ocltst/base/text.hpp>

#include "values.hpp"

namespace ocltst::kerneltests {

Words::Words(std::string_view text) : rest_(base::trimmed(text)) {}

std::string_view Words::peek() const {
  return rest_.substr(0, std::max<size_t>(rest_.find_first_of(" \t[]"), 1));
}

bool Words::accept(std::string_view keyword) {
  if (base::lower_case(peek()) != keyword) return false;
  take(keyword);
  return true;
}

std::string_view Words::take(std::string_view what) {
  if (empty()) reject(what);
  const std::string_view word = peek();
  rest_ = base::trimmed(rest_.substr(word.size()));
  return word;
}

uint64_t Words::take_count(std::string_view what) {
  if (peek().find_first_of("+0123456789") != 0) reject(what);
  return parse_count(take(what));
}

bool Words::take_truth() {
  if (accept("true") || accept("1")) return true;
  if (accept("false") || accept("0")) return false;
  reject("true or false");
}

void Words::expect(std::string_view keyword) {
  if (!accept(keyword)) reject(fmt::format("'{}'", keyword));
}

void Words::expect_end() const {
  if (!empty()) reject("the end of the line");
}

void Words::reject(std::string_view wanted) const {
  throw std::invalid_argument(empty() ? fmt::format("expected {}, but the line ends", wanted)
                                      : fmt::format("expected {}, not '{:.40}'", wanted, peek()));
}

}  // namespace ocltst::kerneltests
