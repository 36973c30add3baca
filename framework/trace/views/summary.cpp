// Counts, errors and times for each function and each kernel, over all files, the longest first.
#include <fmt/core.h>

#include <ocltst/trace/reader/spelling.hpp>

#include "view.hpp"

namespace ocltst::trace {
namespace {

struct Tally {
  uint64_t count = 0;
  uint64_t errors = 0;
  uint64_t timed = 0;
  uint64_t total = 0;
  uint64_t longest = 0;

  void add_time(uint64_t nanoseconds) {
    ++timed;
    total += nanoseconds;
    longest = std::max(longest, nanoseconds);
  }
};

using Tallies = std::map<std::string, Tally, std::less<>>;

Tally& tally_of(Tallies& tallies, std::string_view name) {
  const auto found = tallies.find(name);
  return found != tallies.end() ? found->second : tallies[std::string(name)];
}

class SummaryView : public View {
 public:
  explicit SummaryView(std::string& out) : out_(out) {}

  void start_file(Reader& /*reader*/) override {}

  void show(const Event& event) override {
    if (const Call* call = ended_call(event)) {
      add_call(*call);
    } else if (const auto* command = std::get_if<Execution>(&event)) {
      Tally& tally =
          command->kernel ? kernel_tally(command->kernel) : tally_of(transfers_, command->function->name);
      tally.count += command->kernel ? 0 : 1;
      tally.errors += command->status < 0 ? 1 : 0;
      if (command->times) tally.add_time(command->times->ended - command->times->started);
    }
  }

  void finish() override {
    print_table("function", "calls", "host time", functions_);
    if (!kernels_.empty()) print_table("kernel", "launches", "device time", kernels_);
    if (!transfers_.empty()) print_table("other command", "commands", "device time", transfers_);
  }

 private:
  Tally& kernel_tally(const Object& kernel) {
    return tally_of(kernels_, kernel.label.empty() ? name_of(kernel) : std::string(kernel.label));
  }

  void add_call(const Call& call) {
    const auto count = [&](Tally& tally) {
      ++tally.count;
      tally.errors += call.has_failed() ? 1 : 0;
    };
    Tally& tally = tally_of(functions_, call.function->name);
    count(tally);
    if (call.left) tally.add_time(*call.left - call.entered);
    const Object kernel = call.object(api::Type::kernel);
    if (kernel && call.function->does(api::Effect::enqueues)) count(kernel_tally(kernel));
  }

  void print_table(std::string_view what, std::string_view counted, std::string_view time,
                   const Tallies& tallies) {
    constexpr auto row = "{:<42} {:>10} {:>8} {:>12} {:>12} {:>12}\n";
    if (!out_.empty()) out_ += '\n';
    out_ += fmt::format(row, what, counted, "errors", time, "mean", "longest");
    std::vector<std::pair<std::string, Tally>> sorted(tallies.begin(), tallies.end());
    std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second.total; });
    for (const auto& [name, tally] : sorted) {
      std::string shown;
      append_printable(shown, name);
      const auto text = [timed = tally.timed](uint64_t value) {
        return timed == 0 ? "-" : duration_text(value);
      };
      out_ += fmt::format(row, shown, tally.count, tally.errors, text(tally.total),
                          text(tally.total / std::max<uint64_t>(tally.timed, 1)), text(tally.longest));
    }
  }

  std::string& out_;
  Tallies functions_;
  Tallies kernels_;
  Tallies transfers_;
};

}  // namespace

std::unique_ptr<View> make_summary_view(const ViewSetting& setting) {
  return std::make_unique<SummaryView>(setting.out);
}

}  // namespace ocltst::trace
