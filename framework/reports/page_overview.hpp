// What the HTML report says of a whole run.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <ocltst/results/causes.hpp>

namespace ocltst::reports {

// What a result means to the reader, the worst first.
enum class Kind { unexpected, tolerated, expected, flaky, skipped, passed };

inline constexpr std::array<std::string_view, 6> kind_names = {"unexpected", "tolerated", "expected",
                                                               "flaky",      "skipped",   "passed"};

Kind kind_of(const results::Result& result);

struct Overview {
  struct DeviceTotals {
    results::Device device;
    std::array<uint64_t, kind_names.size()> of_kind{};
  };

  explicit Overview(const results::RunHeader& header);

  // Gives the place of its device.
  size_t add(const results::Result& result);

  std::vector<DeviceTotals> devices;  // The header's, then any other that a shard's results name.
  results::Causes causes;
  std::vector<std::string> problems;  // Their messages.
  std::vector<std::string> findings;  // Paths within the run folder.
};

}  // namespace ocltst::reports
