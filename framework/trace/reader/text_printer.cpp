#include "text_printer.hpp"

#include <fmt/compile.h>

namespace ocltst::trace {

TextPrinter::TextPrinter(bool shows_entering)
    : shows_entering_(shows_entering),
      spelling_{[this](const std::string& text) { return name_text(text); }} {}

std::string TextPrinter::name_text(const std::string& text) {
  const auto [entry, is_new] =
      text_numbers_.try_emplace(std::hash<std::string>()(text), text_numbers_.size() + 1);
  std::string name = fmt::format("text#{}", entry->second);
  if (!is_new) return name;
  texts_to_show_ += fmt::format("{:26}{}:\n", "", name);
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    append_printable(texts_to_show_.append(26, ' ').append("| "), line);
    texts_to_show_ += '\n';
  }
  return name;
}

void TextPrinter::start_line(std::string& out, uint64_t number, uint32_t thread, uint64_t time,
                             size_t depth) {
  if (call_on_open_line_ != 0) end_line(out += " ...");
  const fmt::format_int digits(number);
  fmt::format_to(std::back_inserter(out), FMT_COMPILE("{:>7} t{:<3} {:4}.{:06}  "),
                 number == 0 ? "" : digits.c_str(), thread, time / 1'000'000'000, time / 1000 % 1'000'000);
  out.append(2 * std::min<size_t>(depth, 32), ' ');
}

void TextPrinter::end_line(std::string& out) {
  out.append("\n").append(texts_to_show_);
  texts_to_show_.clear();
  call_on_open_line_ = 0;
}

void TextPrinter::print_end(std::string& out, const Call& call) {
  if (call_on_open_line_ != call.number) {
    const bool was_begun = shows_entering_ && call.left;
    start_line(out, call.number, call.thread, was_begun ? *call.left : call.entered, call.depth);
    if (was_begun) {
      append_printable(out += "... ", call.function->name);
    } else {
      spelling_.inputs(out, call);
    }
  }
  spelling_.outcome(out, call);
  if (call.left) out.append("  <").append(duration_text(*call.left - call.entered)) += '>';
  end_line(out);
}

void TextPrinter::print_execution(std::string& out, const Execution& command) {
  start_line(out, command.call, command.thread, command.times ? command.times->started : command.left);
  append_name(out += "on ", command.queue);
  append_printable(out += ": ", command.kernel.label.empty() ? command.function->name : command.kernel.label);
  if (const auto& times = command.times) {
    out += fmt::format(" waited {} and ran {}", duration_text(times->started - times->queued),
                       duration_text(times->ended - times->started));
  } else {
    out += fmt::format(" has no times, and was last seen as {}", execution_status_name(command.status));
  }
  end_line(out);
}

void TextPrinter::print(std::string& out, const Event& event) {
  if (const auto* entered = std::get_if<Entered>(&event)) {
    const Call& call = *entered->call;
    start_line(out, call.number, call.thread, call.entered, call.depth);
    spelling_.inputs(out, call);
    call_on_open_line_ = call.number;
  } else if (const Call* call = ended_call(event)) {
    print_end(out, *call);
  } else if (const auto* command = std::get_if<Execution>(&event)) {
    print_execution(out, *command);
  } else if (const auto* step = std::get_if<Step>(&event)) {
    start_line(out, 0, step->thread, step->time);
    append_printable(out += "step: ", step->name);
    end_line(out);
  }
}

}  // namespace ocltst::trace
