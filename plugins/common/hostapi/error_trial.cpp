#include "error_trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "sections.hpp"

namespace ocltst::hostapi {
namespace {

using Arguments = std::vector<ArgumentText>;

// Those that read differently; or else those that are other objects; or else all, since a state is at fault.
std::set<std::string> suspects(const Arguments& valid, const Arguments& invalid) {
  std::set<std::string> changed, replaced, all;
  for (const ArgumentText& argument : invalid) {
    const auto before = std::ranges::find(valid, argument.name, &ArgumentText::name);
    if (!argument.is_output) all.insert(argument.name);
    if (valid.empty()) continue;
    if (before == valid.end() || before->value != argument.value) {
      changed.insert(argument.name);
    } else if (before->words != argument.words && !argument.is_output) {
      replaced.insert(argument.name);
    }
  }
  return !changed.empty() ? changed : !replaced.empty() ? replaced : all;
}

std::string differences(const Arguments& valid, const Arguments& invalid) {
  const std::set<std::string> suspected = suspects(valid, invalid);
  std::set<std::string> shown = suspected;
  // A list and its length can be wrong only together.
  for (const ArgumentText& argument : invalid) {
    const bool is_empty_or_absent = argument.value == "NULL" || argument.value == "<not NULL>";
    if (is_empty_or_absent && suspected.contains(argument.length)) shown.insert(argument.name);
    if (!argument.value.starts_with('{') && shown.contains(argument.name) && !argument.length.empty())
      shown.insert(argument.length);
  }
  std::vector<std::string> texts;
  for (const ArgumentText& argument : invalid) {
    if (shown.contains(argument.name)) texts.push_back(fmt::format("{} = {}", argument.name, argument.value));
  }
  return fmt::to_string(fmt::join(texts, ", "));
}

}  // namespace

std::string rule_of_errors(std::string_view function) {
  return rule_of_function(function, "returns the listed error for each invalid argument");
}

void ErrorTrial::begin(std::string_view function) {
  function_ = call_text_ = function;
  test_.set_rule(rule_of_function(function, "succeeds when its arguments are valid"));
  test_.set_cause("valid call");
}

void ErrorTrial::expect_refusal(std::string_view condition, std::span<const int32_t> codes, Scope scope) {
  std::vector<std::string> names(codes.size());
  std::ranges::transform(codes, names.begin(), error_name);
  test_.set_rule(
      rule_of_function(function_, fmt::format("returns {} if {}", fmt::join(names, " or "), condition)));
  test_.set_cause(scope == kOfManyFunctions ? std::string(condition)
                                            : fmt::format("{} {}", function_, condition));
  is_next_invalid_ = true;
}

void ErrorTrial::note_call(std::string_view function, std::initializer_list<uint64_t> words) {
  if (function != function_) return;
  Arguments arguments = spell_arguments(function, words, names_);
  if (!std::exchange(is_next_invalid_, false)) {
    // Later ones only prepare the invalid call, or clean up after it.
    if (valid_.empty()) valid_ = std::move(arguments);
    return;
  }
  call_text_ = fmt::format("{} with {}", function, differences(valid_, arguments));
  test_.step(call_text_);
  test_.set_invalid_use();
}

}  // namespace ocltst::hostapi
