#include "suggest.hpp"

#include <numeric>

#include "text.hpp"

namespace ocltst::base {
namespace {

// Only the start of a name is compared, which bounds the work for each.
std::string comparable(std::string_view name) { return upper_case(name.substr(0, 128)); }

size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& known) {
  using Candidate = std::pair<size_t, std::string_view>;
  const std::string wanted = comparable(typed);
  std::vector<Candidate> nearest;
  for (const std::string& name : known) {
    if (std::ranges::count(nearest, name, &Candidate::second) != 0) continue;
    const size_t distance = edit_distance(wanted, comparable(name));
    nearest.emplace(std::ranges::upper_bound(nearest, distance, {}, &Candidate::first), distance, name);
    if (nearest.size() > 3) nearest.pop_back();
  }
  std::string text;
  for (const auto& [distance, name] : nearest) text.append(text.empty() ? "; nearest: " : ", ").append(name);
  return text;
}

std::string with_loading_advice(const std::string& reason) {
  if (reason.find("libstdc++.so.6: version") != std::string::npos)
    return reason + "; name the driver's own, newer libstdc++.so.6 in LD_PRELOAD";
  if (reason.find("undefined symbol: __asan_") != std::string::npos)
    return reason + "; link it with -shared-libsan, or name the sanitizer's runtime in LD_PRELOAD";
  return reason;
}

}  // namespace ocltst::base
