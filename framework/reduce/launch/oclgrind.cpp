#include "oclgrind.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <ocltst/base/text.hpp>

#include "memories.hpp"
#include "tools.hpp"

namespace ocltst::reduce {
namespace {

protocol::Configure way_to_oclgrind() {
  const std::filesystem::path program = find_on_path("oclgrind");
  for (const char* folder : {"lib/oclgrind", "lib", "lib64/oclgrind", "lib64"}) {
    const auto library = program.parent_path().parent_path() / folder / "liboclgrind-rt-icd.so";
    if (!program.empty() && exists(library)) return {.driver = library};
  }
  throw std::runtime_error("is not installed");
}

const RE2& newest_languages() {
  static const RE2 option(R"(-cl-std=CL3\.\d)", RE2::Latin1);
  return option;
}

}  // namespace

Oclgrind::Oclgrind() : side_(way_to_oclgrind(), {}) {}

bool Oclgrind::use_older_language(const Launch& launch) {
  return uses_older_language_ = RE2::PartialMatch(launch.options, newest_languages());
}

replay::Replay Oclgrind::replay_of(const Trial& trial) const {
  Launch launch = trial.launch;
  if (guards_ && trial.draft) {
    launch.program = trial.draft->guarded;
    launch.options = base::replaced(launch.options, "-cl-std=CL1.1", "-cl-std=CL1.2");  // For printf.
  }
  if (uses_older_language_) RE2::GlobalReplace(&launch.options, newest_languages(), "-cl-std=CL1.2");
  replay::Replay replay{.side = &side_,
                        .environment = {{"OCLGRIND_DATA_RACES", "1"},
                                        {"OCLGRIND_UNINITIALIZED", tracks_uninitialised_ ? "1" : ""},
                                        {"OCLGRIND_QUICK", runs_all_of(launch) ? "" : "1"},
                                        {"OCLGRIND_NUM_THREADS", "1"},
                                        {"OCLGRIND_MAX_ERRORS", "20"},
                                        {"OCLGRIND_CONSTANT_MEM_SIZE", "1073741824"},
                                        {"OCLGRIND_GLOBAL_MEM_SIZE", "4294967296"},
                                        {"OCLGRIND_LOCAL_MEM_SIZE", "16777216"},
                                        {"OCLGRIND_MAX_WGSIZE", "8192"},
                                        {"OCLGRIND_LOG", ""},
                                        {"OCLGRIND_INTERACTIVE", ""}}};
  // It shares no process, since it would count its errors on.
  // Its optimiser gets valid kernels wrong, and hides what is undefined in others.
  launch.options += " -cl-opt-disable";
  replay.launches.push_back(std::move(launch));
  return replay;
}

std::string Oclgrind::name(const Trial& trial) const {
  std::vector<std::string_view> left_out;
  if (!tracks_uninitialised_) left_out.emplace_back("uninitialised values");
  if (!guards_ || !trial.draft) left_out.emplace_back("arithmetic");
  return left_out.empty() ? "Oclgrind" : fmt::format("Oclgrind (less {})", fmt::join(left_out, " and "));
}

bool Oclgrind::runs_all_of(const Launch& launch) {
  constexpr uint64_t most_items = 4096;
  return product_of(launch.global_size) <= std::max(most_items, product_of(launch.local_size));
}

bool Oclgrind::has_given_up(const ReplayOutcome& outcome) {
  return outcome.output.find("OCLGRIND FATAL ERROR") != std::string::npos;
}

std::set<std::string> Oclgrind::complaints_in(const ReplayOutcome& outcome) {
  constexpr std::pair<std::string_view, const char*> kinds[] = {
      {"Invalid read", "a read out of bounds"},
      {"Invalid write", "a write out of bounds"},
      {"exceeds static array size", "an index out of bounds"},
      {"is not aligned", "an unaligned access"},
      {"Unaligned address", "an unaligned access"},
      {" data race at ", "a data race"},
      {"Uninitialized value", "an uninitialised value"},
      {"Uninitialized address", "an uninitialised value"},
      {"Controlflow depends on uninitialized", "an uninitialised value"},
      {"divergence detected", "a barrier that only some items reach"},
      {"without waiting for events", "a copy that is not waited for"}};
  std::set<std::string> found;
  for (const auto& [words, kind] : kinds) {
    if (outcome.output.find(words) != std::string::npos) found.insert(kind);
  }
  if (found.empty() && outcome.output.find("\n\tKernel: ") != std::string::npos)
    found.insert("an invalid operation");
  for (const std::string_view line : base::pieces(outcome.output, "\n")) {
    // The middle of a long output is left out, from any byte on.
    if (const size_t at = line.find(guard_prefix); at != std::string_view::npos && line.ends_with('.'))
      found.emplace(line.substr(at + guard_prefix.size(), line.size() - at - guard_prefix.size() - 1));
  }
  return found;
}

}  // namespace ocltst::reduce
