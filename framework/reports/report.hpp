// Views of a run's journal, for other programs and for people.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>

#include <ocltst/results/console.hpp>
#include <ocltst/results/journal_reader.hpp>

namespace ocltst::reports {

// A run's records in order, less those of the devices that are not wanted. Reports are passed around, so they
// get neither the command of --recover nor what it printed: a password may be in both.
class Source {
 public:
  // `device` is a device's name or its place in the run. Throws if there is no such run or device.
  Source(const std::filesystem::path& run_folder, const std::optional<std::string>& device);

  const std::filesystem::path& folder() const { return folder_; }
  const results::RunHeader& header() const { return header_; }

  std::optional<results::Record> next();
  // Of the records so far. After the last, `not_run` is what the run lacks.
  const results::Totals& totals() const { return totals_; }
  // After the last record: what the run lacks, if anything.
  std::optional<std::string> gap() const;

 private:
  std::filesystem::path folder_;
  results::JournalReader journal_;
  results::RunHeader header_;
  std::optional<std::string> only_device_;
  results::Totals totals_;
};

struct Destination {
  std::ostream& stream;
  std::filesystem::path blank_page;  // The installed report.html.
};

void write_html(Source& run, const Destination& to);
void write_junit(Source& run, const Destination& to);
void write_csv(Source& run, const Destination& to);
void write_baseline(Source& run, const Destination& to);

struct Format {
  std::string_view name;
  void (*write)(Source&, const Destination&);
};

inline constexpr std::array formats = {Format{"html", write_html}, Format{"junit", write_junit},
                                       Format{"csv", write_csv}, Format{"baseline", write_baseline}};

// The file that a journal names, unless it is gone or lies outside the run folder.
std::optional<std::filesystem::path> attached_file(const std::filesystem::path& run_folder,
                                                   const std::string& name);

using results::gist;

}  // namespace ocltst::reports
