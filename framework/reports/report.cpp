#include <fmt/core.h>

#include <ocltst/reports/report.hpp>
#include <ocltst/results/console.hpp>

namespace ocltst::reports {

Source::Source(const std::filesystem::path& run_folder, const std::optional<std::string>& device)
    : folder_(run_folder), journal_(run_folder), header_(journal_.header()) {
  totals_.not_run = header_.results_due();
  if (!device) return;
  std::string choices;
  for (size_t place = 0; const results::Device& candidate : journal_.header().devices) {
    if (*device == candidate.name || *device == std::to_string(place)) {
      only_device_ = candidate.name;
      totals_.not_run /= header_.devices.size();
      header_.devices = {candidate};
      return;
    }
    choices += fmt::format("\n  {}  {}", place++, candidate.name);
  }
  throw std::runtime_error(fmt::format("--device: the run has no device '{}'; it has:{}", *device, choices));
}

std::optional<results::Record> Source::next() {
  while (auto record = journal_.next()) {
    const auto* result = std::get_if<results::Result>(&*record);
    const results::Result* any_try = result ? result : std::get_if<results::Attempt>(&*record);
    if (any_try != nullptr && only_device_ && any_try->device != *only_device_) continue;
    if (result != nullptr) totals_.count_due(*result);
    if (std::holds_alternative<results::Problem>(*record)) ++totals_.problems;
    return record;
  }
  return std::nullopt;
}

std::optional<std::filesystem::path> attached_file(const std::filesystem::path& run_folder,
                                                   const std::string& name) {
  std::error_code error;
  auto file = canonical(run_folder / name, error);
  if (error || !is_regular_file(file) || *file.lexically_relative(canonical(run_folder)).begin() == "..")
    return std::nullopt;
  return file;
}

std::string gist(std::string_view message) {
  constexpr size_t longest = 200;
  const size_t line_end = std::min(message.find('\n'), message.size());
  size_t end = std::min(line_end, longest);
  const auto continues_character = [&](size_t at) { return (message[at] & 0xc0) == 0x80; };
  while (end > 0 && end < line_end && continues_character(end)) --end;
  return results::printable(message.substr(0, end)) + (end < line_end ? "..." : "");
}

}  // namespace ocltst::reports
