#include "mistakes.hpp"

#include <fmt/core.h>

#include <ocltst/base/text.hpp>
#include <ocltst/host/note_codes.hpp>
#include <ocltst/replay/script/arrangement.hpp>

namespace ocltst::replay {
namespace {

namespace codes = api::codes;

bool tells_of_mistake(const runner::WrapperNote& note) {
  return note.wrapper == "memcheck" && note.code != codes::not_finite && note.code != codes::unrepeatable &&
         note.data.find("function=") != std::string::npos;
}

// memcheck counts the calls that it sees, and those include the waits that a replay adds.
class CallsByFunction {
 public:
  explicit CallsByFunction(Script script) {
    arrange(script);
    for (const Step& step : script.steps) {
      if (step.kind == Step::Kind::call) origins_[step.function->name].push_back(step.origin);
    }
  }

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

 private:
  std::map<std::string_view, std::vector<Index>> origins_;
};

}  // namespace

std::vector<Mistake> recorded_mistakes(const Script& script) {
  std::vector<Mistake> mistakes;
  for (const Step& step : script.steps) {
    if (!step.has_changed_source) continue;
    mistakes.push_back({std::string(codes::host_change),
                        fmt::format("call {}, host change: the program changed the memory that this {} was "
                                    "reading, before it knew the command to be complete",
                                    step.number, step.function->name),
                        {step.origin}});
  }
  return mistakes;
}

std::vector<Mistake> take_mistakes(const Script& script, std::vector<runner::WrapperNote>& notes) {
  if (std::ranges::none_of(notes, tells_of_mistake)) return {};
  const CallsByFunction calls(script);
  std::vector<Mistake> mistakes;
  std::erase_if(notes, [&](const runner::WrapperNote& note) {
    const Index command = tells_of_mistake(note) ? calls.named_in(note.data, "") : none;
    if (command == none) return false;
    Mistake& mistake = mistakes.emplace_back(
        Mistake{note.code, fmt::format("call {}, {}", script.steps[command].number, note.text), {command}});
    if (const Index other = calls.named_in(note.data, "other_"); other != none)
      mistake.commands.push_back(other);
    return true;
  });
  return mistakes;
}

}  // namespace ocltst::replay
