#include "mistakes.hpp"

#include <fmt/core.h>

#include <ocltst/base/text.hpp>
#include <ocltst/host/note_codes.hpp>
#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/kernels.hpp>

namespace ocltst::replay {
namespace {

bool tells_of_mistake(const runner::WrapperNote& note) {
  return note.wrapper == "memcheck" && note.code != api::codes::not_finite;
}

// Finds the commands that memcheck's notes are about.
class NoteReader {
 public:
  explicit NoteReader(const Script& script) : script_(script) {
    Kernels kernels(script);
    for (const Step& step : script.steps) {
      const bool is_launch = kernels.follow(step);
      doers_.emplace_back(step.function, is_launch ? kernels.name() : "", is_launch ? kernels.build() : none);
    }
    // memcheck counts the calls that it sees, and those include the waits that a replay adds.
    Script arranged = script;
    arrange(arranged);
    for (const Step& step : arranged.steps) {
      if (step.kind == Step::Kind::call) origins_[step.function->name].push_back(step.origin);
    }
  }

  // Says whether it has added the note to the mistakes.
  bool add(const runner::WrapperNote& note, std::vector<Mistake>& mistakes) const {
    const Index command = named_in(note.data, "");
    if (command != none) {
      Mistake& mistake = mistakes.emplace_back(
          Mistake{note.code, fmt::format("call {}, {}", script_.steps[command].number, note.text)});
      for (const Index first : {command, named_in(note.data, "other_")}) {
        if (first != none) add_from(first, [&](Index at) { return doers_[at] == doers_[first]; }, mistake);
      }
      return true;
    }
    // The note only counts those that were too many to tell.
    const auto last = std::ranges::find(mistakes.rbegin(), mistakes.rend(), note.code, &Mistake::code);
    if (last == mistakes.rend()) return false;
    const Index first = last->commands[0];
    add_from(
        first, [&](Index at) { return script_.steps[at].function == script_.steps[first].function; }, *last);
    return true;
  }

 private:
  // The call that the words PREFIXfunction and PREFIXcall of a note's data name, or `none`.
  Index named_in(std::string_view data, std::string_view prefix) const {
    const auto value_of = [&](std::string_view key) {
      const std::string start = fmt::format("{}{}=", prefix, key);
      for (const std::string_view word : base::pieces(data, " ")) {
        if (word.starts_with(start)) return word.substr(start.size());
      }
      return std::string_view();
    };
    const auto calls = origins_.find(value_of("function"));
    const size_t index = base::number_in<size_t>(value_of("call")).value_or(0) - 1;
    return calls != origins_.end() && index < calls->second.size() ? calls->second[index] : none;
  }

  void add_from(Index first, const std::function<bool(Index)>& is_alike, Mistake& mistake) const {
    mistake.commands.push_back(first);
    for (Index at = first + 1; at < script_.steps.size(); ++at) {
      if (script_.steps[at].is_command() && is_alike(at)) mistake.commands.push_back(at);
    }
  }

  const Script& script_;
  std::vector<std::tuple<const api::Function*, std::string, Index>>
      doers_;  // By step, with its kernel and build.
  std::map<std::string_view, std::vector<Index>> origins_;
};

}  // namespace

std::vector<Mistake> recorded_mistakes(const Script& script) {
  std::vector<Mistake> mistakes;
  for (const Step& step : script.steps) {
    if (!step.has_changed_source) continue;
    mistakes.push_back({std::string(api::codes::host_change),
                        fmt::format("call {}, host change: the program changed the memory that this {} was "
                                    "reading, before it knew the command to be complete",
                                    step.number, step.function->name),
                        {step.origin}});
  }
  return mistakes;
}

std::vector<Mistake> take_mistakes(const Script& script, std::vector<runner::WrapperNote>& notes) {
  if (std::ranges::none_of(notes, tells_of_mistake)) return {};
  const NoteReader reader(script);
  std::vector<Mistake> mistakes;
  std::vector<runner::WrapperNote> others;
  for (runner::WrapperNote& note : notes) {
    if (!tells_of_mistake(note) || !reader.add(note, mistakes)) others.push_back(std::move(note));
  }
  notes = std::move(others);
  return mistakes;
}

}  // namespace ocltst::replay
