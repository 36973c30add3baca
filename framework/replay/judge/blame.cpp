#include "blame.hpp"

#include <fmt/format.h>

#include <set>

#include <ocltst/host/note_codes.hpp>
#include <ocltst/replay/script/taint.hpp>
#include <ocltst/results/console.hpp>

#include "mistakes.hpp"
#include "replay_common.hpp"
#include "wrong_commands.hpp"

namespace ocltst::replay {
namespace {

constexpr size_t most_mistakes_shown = 8;

class Inquiry {
 public:
  Inquiry(ReplayRig& rig, const Script& script, const Replay& replay, ReplayOutcome& outcome,
          const ReplaySide* reference, double timeout_seconds)
      : rig_(rig),
        script_(script),
        replay_(replay),
        outcome_(outcome),
        reference_(reference),
        timeout_seconds_(timeout_seconds),
        mistakes_(recorded_mistakes(script)) {}

  Blame run() {
    const size_t recorded = mistakes_.size();
    add(outcome_.findings);
    // The user has asked for these.
    for (Index index = recorded; index < mistakes_.size(); ++index) shown_.insert(index);
    const bool blames_data = culprit_among(outcome_.wrong_outputs) || outcome_.report.ending == Ending::data;
    if (blames_data || blames_launch() || (reference_ && outcome_.is_same())) check(blames_data);
    mark_steps();
    excuse_wrong_outputs();
    if (outcome_.report.ending == Ending::data && cause_of_ending() == none) look_past_unwritten_bytes();
    const bool is_excused = outcome_.is_same() || show(cause_of_ending());
    if (outcome_.is_same() && !culprit_among(outcome_.wrong_outputs)) show_what_reaches_the_host();
    return {
        is_excused && !shown_.empty() && !culprit_among(outcome_.wrong_outputs) && outcome_.findings.empty(),
        lines()};
  }

 private:
  // A result that varies on the suspect may be its fault. One that varies on the reference is no measure.
  void add(std::vector<runner::WrapperNote>& notes, bool are_from_reference = false) {
    for (Mistake& mistake : take_mistakes(script_, notes)) {
      const bool is_known = std::ranges::any_of(mistakes_, [&](const Mistake& known) {
        return known.code == mistake.code && known.commands == mistake.commands;
      });
      const bool is_doubt = mistake.code == api::codes::unchecked ||
                            mistake.code == api::codes::partly_checked ||
                            (mistake.code == api::codes::unrepeatable && !are_from_reference);
      if (!is_known) (is_doubt ? doubts_ : mistakes_).push_back(std::move(mistake));
    }
  }

  // A stray access may end in a crash, a hang or an error. A hang would only come again on the same device.
  bool blames_launch() const {
    const Index last = outcome_.report.step;
    if (last >= script_.steps.size() || script_.steps[last].does(Effect::builds)) return false;
    const bool may_be_stray = outcome_.has_hung
                                  ? reference_ != nullptr
                                  : !outcome_.death.empty() || outcome_.report.ending == Ending::result;
    return may_be_stray && std::ranges::any_of(std::span(script_.steps).first(last + 1),
                                               [](const Step& step) { return step.does(Effect::launches); });
  }

  // Another order costs several runs of a launch. Where each is judged alone, a few wrong ones of a kernel
  // will do.
  std::string order_check() const {
    constexpr size_t most_of_a_kernel = 4;
    if (!outcome_.is_same()) return "memcheck:order";
    std::map<std::pair<std::string, Index>, std::set<Index>> launches;
    std::set<Index> chosen;
    for (const WrongOutput& output : outcome_.wrong_outputs) {
      if (output.difference.wrong == 0) continue;
      if (!is_own_output(output)) return "memcheck:order";
      std::set<Index>& of_kernel = launches[{output.kernel, output.build}];
      if (of_kernel.size() < most_of_a_kernel) chosen.insert(*of_kernel.insert(output.step).first);
    }
    std::map<const api::Function*, uint64_t> calls;
    std::vector<uint64_t> numbers;
    for (const Step& step : script_.steps) {
      if (!step.does(Effect::launches)) continue;
      ++calls[step.function];
      if (chosen.contains(step.origin)) numbers.push_back(calls[step.function]);
    }
    return numbers.empty() ? "memcheck" : fmt::format("memcheck:order_of={}", fmt::join(numbers, "+"));
  }

  bool is_own_output(const WrongOutput& output) const {
    return script_.steps.at(output.step).snapshots.at(output.snapshot).extent.moment == capture::Moment::left;
  }

  void check(bool also_order) {
    ReplaySide side = reference_ ? *reference_ : *replay_.side;
    // They stand for the driver's faults.
    side.configuration.wrappers.clear();
    // It runs each launch several times.
    constexpr double slowdown = 4;
    ReplayOutcome checked = rig_.run_all({{.capture = replay_.capture,
                                           .side = &side,
                                           .request = {.judged = Judged::nothing},
                                           .wrappers = {also_order ? order_check() : "memcheck"}}},
                                         slowdown * timeout_seconds_)[0];
    add(checked.findings, reference_ != nullptr);
    add(checked.warnings);
    if (!checked.is_same() && outcome_.death.empty()) check_ended_ = checked.symptom();
  }

  void mark_steps() {
    own_marks_.assign(script_.steps.size(), none);
    std::vector<Index> marks = own_marks_;
    for (Index index = mistakes_.size(); index-- > 0;) {
      const Mistake& mistake = mistakes_[index];
      // With a capture's outputs, a command runs alone, and finds the same bytes as it did there.
      const bool outlasts_outputs =
          mistake.code != api::codes::read_unwritten && mistake.code != api::codes::race;
      for (const Index command : mistake.commands) {
        marks[command] = index;
        if (outlasts_outputs) own_marks_[command] = index;
      }
      const bool is_first_stray =
          first_stray_ == none || mistake.commands[0] <= mistakes_[first_stray_].commands[0];
      if (mistake.code == api::codes::write_outside && is_first_stray) first_stray_ = index;
    }
    marks_ = spread(script_, std::move(marks));
  }

  // A write outside an object may have hit any other, or the driver itself.
  Index stray_write_until(Index step) const {
    return first_stray_ != none && mistakes_[first_stray_].commands[0] <= step ? first_stray_ : none;
  }

  Index cause_of_ending() const {
    const Index step = outcome_.report.step;
    if (outcome_.report.ending == Ending::data && marks_.at(step) != none) return marks_[step];
    if (outcome_.is_unfit() || outcome_.report.ending == Ending::callback) return none;
    if (outcome_.report.ending != Ending::data && step < script_.steps.size()) {
      // A read outside an object can fault too.
      for (Index earlier = 0; earlier <= step; ++earlier) {
        const Index mark = own_marks_[earlier];
        if (mark != none && mistakes_[mark].code == api::codes::read_outside) return mark;
      }
    }
    return stray_write_until(step);
  }

  bool show(Index mistake) {
    if (mistake != none) shown_.insert(mistake);
    return mistake != none;
  }

  void excuse_wrong_outputs() {
    std::erase_if(outcome_.wrong_outputs, [&](const WrongOutput& output) {
      if (output.difference.wrong == 0) return false;
      return show((is_own_output(output) ? own_marks_ : marks_)[output.step]) ||
             show(stray_write_until(output.step));
    });
  }

  void show_what_reaches_the_host() {
    show(first_stray_);
    for (const Step& step : script_.steps) {
      if (step.kind == Step::Kind::expect) show(marks_[step.origin]);
    }
  }

  // A capture has zeros where nothing wrote. A driver's own new memory may hold anything.
  void look_past_unwritten_bytes() {
    const Report first = outcome_.report;
    if (replay_.request.clears_memory || replay_.request.judges_outputs || first.expected_byte != 0 ||
        replay_.request.demand.wanted.value_size > 0 || is_from_host(script_, first.step, first.offset))
      return;
    Replay poisoned = replay_, cleared = replay_;
    poisoned.files_folder = cleared.files_folder = "";
    poisoned.request.poisons_memory = cleared.request.clears_memory = true;
    std::vector<ReplayOutcome> outcomes = rig_.run_all({poisoned, cleared}, timeout_seconds_);
    const Report& with_poison = outcomes[0].report;
    if (with_poison.ending != Ending::data || with_poison.actual_byte != new_memory_poison ||
        (!outcomes[1].is_same() && outcomes[1].report.step <= first.step))
      return;
    outcome_ = std::move(outcomes[1]);
    add(outcome_.findings);
    shown_.insert(mistakes_.size());
    mistakes_.push_back(
        {.text = fmt::format("call {}, {}: it reads back bytes that nothing wrote on this device, "
                             "the first at {}; a --reference can tell whether a kernel should have",
                             script_.steps[first.step].number, first.function, first.offset)});
  }

  Index doubt_about_difference() const {
    if (doubts_.empty()) return none;
    std::vector<Index> marks(script_.steps.size(), none);
    for (Index index = doubts_.size(); index-- > 0;) {
      for (const Index command : doubts_[index].commands) marks[command] = index;
    }
    if (const WrongOutput* culprit = culprit_among(outcome_.wrong_outputs)) return marks[culprit->step];
    const Index step = outcome_.report.step;
    return step < marks.size() ? spread(script_, std::move(marks))[step] : none;
  }

  std::vector<std::string> lines() const {
    std::vector<std::string> lines;
    for (const Index index : shown_) {
      const Mistake& mistake = mistakes_[index];
      const char* const label =
          mistake.code == api::codes::unrepeatable ? "on the reference" : "the program's mistake";
      if (lines.size() < most_mistakes_shown) lines.push_back(fmt::format("{}: {}", label, mistake.text));
    }
    if (shown_.size() > lines.size())
      lines.push_back(fmt::format("and {} more", shown_.size() - lines.size()));
    if (outcome_.is_same() && !culprit_among(outcome_.wrong_outputs)) return lines;
    if (!check_ended_.empty())
      lines.push_back("not all is checked for the program's mistakes: " + check_ended_);
    if (const Index doubt = doubt_about_difference(); doubt != none)
      lines.push_back("it may yet be the program's mistake: " + doubts_[doubt].text);
    return lines;
  }

  ReplayRig& rig_;
  const Script& script_;
  const Replay& replay_;
  ReplayOutcome& outcome_;
  const ReplaySide* reference_;
  double timeout_seconds_;
  std::vector<Mistake> mistakes_;
  std::vector<Mistake> doubts_;
  std::string check_ended_;  // How, if that was early.
  // By step: a mistake that it makes even with the right inputs; and one that it makes or whose result it
  // uses.
  std::vector<Index> own_marks_;
  std::vector<Index> marks_;
  Index first_stray_ = none;
  std::set<Index> shown_;
};

}  // namespace

Blame place_blame(ReplayRig& rig, const Script& script, const Replay& replay, ReplayOutcome& outcome,
                  const ReplaySide* reference, double timeout_seconds) {
  return Inquiry(rig, script, replay, outcome, reference, timeout_seconds).run();
}

void refuse_if_unstable(const Blame& blame, const std::filesystem::path& capture, const Script& script) {
  if (!blame.is_unstable) return;
  fmt::print("{}\n", results::printable(fmt::format("UNSTABLE  {}  ({})", capture.string(), script.name)));
  for (const std::string& line : blame.lines) fmt::print("  {}\n", results::printable(line));
  std::fflush(stdout);
  throw std::runtime_error(
      "the program's own result is not defined, so no reproducer could blame the driver");
}

}  // namespace ocltst::replay
