#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include <ocltst/base/text.hpp>
#include <ocltst/results/cause_list.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/progress_bar.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/results/shell_command.hpp>

namespace ocltst::results {
namespace {

// In a longer run on a terminal, passes would push the failures off the screen.
constexpr uint64_t most_passes_listed = 100;
constexpr size_t most_lines_shown = 40;
constexpr size_t longest_line_shown = 1000;

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

// Each line of `text` behind `margin`. The middle of a long text is left to the journal.
std::string indented(std::string_view margin, std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  std::string shown;
  for (size_t at = 0; at < lines.size(); ++at) {
    if (at == most_lines_shown / 2 && lines.size() > most_lines_shown) {
      shown +=
          fmt::format("{}[{} more lines in {}]\n", margin, lines.size() - most_lines_shown, journal_name);
      at = lines.size() - most_lines_shown / 2;
    }
    const char* cut = lines[at].size() > longest_line_shown ? "..." : "";
    shown += fmt::format("{}{}{}\n", margin, printable(lines[at].substr(0, longest_line_shown)), cut);
  }
  return shown;
}

// The top of the stack that matters most.
std::string first_stack(const std::optional<Death>& death) {
  if (!death) return "";
  constexpr size_t most_frames_shown = 12;
  const std::string_view stack = std::string_view(death->stacks).substr(0, death->stacks.find("\n\n"));
  size_t end = 0;
  for (size_t line = 0; line <= most_frames_shown && end < stack.size(); ++line)
    end = std::min(stack.find('\n', end), stack.size()) + 1;
  return indented("  ", stack.substr(0, end));
}

std::string output_and_rerun(std::string_view output, std::string_view rerun) {
  return indented("  | ", output) + (rerun.empty() ? "" : fmt::format("  rerun: {}\n", rerun));
}

}  // namespace

std::string remark_on(const Result& result) {
  switch (result.verdict) {
    case Verdict::plain:
      return "";
    case Verdict::expected_failure:
      return "as expected";
    case Verdict::flake:
      return "a flake";
    case Verdict::known_flake:
      return "a known flake";
    case Verdict::tolerated:
      return "tolerated by --fail-on";
    default:
      return result.expected ? fmt::format("UNEXPECTED: the baseline says {}", name_of(*result.expected))
                             : "UNEXPECTED under --fail-on-skip";
  }
}

std::string printable(std::string_view text, std::string_view kept) {
  std::string shown;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (std::iscntrl(byte) != 0 && kept.find(character) == std::string_view::npos) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += character;
    }
  }
  return shown;
}

std::string gist(std::string_view message) {
  constexpr size_t longest = 200;
  const size_t line_end = std::min(message.find('\n'), message.size());
  size_t end = std::min(line_end, longest);
  const auto continues_character = [&](size_t at) { return (message[at] & 0xc0) == 0x80; };
  while (end > 0 && end < line_end && continues_character(end)) --end;
  return printable(message.substr(0, end)) + (end < line_end ? "..." : "");
}

void print_error(const Problem& problem) {
  const auto text = "ocltst: " + indented("", problem.message) + first_stack(problem.death) +
                    output_and_rerun(problem.output, problem.rerun);
  std::fputs(text.c_str(), stderr);
}

Console::Console(std::filesystem::path run_folder)
    : run_folder_(std::move(run_folder)),
      on_terminal_(isatty(STDOUT_FILENO) != 0 && base::variable_or("TERM", "") != "dumb"),
      uses_colour_(on_terminal_ && base::variable_or("NO_COLOR", "").empty()) {}

void Console::start(const RunHeader& header) {
  const RunOptions& options = header.options;
  is_verbose_ = options.verbosity > 0;
  figures_only_ = options.figures_only;
  lists_passes_ = !on_terminal_ || is_verbose_ || !options.log.empty() ||
                  header.results_due() * options.rounds <= most_passes_listed;
  names_devices_ = header.devices.size() > 1;
  if (!options.log.empty()) log_.emplace(options.log);
  if (!options.service_messages.empty()) service_.emplace(options.service_messages, names_devices_);
  if (options.order_seed) print(fmt::format("Random order: --order-seed {}\n", *options.order_seed));
  for (const Device& device : header.devices) {
    if (options.no_system_info || figures_only_) break;
    print(printable(fmt::format("Device: {} ({}, driver {}; -p {} -g {})", device.name, device.platform,
                                device.driver_version, device.platform_number, device.device_number)) +
          "\n");
    if (!device.gl_sharing.empty()) print(fmt::format("GL sharing: {}\n", printable(device.gl_sharing)));
  }
  if (const auto& shard = header.shard) {
    print(fmt::format("Shard {}/{}: {} of {} sub-tests\n", shard->number, shard->of, shard->count,
                      header.selection.count));
  }
  std::fflush(stdout);
}

void Console::resume(const Totals& so_far) {
  if (log_) log_->keep_earlier_text();
  print(fmt::format("Resuming: {} done, {} to go\n", so_far.finished(), so_far.not_run));
}

void Console::add(const Attempt& attempt) {
  if (figures_only_) {
    show_figures(attempt);
  } else if (lists_passes_ || is_failure(attempt.status)) {
    print(heading(attempt, "an attempt"));
  }
}

void Console::add(const Result& result) {
  causes_.add(result);
  show(result);
}

void Console::recall(const Result& result) {
  causes_.add(result);
  if (is_unexpected(result)) show(result);
}

void Console::show(const Result& result) {
  if (service_) emit(service_->about(result));
  if (figures_only_ && !is_unexpected(result)) return show_figures(result);
  if (result.verdict == Verdict::expected_failure || result.verdict == Verdict::known_flake) {
    if (lists_passes_) print(heading(result, remark_on(result)));
    return;
  }
  const bool has_news = is_failure(result.status) || is_unexpected(result) || !result.warnings.empty() ||
                        !result.measurements.empty();
  if (!has_news && !lists_passes_) return;
  std::string text =
      heading(result, remark_on(result)) + indented("  ", result.message) + first_stack(result.death);
  text += indented("  ", meaning_of(result));
  for (const auto& warning : result.warnings) text += indented("  warning: ", warning);
  for (const auto& note : result.notes) text += indented("  ", note);
  for (const auto& [name, unit, value, spread, better] : result.measurements) {
    const auto noise = spread > 0 ? fmt::format(" +- {:.2g}", spread) : "";
    text += indented("  ", fmt::format("{}: {:.6g}{} {}", name, value, noise, unit));
  }
  if (is_failure(result.status)) {
    for (const auto& file : result.attachments)
      text += indented("  attached: ", (run_folder_ / file).string());
  }
  text += output_and_rerun(is_failure(result.status) || is_verbose_ ? result.output : "", result.rerun);
  // Once is enough to show the way.
  if (!result.reproduce.empty() && !std::exchange(has_shown_reproducing_, true))
    text += fmt::format("  for a reproducer in C: {}\n", result.reproduce);
  print(std::move(text));
}

void Console::show_figures(const Result& result) {
  for (const Measurement& figure : result.measurements) {
    saw_figure_ = true;
    const auto device = names_devices_ ? ", on " + result.device : "";
    print(printable(
              fmt::format("{} {:.6g} {}  {}{}", result.id, figure.value, figure.unit, figure.name, device)) +
          "\n");
  }
}

void Console::add(const Problem& problem) {
  if (service_) emit(service_->about(problem));
  print(coloured(Colour::red, "PROBLEM") + "\n" + indented("  ", problem.message) +
        first_stack(problem.death) + output_and_rerun(problem.output, problem.rerun));
}

void Console::finish(const Totals& totals) {
  if (service_) emit(service_->end_suite());
  if (figures_only_ && !saw_figure_) print_error({"warning: -P: no sub-test gave a figure"});
  std::string line =
      fmt::format("{} passed, {} failed, {} skipped", totals.passed, totals.failed, totals.skipped);
  if (totals.expected_failures > 0) line += fmt::format(", {} failed as expected", totals.expected_failures);
  if (totals.tolerated > 0) line += fmt::format(", {} tolerated", totals.tolerated);
  if (totals.flakes > 0) line += fmt::format(", {} flaky", totals.flakes);
  if (totals.unexpected != totals.failed || totals.expected_failures + totals.flakes > 0)
    line += fmt::format(", {} unexpected", totals.unexpected);
  if (totals.not_run > 0) line += fmt::format(", {} not run", totals.not_run);
  if (totals.problems > 0)
    line += fmt::format(", {} problem{}", totals.problems, totals.problems == 1 ? "" : "s");
  if (totals.emulated > 0) line += fmt::format(" ({} emulated)", totals.emulated);
  line += fmt::format(" in {:.2f} s", totals.seconds);
  const bool is_clean = totals.is_as_expected() && totals.not_run == 0;
  if (!figures_only_) print(cause_list(causes_, run_folder_));
  if (!figures_only_ && has_shown_reproducing_ && totals.not_run == 0) {
    print(fmt::format("A reproducer for each cause: {}\n",
                      shell_command({"ocltst", "reduce", run_folder_, "--out", run_folder_ / "reduced"})));
  }
  print(fmt::format("Results: {}\n{}\n", printable(run_folder_.string()),
                    coloured(is_clean ? Colour::green : Colour::red, line)));
  std::fflush(stdout);
  if (log_) log_->flush();
}

void Console::check_log() const {
  if (log_ && !log_->error().empty()) throw std::runtime_error("-o: " + log_->error());
}

void Console::refresh(const Totals& so_far) {
  if (so_far.seconds - refreshed_at_ < 0.1) return;
  refreshed_at_ = so_far.seconds;
  if (on_terminal_) {
    draw(progress_bar(so_far, terminal_columns() - 1));
    bar_shown_ = true;
  }
  std::fflush(stdout);
  if (log_) log_->flush();
}

std::string Console::coloured(Colour colour, std::string_view text) const {
  return uses_colour_ ? fmt::format("\033[1;{}m{}\033[0m", static_cast<int>(colour), text)
                      : std::string(text);
}

std::string Console::heading(const Result& result, std::string_view remark) const {
  std::string status = base::upper_case(name_of(result.status));
  if (result.verdict == Verdict::expected_failure) status.insert(0, "X");
  const bool is_plain_pass = result.status == Status::pass && result.verdict == Verdict::plain;
  const Colour colour = is_unexpected(result) ? Colour::red : is_plain_pass ? Colour::green : Colour::yellow;
  std::string details;
  if (names_devices_) details += ", on " + result.device;
  if (!result.emulated.empty()) details += fmt::format(", emulated {}", fmt::join(result.emulated, ", "));
  if (!remark.empty()) details += fmt::format(", {}", remark);
  return fmt::format("{}  {}  ({:.3f} s{})\n", coloured(colour, status), printable(result.id), result.seconds,
                     printable(details));
}

void Console::print(std::string text) {
  emit(service_ ? service_->defused(std::move(text)) : std::move(text));
}

void Console::emit(std::string_view text) {
  draw(text);
  if (log_) log_->add(text);
}

// A reader that has gone away shows as SIGPIPE, and the journal has the results, so errors are not checked.
void Console::draw(std::string_view text) {
  if (std::exchange(bar_shown_, false)) std::fputs("\r\033[K", stdout);
  std::fwrite(text.data(), 1, text.size(), stdout);
}

}  // namespace ocltst::results
