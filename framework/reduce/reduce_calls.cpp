#include "reduce_calls.hpp"

#include <fmt/format.h>

#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/threads.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/run.hpp>

#include "passes/passes.hpp"

namespace ocltst::reduce {
namespace {

using replay::counted;
using replay::ReplayOptions;

// Threads go early, since a race makes each candidate a matter of luck, and again when few calls are left.
constexpr Pass* passes[] = {keep_what_the_call_needs, give_up_threads,
                            [](Search& search) { take_out_calls(search); }, give_up_threads, repeat_inputs};

// Of a steady failure, it is the same byte that is wrong each time.
void write_reproducer(const Witness& witness, const ReplayOptions& options, const ReplaySide* reference,
                      double timeout_seconds, bool is_steady = false, const std::string& caveat = "") {
  const Replay& shown = witness.replay;
  const replay::Report& report = witness.outcome.report;
  replay::Script script = replay::load_capture(shown.capture);
  const std::string threads = on_threads(script, shown.candidate);
  replay::arrange(script, shown.request, shown.candidate);
  std::string heading = "Symptom: " + witness.outcome.symptom();
  if (report.frames[0] != 0)
    heading += fmt::format("\nCrashes at: {}+{:#x}", report.library, report.frames[0]);
  if (!threads.empty()) heading += "\nShows" + threads + ".";
  if (!caveat.empty()) heading += "\nUnreliable: " + caveat;
  if (reference) heading += "\nPasses on: " + reference->description();
  if (reference && !shown.side->configuration.build_options.empty())
    heading += R"(, with -DBUILD_OPTIONS='""')";
  const size_t lines = write_c_file(*options.emitted, script,
                                    {.heading = heading,
                                     .judged = shown.request.judged,
                                     .tolerance = options.tolerance,
                                     .threading = shown.candidate.threading,
                                     .timeout_seconds = timeout_seconds,
                                     .shows_a_hang = witness.outcome.has_hung,
                                     .shows_an_exit = witness.outcome.exit_code.has_value(),
                                     .wrong_step = is_steady ? report.step : replay::none,
                                     .wrong_offset = report.offset},
                                    *shown.side);
  fmt::print("wrote {}: {}{} in {} lines\n", options.emitted->string(),
             counted(replay::count_calls(script), "call"), threads, lines);
}

}  // namespace

int reduce_calls(Failure& failure, const ReplayOptions& options, const ReplaySide* reference) {
  fmt::print("failure: {}\n", results::printable(failure.first().outcome.symptom()));
  Search search(failure, options.workers);
  fmt::print("it shows with {}\n", search.describe_current());
  std::fflush(stdout);
  std::vector<ReplayOutcome> again;
  try {
    for (Pass* const pass : passes) pass(search);
    if (search.best()) again = failure.repeat(*search.best());
  } catch (const runner::Interrupted&) {
    write_reproducer(search.best().value_or(failure.first()), options, reference, failure.timeout_seconds());
    throw;
  }
  const std::optional<Witness>& best = search.best();
  if (!best) {
    throw std::runtime_error(failure.last_misuse().empty()
                                 ? "the failure does not show on replay a second time"
                                 : "the failure shows only while the program misuses OpenCL; " +
                                       failure.last_misuse());
  }
  const replay::Report& report = best->outcome.report;
  const size_t runs = again.size();
  std::erase_if(again, [&](const ReplayOutcome& outcome) { return !failure.is_shown_by(outcome); });
  const bool is_steady =
      report.ending == replay::Ending::data && std::ranges::all_of(again, [&](const ReplayOutcome& outcome) {
        return outcome.report.step == report.step && outcome.report.offset == report.offset;
      });
  const std::string caveat = again.size() == runs
                                 ? ""
                                 : fmt::format("these calls showed the failure in only {} of {}",
                                               again.size(), counted(runs, "more run"));
  write_reproducer(*best, options, reference, failure.timeout_seconds(), is_steady && caveat.empty(), caveat);
  if (!caveat.empty()) throw std::runtime_error(caveat);
  return runner::exit_as_expected;
}

}  // namespace ocltst::reduce
