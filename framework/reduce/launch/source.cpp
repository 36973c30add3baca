#include "source.hpp"

#include <cmath>

#include "build_options.hpp"
#include "device_macros.hpp"
#include "memories.hpp"

namespace ocltst::reduce {
namespace {

using Job = EditorRequest::Job;

void note_types(const Draft& draft, Launch& launch) {
  for (size_t place = 0; place < launch.arguments.size(); ++place) {
    LaunchArgument& argument = launch.arguments[place];
    const std::string& type = draft.parameters[place].type;
    if (type.empty()) continue;
    if (argument.kind == LaunchArgument::Kind::value) {
      argument.type = type;
      argument.bytes.resize(size_of_type(type));  // An edit may have taken lanes from it.
    }
    // Behind a pointer to bytes there may be anything.
    if (argument.kind == LaunchArgument::Kind::memory && !type.ends_with("char"))
      launch.memories[argument.memory].element = type;
  }
}

// Less the arguments whose parameters have gone, and their memories.
Trial with_draft(const Launch& launch, const Draft& old, Draft draft) {
  Trial trial{launch};
  trial.launch.program = text_of(draft.tokens);
  trial.launch.arguments.clear();
  trial.launch.memories.clear();
  std::map<replay::Index, replay::Index> places;
  for (size_t place = 0; place < launch.arguments.size(); ++place) {
    if (std::ranges::count(draft.parameters, old.parameters[place].id, &KernelParameter::id) == 0) continue;
    LaunchArgument& argument = trial.launch.arguments.emplace_back(launch.arguments[place]);
    if (argument.kind != LaunchArgument::Kind::memory) continue;
    if (places.emplace(argument.memory, places.size()).second)
      trial.launch.memories.push_back(launch.memories[argument.memory]);
    argument.memory = places[argument.memory];
  }
  if (draft.parameters.size() == trial.launch.arguments.size()) note_types(draft, trial.launch);
  trial.draft = std::move(draft);
  return trial;
}

// Empty if OpenCL C has no literal for it.
std::vector<std::string> literal_of(replay::Scalar scalar, std::string_view bytes) {
  std::string digits = scalar.spelled(bytes);
  if (!std::isfinite(scalar.value(bytes))) return {};
  if (scalar.kind == replay::Scalar::Kind::real && digits.find_first_of(".e") == std::string::npos)
    digits += ".0";
  static const std::map<std::string, std::string> suffixes = {
      {"int", ""}, {"uint", "u"}, {"long", "L"}, {"ulong", "UL"}, {"float", "f"}, {"double", ""}};
  std::vector<std::string> words;
  if (const auto suffix = suffixes.find(scalar.name()); suffix != suffixes.end()) {
    digits += suffix->second;
  } else {
    words = {"(", scalar.name(), ")"};
  }
  if (digits.starts_with('-')) words.emplace_back("-");
  words.push_back(digits.substr(digits.starts_with('-') ? 1 : 0));
  return words;
}

std::vector<std::string> literal_of(const LaunchArgument& argument) {
  const replay::Scalar scalar = replay::scalar_named(argument.type);
  if (argument.kind != LaunchArgument::Kind::value || scalar.kind == replay::Scalar::Kind::unknown) return {};
  if (argument.bytes.size() == scalar.width) return literal_of(scalar, argument.bytes);
  std::vector<std::string> words = {"(", argument.type, ")", "("};
  const size_t lanes = argument.type.ends_with('3') ? 3 : argument.bytes.size() / scalar.width;
  for (size_t lane = 0; lane < lanes; ++lane) {
    const std::vector<std::string> number = literal_of(scalar, argument.bytes.substr(lane * scalar.width));
    if (number.empty()) return {};
    words.insert(words.end(), number.begin(), number.end());
    words.emplace_back(lane + 1 < lanes ? "," : ")");
  }
  return words;
}

}  // namespace

Source::Source(Checks& checks, Launch& launch) {
  try {
    if (launch.form != Launch::Form::source)
      throw ToolFailed(launch.form == Launch::Form::il ? "the program is from IL"
                                                       : "the program is from a binary");
    editor_.emplace();
    const std::optional<Launch> probe = macro_probe(launch);
    const std::string macros = probe ? checks.answer_to(*probe).value_or("") : "";
    whole_ = editor_->read(launch.program, launch.options, macro_arguments(macros), launch.kernel);
    tidied_ =
        editor_->ask({.job = Job::edit, .kernel = launch.kernel, .draft = *whole_, .tidies = true}).draft;
    if (!tidied_->error.empty()) throw ToolFailed("clang cannot parse it: " + tidied_->error);
    if (whole_->parameters.size() != launch.arguments.size())
      throw ToolFailed("clang finds other parameters than the launch has arguments");
    note_types(*whole_, launch);
  } catch (const ToolFailed& error) {
    obstacle_ = error.what();
  }
}

void Source::offer_draft(LaunchSearch& search) {
  if (!obstacle_.empty()) return;
  Launch launch = search.current().launch;
  std::vector<std::string> options = split_options(launch.options);
  std::erase_if(options, is_for_preprocessor);
  launch.options = joined_options(options);
  const auto shows_as = [&](const Draft& draft) -> bool {
    Trial trial = with_draft(launch, *whole_, draft);
    trial.computes_as_recorded = true;
    return search.offer({std::move(trial)})[0];
  };
  if (shows_as(*tidied_)) return;
  // A compiler may trip over code that has no effect.
  tidies_ = false;
  if (!whole_->error.empty() || !shows_as(*whole_))
    obstacle_ = "the failure does not show once it is preprocessed";
}

std::vector<Edit> Source::edits_of(const Trial& trial) const {
  EditorRequest request{
      .job = Job::list, .kernel = trial.launch.kernel, .draft = *trial.draft, .tidies = tidies_};
  for (size_t place = 0; place < trial.launch.arguments.size(); ++place) {
    if (auto words = literal_of(trial.launch.arguments[place]); !words.empty())
      request.values[trial.draft->parameters[place].id] = std::move(words);
  }
  return editor_->ask(std::move(request)).edits;
}

Trial Source::edited(const Trial& trial, std::vector<Edit>& edits) {
  EditorAnswer answer = editor_->ask({.job = Job::edit,
                                      .kernel = trial.launch.kernel,
                                      .draft = *trial.draft,
                                      .edits = edits,
                                      .tidies = tidies_});
  for (const std::string& key : answer.refused) {
    odds.rule_out(key);
    std::erase_if(edits, [&](const Edit& edit) { return edit.key == key; });
  }
  return with_draft(trial.launch, *trial.draft, std::move(answer.draft));
}

Trial Source::formatted(const Trial& trial) const {
  Trial other = trial.unrun();
  other.computes_as_recorded = trial.computes_as_recorded;
  other.launch.program = editor_->formatted(trial.launch.program);
  return other;
}

}  // namespace ocltst::reduce
