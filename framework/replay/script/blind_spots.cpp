#include "blind_spots.hpp"

#include "kernels.hpp"
#include "recordings.hpp"

namespace ocltst::replay {
namespace {

// What the memory holds. Each is better evidence of the device's work than the one before.
enum class Written : uint8_t { by_nothing, by_transfer, by_kernel };

Written best_read(const Step& step, std::map<Index, Written>& memory) {
  Written best = Written::by_nothing;
  for (const Access& access : step.accesses) {
    if (access.reads) best = std::max(best, memory[access.root]);
  }
  return best;
}

std::optional<std::string> uncompared_memory(const Script& script) {
  std::map<Index, Written> memory;  // By root.
  std::map<Index, Written> reads;   // By step.
  Written best_made = script.unchecked_reads > 0 ? Written::by_transfer : Written::by_nothing;
  Written best_compared = Written::by_nothing;
  const auto follow = [&](const Step& step) {
    const Written read = reads[step.origin] = best_read(step, memory);
    const Written brought =
        std::max(read, step.does(Effect::launches) ? Written::by_kernel : Written::by_transfer);
    for (const Access& access : step.accesses) {
      if (!access.writes) continue;
      memory[access.root] = std::max(memory[access.root], brought);
      if (step.kind == Step::Kind::call && step.function->is_command())
        best_made = std::max(best_made, brought);
    }
  };
  for (const Step& step : script.steps) {
    if (step.kind == Step::Kind::expect && step.needs_no_map) {
      best_compared = std::max(best_compared, best_read(step, memory));
    } else if (step.kind == Step::Kind::expect && !step.query) {
      best_made = std::max(best_made, Written::by_transfer);
      best_compared = std::max(best_compared, reads[step.leader]);
    }
    if (step.has_failed) continue;
    if (!step.does(Effect::runs_recorded)) follow(step);
    std::ranges::for_each(commands_run_by(script, step), follow);
  }
  if (best_compared >= best_made) return std::nullopt;
  return best_made == Written::by_kernel
             ? "anything that a kernel wrote, since the program read none of it back"
             : "any memory, since the program read back nothing that was written";
}

}  // namespace

std::vector<std::string> blind_spots(const Script& script, bool has_printed, bool judges_all_outputs) {
  std::vector<std::string> spots;
  if (auto memory = judges_all_outputs ? std::nullopt : uncompared_memory(script))
    spots.push_back(*std::move(memory));
  Kernels kernels(script);
  for (const Step& step : script.steps) {
    if (kernels.follow(step) && (kernels.may_print() || (has_printed && !kernels.has_source()))) {
      spots.push_back("what the kernel " + kernels.name() + " may print, which a capture does not hold");
      break;
    }
  }
  return spots;
}

}  // namespace ocltst::replay
