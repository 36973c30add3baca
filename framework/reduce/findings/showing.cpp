#include "showing.hpp"

#include <fmt/core.h>

#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/demand.hpp>
#include <ocltst/replay/script/threads.hpp>
#include <ocltst/results/last_words.hpp>

#include "gl_text.hpp"
#include "printed_failure.hpp"

namespace ocltst::findings {

using api::Effect;
using replay::Index;
using replay::none;
using replay::Step;
using replay::Threading;

Showing::Showing(const std::filesystem::path& capture, results::Result result)
    : result_(std::move(result)),
      script_(replay::load_capture(capture, replay::Fidelity::literal)),
      record_(read_failure(capture)) {
  if (result_.status == results::Status::fail) {
    if (!record_.failure) record_.failure = printed_failure(result_);
    check_ = demand_check(script_, record_, result_.message);
    failing_ = check_->step;
  } else {
    for (const Step& step : script_.steps) {
      if (step.kind == Step::Kind::call && script_.unfinished.contains(step.number)) failing_ = step.origin;
    }
    if (failing_ == none && !script_.unfinished.empty() && !script_.left_out.empty())
      throw Obstacle(fmt::format("C cannot repeat {}", script_.left_out.back()));
    if (failing_ == none) failing_ = last_step(script_, record_);
  }
  // Without that call, even a right driver may fail.
  if (script_.first_gap <= record_.last_call)
    throw Obstacle(fmt::format("C cannot repeat {}", script_.left_out.front()));
  use_own_gl_objects(script_, record_);
  demand_only_what_is_right();
  selections_.emplace(script_, failing_);
}

// That this driver refused another call says nothing of a right one. Nor does any code once an event has
// failed.
void Showing::demand_only_what_is_right() {
  bool has_failed_event = false;
  for (Step& step : script_.steps) {
    has_failed_event |=
        step.does(Effect::opens_gate) && static_cast<cl_int>(step.number_of(api::Part::status)) < 0;
    if (step.is_demanded || (!step.has_failed && !has_failed_event)) continue;
    step.status.reset();
    step.gives_result.reset();
  }
}

// What is right then follows from every wait, and from calls of GL.
bool Showing::depends_on_timing() const {
  const Step& step = failing();
  const bool has_gate =
      std::ranges::any_of(script_.steps, [](const Step& one) { return one.does(Effect::makes_gate); });
  const bool asks_about_event = step.operand(api::Type::event) && !step.does(Effect::opens_gate);
  return !record_.gl_steps.empty() || step.inside != none || step.kind == Step::Kind::await ||
         (check_ && (check_->subject == Check::Subject::all || asks_about_event ||
                     (check_->subject == Check::Subject::data && has_gate)));
}

bool Showing::has_launch() const {
  return std::ranges::any_of(std::span(script_.steps).first(failing_ + 1),
                             [](const Step& step) { return step.does(Effect::launches); });
}

replay::Selection Showing::required() const {
  if (depends_on_timing()) return selections_->deeds();
  if (!check_) return selections_->needs();
  return check_->subject == Check::Subject::data ? selections_->writes() : selections_->causes();
}

std::vector<replay::Candidate> Showing::candidates() const {
  std::vector<replay::Selection> wanted = {required()};
  if (!depends_on_timing())
    wanted.insert(wanted.end(),
                  {selections_->causes(), selections_->causes_with_last_command(), selections_->deeds()});
  wanted.push_back(selections_->whole());
  std::vector<replay::Candidate> all;
  for (replay::Selection& selection : wanted) {
    auto closed = selections_->closed(std::move(selection));
    if (closed && std::ranges::count(all, *closed, &replay::Candidate::selection) == 0)
      all.push_back({.selection = *std::move(closed), .threading = Threading::one});
  }
  if (all.empty() || count_threads(script_, {.selection = all.back().selection}) == 1) return all;
  for (const Threading threading : {Threading::ordered, Threading::free})
    all.push_back({.selection = all.back().selection, .threading = threading});
  return all;
}

bool Showing::may_shrink_kernel() const {
  if (!record_.gl_steps.empty()) return false;
  if (check_)
    return failing().does(Effect::builds) && failing().status == CL_SUCCESS &&
           record_.failure->actual_code == CL_BUILD_PROGRAM_FAILURE;
  return has_launch() && (failing().blocks() || failing().does(Effect::launches));
}

std::string Showing::source(const replay::Candidate& candidate, replay::CProgram program) const {
  replay::Script script = script_;
  replay::arrange(script, {}, candidate);
  program.judged = replay::Judged::results;
  program.threading = candidate.threading;
  program.shows_a_hang = result_.status == results::Status::timeout;
  program.shows_an_exit = !check_ && result_.death && result_.death->exit_code;
  replay::CAdditions& additions = program.additions;
  add_gl_calls(additions, script, record_);
  const auto position_of = [&](const auto& is_wanted) {
    return static_cast<Index>(std::ranges::find_if(script.steps, is_wanted) - script.steps.begin());
  };
  if (position_of([](const Step& step) { return step.does(Effect::runs_host_code); }) < script.steps.size())
    additions.definitions +=
        fmt::format("static void CL_CALLBACK {}(void* unused) {{}}\n", replay::idle_function);
  if (!check_) return c_source(script, program);

  // The calls that the arrangement adds for a step have its origin.
  const Index checked = position_of([&](const Step& step) {
    return step.origin == failing_ && step.kind == failing().kind && step.function == failing().function;
  });
  constexpr double shortest_pause = 0.002;
  if (const auto pause = record_.pauses.find(failing().number);
      failing().operand(api::Type::event) && pause != record_.pauses.end() && pause->second >= shortest_pause)
    additions.before[checked] += fmt::format("  usleep({:.0f});\n", pause->second * 1e6);
  additions.definitions += check_->definitions;
  if (check_->subject == Check::Subject::all) {
    additions.before[position_of([](const Step& step) { return step.does(Effect::launches); })] +=
        check_->before;
    additions.end += check_->text.lines;
  } else {
    additions.before[checked] += check_->before;
    additions.after[checked] =
        check_->text.lines.empty() ? std::string(check_mark) : fmt::format("\n{}", check_->text.lines);
  }
  return c_source(script, program);
}

// A kernel crashes or hangs in whichever call the host has got to.
bool Showing::ends_in_same_call(const runner::ProgramOutcome& outcome) const {
  const std::string death = outcome.death.substr(0, outcome.death.find(';')) + ' ';
  const auto is_in = [&](std::string_view function) {
    return death.find(fmt::format(" {} ", function)) != std::string::npos;
  };
  return is_in(failing().function->name) || failing().blocks() ||
         !script_.unfinished.contains(failing().number) ||
         (has_launch() && (is_in("clWaitForEvents") || is_in("clFinish")));
}

bool Showing::fails_at_check(const runner::ProgramOutcome& outcome, std::string_view source) const {
  if (outcome.exit_code != 1) return false;
  const std::string got = fmt::format(", got {}\n", check_->text.got);
  const size_t mark = source.rfind(check_mark);
  // A shrunk kernel's file has one call that can fail.
  if (mark == std::string_view::npos)
    return may_shrink_kernel() && outcome.output.find(got) != std::string::npos;
  // Of a call that takes several lines, a compiler may name any.
  size_t said = std::string::npos;
  for (size_t end = mark; said == std::string::npos;) {
    const size_t line = std::ranges::count(source.substr(0, end), '\n') + 1;
    said = outcome.output.find(fmt::format("line {}: expected ", line));
    end = source.rfind('\n', end - 1);
    if (end == std::string_view::npos || !source.substr(end).starts_with("\n      ")) break;
  }
  return said != std::string::npos && (check_->may_vary || check_->text.got.empty() ||
                                       outcome.output.find(got, said) != std::string::npos);
}

bool Showing::is_shown_by(const runner::ProgramOutcome& outcome, std::string_view source) const {
  if (check_) return fails_at_check(outcome, source);
  if (result_.status == results::Status::timeout)
    return outcome.timed_out && outcome.died_in_call && ends_in_same_call(outcome);
  const results::Death death = result_.death.value_or(results::Death());
  if (death.exit_code) return outcome.output.find("expected a return, got an exit") != std::string::npos;
  return outcome.signal != 0 && outcome.death.find(death.signal) != std::string::npos &&
         ends_in_same_call(outcome) &&
         results::assertion_in(outcome.output) == results::assertion_in(result_.output);
}

}  // namespace ocltst::findings
