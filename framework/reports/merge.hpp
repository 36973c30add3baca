#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <ocltst/results/records.hpp>

namespace ocltst::reports {

// Joins the shards' journals and files into a new run, and shows its unexpected results and totals. A shard
// that is missing or unfinished is named on standard error, and counts as `not_run`. Throws, before anything
// is written, for one that is doubled or from another selection, driver, kind of device, build or setting.
results::Totals merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& out);

}  // namespace ocltst::reports
