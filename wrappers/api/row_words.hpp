// The fixed words of a row.
#pragma once

#include <stdexcept>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::api {

// Its place among `words`, which have one space between them. `what` is for the error.
inline size_t index_of_word(std::string_view word, std::string_view words, std::string_view what) {
  size_t index = 0;
  for (size_t start = 0; start < words.size(); ++index) {
    const size_t end = std::min(words.find(' ', start), words.size());
    if (words.substr(start, end - start) == word) return index;
    start = end + 1;
  }
  const auto known = base::pieces(words, " ");
  throw std::runtime_error("unknown " + std::string(what) + " '" + std::string(word) + "'" +
                           base::did_you_mean(word, {known.begin(), known.end()}));
}

}  // namespace ocltst::api
