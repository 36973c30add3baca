#include "reduce_launch.hpp"

#include <fmt/format.h>

#include <ocltst/process/interruption.hpp>
#include <ocltst/replay/judge/replay_common.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/run.hpp>

#include "memories.hpp"
#include "passes/launch_passes.hpp"
#include "reproducer.hpp"

namespace ocltst::reduce {
namespace {

// Again if a checker sends the search back.
void run_passes(LaunchSearch& search, Source& source, std::initializer_list<LaunchPass*> passes) {
  do {
    for (LaunchPass* const pass : passes) pass(search, source);
  } while (!search.check());
}

void shrink(LaunchSearch& search, Source& source) {
  source.offer_draft(search);
  // Many drivers compile most of a kernel only when it is launched.
  const Trial& first = search.current();
  if (!search.checks().failure().is_wrong_data() && !first.launch.kernel.empty()) {
    Trial built{{.form = first.launch.form, .program = first.launch.program, .options = first.launch.options},
                first.draft};
    search.take_first({std::move(built)});
  }
  search.consult_checkers();
  if (!search.current().draft && source.obstacle().empty())
    source.give_up("the failure does not show once it is preprocessed");
  // A small launch makes each run quick, and a small kernel lets the launch become smaller still.
  if (search.may_take_out_items()) run_passes(search, source, {take_out_items});
  if (search.may_change_meaning()) {
    // In tight memories, many an edit would make an access miss.
    constexpr uint64_t bytes_that_slow_a_run = 16 << 20;
    if (bytes_in(search.current().launch) > bytes_that_slow_a_run)
      run_passes(search, source, {shrink_memories});
    run_passes(search, source, {shrink_source});
    const uint64_t items = product_of(search.current().launch.global_size);
    run_passes(search, source, {take_out_items});
    if (product_of(search.current().launch.global_size) < items) {
      source.odds.doubt();
      run_passes(search, source, {shrink_source});
    }
    run_passes(search, source, {take_out_options, take_out_dimensions, shrink_memories, make_values_plain});
  }
  if (search.current().draft && source.obstacle().empty())
    search.take_first({source.formatted(search.current())});
  search.check();
}

std::vector<std::string> parts_not_shrunk(const LaunchSearch& search, const Source& source) {
  std::vector<std::string> parts;
  if (!source.obstacle().empty()) parts.push_back("the source, since " + source.obstacle());
  if (!search.may_change_meaning()) {
    parts.emplace_back(
        "all that the kernel uses, since it takes a --reference or Oclgrind to judge another launch");
  } else if (!search.watches_bounds() && !search.current().launch.memories.empty()) {
    parts.emplace_back(
        "the sizes of its memories, since only Oclgrind can tell that all accesses stay inside");
  }
  return parts;
}

void write_best(LaunchSearch& search, const replay::ReplayOptions& options) {
  const std::vector<std::string> rest = {"the rest, since reduce was interrupted"};
  Reproducer(search, options, rest).write();
  runner::catch_interruptions();
  search.check();
  const Reproducer better(search, options, rest);
  better.write();
  better.report();
}

}  // namespace

std::optional<int> reduce_launch(replay::Launch launch, const replay::ReplayOptions& options,
                                 const ReplaySide& suspect, const ReplaySide* reference) {
  Checks checks(options, suspect, reference);
  Source source(checks, launch);
  Trial first{.launch = std::move(launch), .computes_as_recorded = true};
  if (!checks.find_failure(first)) return std::nullopt;
  fmt::print("it shows with one launch: {}\n", LaunchSearch::describe(first.launch));
  std::fflush(stdout);
  LaunchSearch search(checks, std::move(first), options.workers);
  if (replay::is_kernel_test_file(*options.emitted)) search.keep_a_memory();
  std::optional<Reproducer> reproducer;
  try {
    shrink(search, source);
    reproducer.emplace(search, options, parts_not_shrunk(search, source));
  } catch (const runner::Interrupted&) {
    write_best(search, options);
    throw;
  }
  reproducer->write_and_confirm();
  reproducer->report();
  if (const auto lacks = reproducer->shortcomings(); !lacks.empty())
    throw std::runtime_error(fmt::format("{}", fmt::join(lacks, "; ")));
  return runner::exit_as_expected;
}

}  // namespace ocltst::reduce
