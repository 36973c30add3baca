#include "shards.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <unordered_map>

#include <ocltst/base/stable_hash.hpp>
#include <ocltst/results/journal_reader.hpp>

namespace ocltst::runner {
namespace {

// In whole microseconds, so that every machine adds them alike. A new sub-test is taken to be average.
std::vector<uint64_t> costs_of(const std::vector<Subtest>& subtests, const std::string& earlier_run) {
  std::unordered_map<std::string, uint64_t> known;
  uint64_t sum = 0;
  for (results::JournalReader journal(earlier_run); const auto record = journal.next();) {
    const auto* result = std::get_if<results::Result>(&*record);
    if (result == nullptr) continue;
    constexpr double longest = 1e6;
    const auto cost =
        static_cast<uint64_t>(result->seconds > 0 ? std::min(result->seconds, longest) * 1e6 : 0) + 1;
    known[result->id] += cost;
    sum += cost;
  }
  const uint64_t average = known.empty() ? 1 : sum / known.size();
  std::vector<uint64_t> costs;
  costs.reserve(subtests.size());
  for (const Subtest& subtest : subtests) {
    const auto found = known.find(subtest.id());
    costs.push_back(found == known.end() ? average : found->second);
  }
  return costs;
}

// The longest first, each to the shard that has least so far. With equal costs that deals them in turn.
std::vector<uint32_t> deal(const std::vector<uint64_t>& costs, uint32_t of) {
  std::vector<size_t> order(costs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t place) { return costs[place]; });

  using Load = std::pair<uint64_t, uint32_t>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (uint32_t number = 1; number <= of; ++number) loads.emplace(0, number);
  std::vector<uint32_t> owners(costs.size());
  for (const size_t place : order) {
    const auto [load, number] = loads.top();
    loads.pop();
    owners[place] = number;
    loads.emplace(load + costs[place], number);
  }
  return owners;
}

}  // namespace

results::Shard keep_shard(std::vector<Subtest>& subtests, uint32_t number, uint32_t of,
                          const std::string& earlier_run) {
  const auto owners = deal(
      earlier_run.empty() ? std::vector<uint64_t>(subtests.size(), 1) : costs_of(subtests, earlier_run), of);
  base::StableHash split;
  std::vector<Subtest> kept;
  for (size_t place = 0; place < subtests.size(); ++place) {
    split.add_line(std::to_string(owners[place]));
    if (owners[place] == number) kept.push_back(subtests[place]);
  }
  subtests = std::move(kept);
  return {number, of, subtests.size(), split.text()};
}

}  // namespace ocltst::runner
