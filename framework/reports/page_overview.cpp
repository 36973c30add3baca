#include <algorithm>

#include <ocltst/reports/page_overview.hpp>

namespace ocltst::reports {

Kind kind_of(const results::Result& result) {
  using enum results::Verdict;
  if (is_unexpected(result)) return Kind::unexpected;
  if (result.verdict == tolerated) return Kind::tolerated;
  if (result.verdict == expected_failure) return Kind::expected;
  if (result.verdict == flake || result.verdict == known_flake) return Kind::flaky;
  return result.status == results::Status::skip ? Kind::skipped : Kind::passed;
}

Overview::Overview(const results::RunHeader& header) {
  for (const results::Device& device : header.devices) devices.push_back({device});
}

size_t Overview::add(const results::Result& result) {
  auto totals =
      std::ranges::find_if(devices, [&](const auto& one) { return one.device.name == result.device; });
  if (totals == devices.end()) totals = devices.insert(totals, {{.name = result.device}});
  ++totals->of_kind[static_cast<size_t>(kind_of(result))];
  causes.add(result);
  return totals - devices.begin();
}

}  // namespace ocltst::reports
