// `replay` and `reduce`, which read the same options.
#include <fmt/core.h>

#include <cmath>

#include <ocltst/base/text.hpp>
#include <ocltst/reduce/findings/reduce_run.hpp>
#include <ocltst/reduce/reduce.hpp>
#include <ocltst/replay/judge/replay.hpp>
#include <ocltst/runner/run/run.hpp>

#include "campaign_options.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view replay_usage = R"(ocltst replay PATH [--reference PLATFORM[:N]] [OPTION...]

Runs a capture, or each one in a folder, on any device and without its program. Exit 1 at the first call whose
result, callback or data is not as recorded, and 2 if a part cannot be replayed or compared, or does not fit the
device. --wrap capture records one.

With --reference, or a capture from --wrap capture:outputs, it compares what each command wrote, gives each
the right inputs, and names the first that is wrong and every wrong kernel.
)";

constexpr std::string_view reduce_usage =
    R"(ocltst reduce RUN --out DIR [-t WHAT] [-a WHAT] [-j N] [--time SECONDS] [--reference PLATFORM[:N]]
ocltst reduce PATH [--reference PLATFORM[:N]] --emit FILE.c|FILE.cl [OPTION...]

With --out, writes a C program into DIR/findings for each cause of failure in a finished run, on the run's own
device. Each demands what its sub-test did, and is built and seen to fail. With a reference, it must pass there if
its sub-test does. Exit 2 if a cause gets none.

With --emit, shrinks a capture while it still crashes, hangs, or differs from what is right, and writes the rest as a C
program or a kernel test file. If one launch shows it, that is cut out, and its data and kernel are shrunk. What is right is what the reference does; with none, what a failed sub-test expected, or else
what was recorded. The other options describe the suspect side only. Exit 2 unless the result fails every time.
Threads stay only if the failure needs them. Without --threads, they run free if it does not show in order.
)";

po::options_description replay_options() {
  po::options_description options("Replay", help_width);
  const auto of_a_run = run_options();
  for (const auto& option : of_a_run.options()) {
    const std::string& name = option->long_name();
    if (name == "platform" || name == "device" || name == "cpu") options.add(option);
  }
  // clang-format off
  options.add_options()
      ("reference", one("PLATFORM[:N]"), "a platform or a driver's library that is right, and its device N")
      ("emit", one("FILE"), "write the calls as a C program, or one launch as the kernel test FILE.cl")
      ("tolerance", one("ERROR"), "let data that is known to be floats differ by this much, relative to values above 1")
      ("floats", "with --tolerance: data of no known type is floats")
      ("doubles", "with --tolerance: data of no known type is doubles")
      ("threads", one("HOW"), "one; ordered: the program's, a call at a time as recorded (default); free: the program's, in only the order that it needs, so that a race in the driver can show")
      ("timeout", one("SECONDS"), "limit for a replay (default: 60, or ten times what the recorded run took)");
  // clang-format on
  return options;
}

replay::Tolerance read_tolerance(const CommandLine& line) {
  const auto typed = line.text("tolerance");
  if (line.has("floats") && line.has("doubles"))
    throw std::runtime_error("give --floats or --doubles, not both");
  replay::Tolerance tolerance;
  if (line.has("floats")) tolerance.assumed_width = sizeof(float);
  if (line.has("doubles")) tolerance.assumed_width = sizeof(double);
  if (!typed && tolerance.assumed_width != 0)
    throw std::runtime_error(
        fmt::format("--{} needs --tolerance", line.has("floats") ? "floats" : "doubles"));
  if (!typed) return tolerance;
  const auto error = base::number_in<double>(*typed);
  if (!error || !std::isfinite(*error) || *error < 0)
    throw std::runtime_error(
        fmt::format("--tolerance takes a number from 0 on, such as 1e-5, not '{}'", *typed));
  tolerance.error = *error;
  return tolerance;
}

std::optional<replay::Threading> read_threading(const CommandLine& line) {
  const auto typed = line.text("threads");
  if (!typed) return std::nullopt;
  if (*typed == "one") return replay::Threading::one;
  if (*typed == "ordered") return replay::Threading::ordered;
  if (*typed == "free") return replay::Threading::free;
  throw std::runtime_error(fmt::format("--threads takes one, ordered or free, not '{}'", *typed));
}

replay::ReplayOptions read_replay_options(const CommandLine& line) {
  if (line.operands().size() != 1)
    throw std::runtime_error("name one capture, or a run folder; --wrap capture records one");
  return {.path = line.operands()[0],
          .emitted = line.text("emit"),
          .tolerance = read_tolerance(line),
          .threading = read_threading(line),
          .timeout_seconds = line.seconds("timeout")};
}

replay::ReplaySide read_suspect(const CommandLine& line) {
  return {runner::configuration_of(read_driver_options(line)),
          {.platform = line.text("platform"),
           .device = line.number("device", 0, UINT32_MAX),
           .cpu = line.has("cpu")}};
}

std::optional<replay::CallRange> read_calls(const CommandLine& line) {
  const auto typed = line.text("calls");
  if (!typed) return std::nullopt;
  if (!line.has("emit")) throw std::runtime_error("--calls needs --emit");
  const size_t dash = typed->find('-');
  const auto first = base::number_in<uint64_t>(base::trimmed(typed->substr(0, dash)));
  const auto last = base::number_in<uint64_t>(base::trimmed(typed->substr(dash + 1)));
  if (!first || !last || *first > *last)
    throw std::runtime_error(
        fmt::format("--calls takes a number or a range, such as 40-45, not '{}'", *typed));
  return replay::CallRange{*first, *last};
}

std::optional<replay::ReplaySide> read_reference(const CommandLine& line) {
  if (!line.has("reference")) return std::nullopt;
  std::string typed = line.text("reference").value_or("");
  runner::DeviceWish wish;
  if (const size_t colon = typed.rfind(':'); colon != std::string::npos) {
    if (const auto number = base::number_in<uint32_t>(typed.substr(colon + 1))) {
      wish.device = number;
      typed.resize(colon);
    }
  }
  results::RunOptions way;
  if (typed.find('/') != std::string::npos || typed.find(".so") != std::string::npos) {
    way.driver = typed.find('/') == std::string::npos ? typed : std::filesystem::absolute(typed).string();
  } else {
    wish.platform = typed;
  }
  try {
    return replay::ReplaySide(runner::configuration_of(way), wish);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("--reference: {}", error.what()));
  }
}

po::options_description findings_options() {
  po::options_description options("For a run", help_width);
  // clang-format off
  options.add_options()
      ("out", one("DIR"), "the folder for findings/ and the table findings.txt")
      ("time", one("SECONDS"), "shrink each reproducer for at most this long (default: 60)");
  // clang-format on
  const auto of_a_run = run_options();
  for (const auto& option : of_a_run.options()) {
    const std::string& name = option->long_name();
    if (name.starts_with("test") || name.starts_with("avoid")) options.add(option);
  }
  return options;
}

int reduce_whole_run(const CommandLine& line, const Invocation& invocation, uint32_t workers) {
  const auto own = findings_options();
  for (const std::string& name : line.given()) {
    if (name != "jobs" && name != "reference" && !own.find_nothrow(name, false))
      throw std::runtime_error(
          fmt::format("--{} is for one capture; with --out, the run's journal says how it ran", name));
  }
  if (line.operands().size() != 1) throw std::runtime_error("name one run folder");
  const runner::RunRequest typed = read_run_request(line, invocation);
  if (typed.out.empty()) throw std::runtime_error("--out needs a folder");
  findings::FindingsRequest request{.run = line.operands()[0],
                                    .out = typed.out,
                                    .select = typed.wishes.select,
                                    .avoid = typed.wishes.avoid,
                                    .workers = workers};
  request.shrinking_seconds = line.seconds("time").value_or(request.shrinking_seconds);
  request.reference = read_reference(line);
  return findings::reduce_run(request);
}

}  // namespace

int replay_command(const Invocation& invocation) {
  auto options = replay_options();
  // clang-format off
  options.add_options()
      ("calls", one("N[-M]"), "with --emit: only these, with the data that they found")
      ("out", one("DIR"), "the folder for pictures and wrappers' files (default: a new one under ocltst-results)");
  // clang-format on
  const CommandLine line(invocation.arguments,
                         po::options_description(help_width).add(options).add(driver_options()));
  if (line.printed_help(replay_usage)) return runner::exit_as_expected;
  auto chosen = read_replay_options(line);
  chosen.calls = read_calls(line);
  const auto side = read_suspect(line);
  const auto reference = read_reference(line);
  chosen.files_folder = folder_for_wrappers(line);
  return replay::replay_captures(chosen, side, reference ? &*reference : nullptr);
}

int reduce_command(const Invocation& invocation) {
  auto options = replay_options();
  options.add_options()("jobs,j", one("N"),
                        "work on N causes or candidates side by side (default: every core, up to 8)");
  const auto for_a_run = findings_options();
  const CommandLine line(
      invocation.arguments,
      po::options_description(help_width).add(for_a_run).add(options).add(driver_options()));
  if (line.printed_help(reduce_usage)) return runner::exit_as_expected;
  const uint32_t workers = line.number("jobs", 1, most_workers).value_or(default_campaign_workers());
  if (line.has("out")) return reduce_whole_run(line, invocation, workers);
  auto chosen = read_replay_options(line);
  if (!chosen.emitted)
    throw std::runtime_error(
        "say where the reproducer goes, with --emit FILE.c or FILE.cl; or for a whole run, --out DIR");
  for (const std::string& name : line.given()) {
    if (for_a_run.find_nothrow(name, false)) throw std::runtime_error(fmt::format("--{} needs --out", name));
  }
  chosen.workers = workers;
  const auto suspect = read_suspect(line);
  const auto reference = read_reference(line);
  return reduce::reduce_capture(chosen, suspect, reference ? &*reference : nullptr);
}

}  // namespace ocltst::cli
