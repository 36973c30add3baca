#include <fmt/core.h>

#include <utility>

#include <ocltst/reports/report.hpp>

namespace ocltst::reports {
namespace {

void hide_recovery(results::RunHeader& header) {
  const std::string secret = std::exchange(header.options.recover, "");
  if (secret.empty()) return;
  for (std::string& word : header.command) {
    if (word == secret || word.ends_with("=" + secret))
      word.replace(word.size() - secret.size(), secret.size(), "(hidden)");
  }
}

// A warning has "; --recover exited with code 1: OUTPUT; it answers again".
void hide_recovery(results::Result& result) {
  for (std::string& warning : result.warnings) {
    const size_t output = warning.find(": ", warning.find("; --recover "));
    if (output != std::string::npos) warning.erase(output, warning.rfind("; it ") - output);
  }
}

}  // namespace

Source::Source(const std::filesystem::path& run_folder, const std::optional<std::string>& device)
    : folder_(run_folder), journal_(run_folder), header_(journal_.header()) {
  totals_.not_run = header_.results_due();
  hide_recovery(header_);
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
    auto* result = std::get_if<results::Result>(&*record);
    results::Result* any_try = result ? result : std::get_if<results::Attempt>(&*record);
    if (any_try != nullptr && only_device_ && any_try->device != *only_device_) continue;
    if (any_try != nullptr) hide_recovery(*any_try);
    if (result != nullptr) totals_.count_due(*result);
    if (const auto* problem = std::get_if<results::Problem>(&*record)) totals_.count(*problem);
    return record;
  }
  return std::nullopt;
}

std::optional<std::string> Source::gap() const {
  if (totals_.is_complete()) return std::nullopt;
  return fmt::format("{} is unfinished: {}", folder_.string(),
                     totals_.not_run > 0 ? fmt::format("{} sub-tests have no result", totals_.not_run)
                                         : "a module could not be listed");
}

std::optional<std::filesystem::path> attached_file(const std::filesystem::path& run_folder,
                                                   const std::string& name) {
  std::error_code error;
  auto file = canonical(run_folder / name, error);
  if (error || !is_regular_file(file) || *file.lexically_relative(canonical(run_folder)).begin() == "..")
    return std::nullopt;
  return file;
}

}  // namespace ocltst::reports
