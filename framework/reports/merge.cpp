#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <map>

#include <ocltst/reports/merge.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/journal.hpp>
#include <ocltst/results/journal_reader.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/results/sameness.hpp>

namespace ocltst::reports {
namespace {

namespace fs = std::filesystem;

results::Shard shard_of(const results::RunHeader& header) { return header.shard.value_or(results::Shard()); }

std::optional<std::string> difference_of_devices(const std::vector<results::Device>& devices,
                                                 const std::vector<results::Device>& others) {
  if (devices.size() != others.size()) return "another number of devices";
  for (const results::Device& device : devices) {
    const auto other =
        others.size() == 1 ? others.begin() : std::ranges::find(others, device.name, &results::Device::name);
    if (other == others.end()) return fmt::format("another kind of device ({})", device.name);
    if (auto difference = results::difference_between(device, *other)) return difference;
  }
  return std::nullopt;
}

// Shards that ran on twins make one run on one device.
std::string line_for(const results::RunHeader& merged, const results::JournalReader& shard) {
  if (merged.devices.size() != 1 || merged.devices[0].name == shard.header().devices[0].name)
    return shard.line();
  auto json = nlohmann::ordered_json::parse(shard.line());
  if (json.contains("device")) json["device"] = merged.devices[0].name;
  return json.dump();
}

class Shards {
 public:
  explicit Shards(const std::vector<fs::path>& folders)
      : first_(folders.front()), header_(results::JournalReader(first_).header()), split_(shard_of(header_)) {
    const uint64_t due = header_.selection.count * std::max<size_t>(header_.devices.size(), 1);
    for (const fs::path& folder : folders) add(folder, results::JournalReader(folder).header());
    if (!refusals_.empty())
      throw std::runtime_error(fmt::format("nothing was merged:\n  {}", fmt::join(refusals_, "\n  ")));
    header_.shard.reset();
    header_.merged = {split_.of, due};
  }

  const results::RunHeader& header() const { return header_; }
  const std::map<uint32_t, fs::path>& folders() const { return folders_; }

  void name_missing() const {
    for (uint32_t number = 1; number <= split_.of; ++number) {
      if (!folders_.contains(number))
        results::print_error({fmt::format("shard {}/{} is missing", number, split_.of)});
    }
  }

 private:
  void add(const fs::path& folder, const results::RunHeader& header) {
    const results::Shard shard = shard_of(header);
    if (header.selection != header_.selection) {
      refusals_.push_back(fmt::format("{} is from a different selection than {} ({} sub-tests against {})",
                                      folder.string(), first_.string(), header.selection.count,
                                      header_.selection.count));
    } else if (shard.of != split_.of || shard.split != split_.split) {
      refusals_.push_back(fmt::format("{} is split in a different way than {}: N or --shard-times differs",
                                      folder.string(), first_.string()));
    } else if (const auto [known, is_new] = folders_.emplace(shard.number, folder); !is_new) {
      const auto both = fmt::format("{} and {}", known->second.string(), folder.string());
      refusals_.push_back(header.shard
                              ? fmt::format("shard {}/{} is doubled: {}", shard.number, shard.of, both)
                              : both +
                                    " are whole runs, not shards; use compare, or --all-devices for one run "
                                    "on several devices");
    }
    for (const auto& difference : {results::difference_between(header.options, header_.options),
                                   results::difference_between(header.module_builds, header_.module_builds),
                                   difference_of_devices(header.devices, header_.devices)}) {
      if (difference)
        refusals_.push_back(
            fmt::format("{} ran with {} than {}", folder.string(), *difference, first_.string()));
    }
    header_.started = std::min(header_.started, header.started);
  }

  fs::path first_;
  results::RunHeader header_;
  results::Shard split_;
  std::map<uint32_t, fs::path> folders_;
  std::vector<std::string> refusals_;
};

// No two shards hold the same sub-test, so their files do not meet.
void copy_files(const fs::path& shard, const fs::path& out) {
  using enum fs::copy_options;
  for (const fs::path& entry : fs::directory_iterator(shard)) {
    if (entry.filename().string().starts_with(results::files_folder_name))
      fs::copy(entry, out / entry.filename(), recursive | copy_symlinks | skip_existing);
  }
}

}  // namespace

results::Totals merge(const std::vector<fs::path>& shards, const fs::path& out) {
  const Shards parts(shards);
  results::JournalWriter merged(results::make_run_folder(out));
  merged.add(parts.header());
  results::Console console(out);
  results::Totals totals{.not_run = parts.header().results_due()};
  for (const auto& [number, folder] : parts.folders()) {
    copy_files(folder, out);
    results::JournalReader journal(folder);
    const uint64_t due = totals.finished() + journal.header().results_due();
    double seconds = 0;
    while (const auto record = journal.next()) {
      if (const auto* result = std::get_if<results::Result>(&*record)) {
        totals.count_due(*result);
        console.recall(*result);
      } else if (const auto* problem = std::get_if<results::Problem>(&*record)) {
        totals.count(*problem);
        console.add(*problem);
      } else if (const auto* end = std::get_if<results::Totals>(&*record)) {
        seconds += end->seconds;
        continue;
      }
      if (!std::holds_alternative<results::Start>(*record))
        merged.add_line(line_for(parts.header(), journal));
    }
    totals.seconds = std::max(totals.seconds, seconds);
    if (totals.finished() < due) {
      results::print_error({fmt::format("{} lacks {} results; --resume finishes it", folder.string(),
                                        due - totals.finished())});
    }
  }
  parts.name_missing();
  merged.add(totals);
  console.finish(totals);
  return totals;
}

}  // namespace ocltst::reports
