#include "history.hpp"

#include <fmt/core.h>

#include "value.hpp"

namespace clc {

// Such an order is an Eulerian path: each value is left as often as it is reached, and all are connected.
std::string flaw_in_history(Type type, Wide first, Changes changes, Wide last) {
  std::map<Wide, int> surplus{{first, 1}};
  --surplus[last];
  for (const auto& [found, left] : changes) {
    --surplus[found];
    ++surplus[left];
  }
  for (const auto& [value, count] : surplus) {
    if (count < 0) return fmt::format("{} was found more often than it was stored", number_text(type, value));
  }
  for (std::vector reached{first}; !reached.empty();) {
    if (const auto change = changes.extract(reached.back())) {
      reached.push_back(change.mapped());
    } else {
      reached.pop_back();
    }
  }
  return changes.empty()
             ? ""
             : fmt::format("{} was found, but never stored", number_text(type, changes.begin()->first));
}

}  // namespace clc
