#include "programs.hpp"

#include <xxhash.h>

#include <ocltst/base/text.hpp>
#include <ocltst/common/programs.hpp>

#include "query.hpp"

namespace ocltst::override {
namespace {

using api::Part;
using api::Type;
using api::Word;
using api::Wrapper;

std::optional<size_t> array_position(const api::Function& function, Type type) {
  for (size_t position = 0; position < function.parameters.size(); ++position) {
    if (function.parameters[position].type == type && function.parameters[position].is_array())
      return position;
  }
  return std::nullopt;
}

std::span<const Word> array_in(const api::Call& call, Type type) {
  const auto position = array_position(call.function, type);
  return position ? call.words_in(*position) : std::span<const Word>();
}

std::vector<cl_device_id> devices_in(const api::Call& call) {
  std::vector<cl_device_id> devices;
  for (const Word device : array_in(call, Type::device))
    devices.push_back(reinterpret_cast<cl_device_id>(device));
  return devices;
}

// The driver gives a call that is not its own error.
bool is_filled(std::span<const Word> array) { return !array.empty() && std::ranges::count(array, 0) == 0; }

std::string text_at(Word address) { return address != 0 ? reinterpret_cast<const char*>(address) : ""; }

void set_statuses(api::Call& call, cl_int status) {
  if (call.function.errcode && call.arguments[*call.function.errcode] != 0)
    *call.pointer<cl_int>(*call.function.errcode) = status;
  const auto position = array_position(call.function, Type::status);
  if (position && call.arguments[*position] != 0)
    std::fill_n(call.pointer<cl_int>(*position), call.length_of(*position), status);
}

uint64_t hash_of(std::string_view binary) { return XXH3_64bits(binary.data(), binary.size()); }

std::vector<size_t> binary_sizes(cl_program program) {
  return elements_of<size_t>(own_answer(Wrapper::own().clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES));
}

// One for each device of `program`. Those that cannot be made are empty, which tells a program that there is
// none.
std::vector<std::string> unaltered_binaries(cl_program program, const Recipe& recipe) {
  const cl_icd_dispatch& driver = Wrapper::own();
  std::vector<std::string> binaries(own_answer(driver.clGetProgramInfo, program, CL_PROGRAM_DEVICES).size() /
                                    sizeof(cl_device_id));
  const auto context =
      elements_of<cl_context>(own_answer(driver.clGetProgramInfo, program, CL_PROGRAM_CONTEXT));
  cl_program twin =
      context.empty() ? nullptr : make_program(recipe, {driver, &Text::given, context[0], recipe.devices});
  if (!twin) {
    Wrapper::note(api::NoteKind::warning,
                  "a program does not build as it was given, so its cache gets no binary");
    return binaries;
  }
  const std::vector<size_t> sizes = binary_sizes(twin);
  std::vector<char*> starts;
  for (size_t index = 0; sizes.size() == binaries.size() && index < sizes.size(); ++index) {
    binaries[index].resize(sizes[index]);
    starts.push_back(binaries[index].data());
  }
  if (starts.empty() || driver.clGetProgramInfo(twin, CL_PROGRAM_BINARIES, starts.size() * sizeof(char*),
                                                starts.data(), nullptr) != CL_SUCCESS)
    std::ranges::fill(binaries, "");
  driver.clReleaseProgram(twin);
  return binaries;
}

}  // namespace

void Programs::begin() {
  if (folder_) folder_->begin();
  has_refused_ = awaits_source_ = false;
  const std::lock_guard lock(mutex_);
  programs_.clear();
  handed_out_.clear();
}

void Programs::end() {
  if (!awaits_source_) return;
  Wrapper::note(
      api::NoteKind::warning,
      "no source followed a binary that was refused: run the program with an empty cache of its own, "
      "or give binaries=keep");
}

Programs::Known Programs::known(Word program) {
  const std::lock_guard lock(mutex_);
  const auto found = programs_.find(program);
  return found == programs_.end() ? Known{} : found->second;
}

void Programs::remember(Word program, Known what) {
  const std::lock_guard lock(mutex_);
  if (program != 0) programs_[program] = std::move(what);
}

bool Programs::answer(api::Call& call) {
  const api::Function& function = call.function;
  if (!refuses_binaries_ && !folder_ && hidden_.empty()) return false;
  const bool builds = function.does(api::Effect::builds) && function.position_of(Part::options);
  if (function.result.type != Type::program) {
    if (builds) build(call);
    return builds || answer_query(call);
  }
  if (builds) {
    link(call);
  } else if (const auto position = common::binaries_position(function); position && refuses_binaries_) {
    create_from_binaries(call, *position);
  } else if (function.position_of(Part::source)) {
    create_from_source(call);
  } else {
    call.proceed();
    remember(call.result, {});  // The handle may have been another's.
    if (array_position(function, Type::bytes)) awaits_source_ = false;
  }
  return true;
}

void Programs::create_from_source(api::Call& call) {
  const size_t position = call.function.position_of(Part::source).value();
  const api::Parameter& strings = call.function.parameters[position];
  if (!strings.length || !is_filled(call.words_in(position))) {
    call.proceed();
    return remember(call.result, {});
  }
  awaits_source_ = false;
  Recipe recipe;
  Text source{common::source_of(call), ""};
  if (folder_) recipe.stem = SourceFolder::stem_for(source.given);
  source.passed = hidden_.without_macros(folder_ ? folder_->source(recipe.stem, source.given) : source.given);
  const char* const passed = source.passed.c_str();
  if (source.passed != source.given) {
    call.arguments[position] = reinterpret_cast<Word>(&passed);
    call.arguments[*strings.length] = 1;
    if (strings.element_sizes) call.arguments[*strings.element_sizes] = 0;
  }
  call.proceed();
  recipe.source = std::make_shared<Text>(std::move(source));
  remember(call.result, {std::make_shared<Recipe>(std::move(recipe))});
}

// A program that loads what it has just built has no other source to turn to, so we do that for it.
void Programs::create_from_binaries(api::Call& call, size_t position) {
  const auto starts = call.words_in(position);
  const auto sizes = call.words_in(call.function.parameters[position].element_sizes.value());
  std::set<std::shared_ptr<const Recipe>> recipes;
  for (size_t index = 0; is_filled(starts) && is_filled(sizes) && index < starts.size(); ++index) {
    const uint64_t hash = hash_of({reinterpret_cast<const char*>(starts[index]), sizes[index]});
    std::unique_lock lock(mutex_);
    const auto found = handed_out_.find(hash);
    if (found == handed_out_.end()) {
      lock.unlock();
      return refuse(call);
    }
    recipes.insert(found->second);
  }
  const auto recipe = recipes.size() == 1 ? *recipes.begin() : nullptr;
  const auto devices = devices_in(call);
  cl_program made =
      recipe && recipe->is_all_source() && !devices.empty()
          ? make_program(*recipe, {Wrapper::next(), &Text::passed, call.pointer<_cl_context>(0), devices})
          : nullptr;
  if (made) {
    call.result = reinterpret_cast<Word>(made);
    set_statuses(call, CL_SUCCESS);
    return remember(call.result, {recipe, recipe->step != Recipe::Step::compile});
  }
  call.proceed();
  remember(call.result, {});
  if (call.result != 0 &&
      std::ranges::any_of(recipes, [](const auto& one) { return one && one->is_altered(); }))
    Wrapper::note(api::NoteKind::warning, "a program is made from its own binary, which lacks your changes");
}

void Programs::refuse(api::Call& call) {
  set_statuses(call, CL_INVALID_BINARY);
  awaits_source_ = true;
  if (!has_refused_.exchange(true))
    Wrapper::note(api::NoteKind::record, "binaries are refused, so that the program builds from source");
}

void Programs::add_arguments(const api::Call& call, Recipe& recipe) {
  recipe.options.given = recipe.options.passed = text_at(call.argument(Part::options));
  recipe.devices = devices_in(call);
  recipe.inputs.clear();
  const auto names = array_in(call, Type::string);
  for (const Word input : array_in(call, Type::program)) {
    const size_t index = recipe.inputs.size();
    recipe.inputs.push_back({known(input).recipe, index < names.size() ? text_at(names[index]) : ""});
  }
}

void Programs::build(api::Call& call) {
  const Word program = call.arguments[0];
  const Known before = known(program);
  const bool compiles = array_position(call.function, Type::program).has_value();
  if (before.stands_for_binary && !compiles) {
    if (const auto notify = reinterpret_cast<void (*)(Word, Word)>(call.argument(Part::callback)))
      notify(program, call.argument(Part::user_data));
    return;
  }
  if (!before.recipe || !before.recipe->source) return call.proceed();
  auto recipe = std::make_shared<Recipe>(*before.recipe);
  recipe->step = compiles ? Recipe::Step::compile : Recipe::Step::build;
  add_arguments(call, *recipe);
  Text& options = recipe->options;
  // Dispatch has put --build-options at the end. They are not the program's, and so not for its cache.
  const std::string_view added = base::variable_or("OCLTST_BUILD_OPTIONS", "");
  const bool has_added = !added.empty() && options.given.ends_with(added);
  if (has_added) options.given.resize(std::max(options.given.size(), added.size() + 1) - added.size() - 1);
  if (std::string edited = folder_ ? folder_->options(recipe->stem, options.given) : options.given;
      edited != options.given) {
    options.passed = has_added ? edited.append(" ").append(added) : edited;
    call.arguments[call.function.position_of(Part::options).value()] =
        reinterpret_cast<Word>(options.passed.c_str());
  }
  remember(program, {recipe});  // Its callback may ask for the binary.
  call.proceed();
  // With this error, the earlier build stands.
  if (call.status() == CL_INVALID_OPERATION) remember(program, before);
}

void Programs::link(api::Call& call) {
  auto recipe = std::make_shared<Recipe>();
  recipe->step = Recipe::Step::link;
  add_arguments(call, *recipe);
  call.proceed();
  remember(call.result, {recipe});
}

bool Programs::answer_query(api::Call& call) {
  const auto key = question_of(call, "program_info");
  if (!key) return false;
  const Known program = known(call.arguments[0]);
  const auto& recipe = program.recipe;
  if (key == CL_PROGRAM_SOURCE && recipe && recipe->source &&
      recipe->source->given != recipe->source->passed) {
    give_answer(call, recipe->source->given + '\0');
    return true;
  }
  if (!refuses_binaries_ || (key != CL_PROGRAM_BINARY_SIZES && key != CL_PROGRAM_BINARIES)) return false;
  if (recipe && recipe->step != Recipe::Step::none && recipe->is_altered()) {
    give_unaltered_binaries(call, program, key == CL_PROGRAM_BINARY_SIZES);
    return true;
  }
  call.proceed();
  const auto* starts = call.pointer<const char* const>(Part::answer);
  if (key != CL_PROGRAM_BINARIES || call.status() != CL_SUCCESS || !starts) return true;
  const std::vector<size_t> sizes = binary_sizes(call.pointer<_cl_program>(0));
  const size_t room = call.length_of(call.function.position_of(Part::answer).value()) / sizeof *starts;
  for (size_t index = 0; index < std::min(sizes.size(), room); ++index) {
    if (starts[index]) hand_out({starts[index], sizes[index]}, recipe);
  }
  return true;
}

// A program files a binary under its own source and options, and would load our changes in every later run.
void Programs::give_unaltered_binaries(api::Call& call, Known program, bool gives_sizes) {
  if (!program.unaltered) {
    program.unaltered =
        std::make_shared<Binaries>(unaltered_binaries(call.pointer<_cl_program>(0), *program.recipe));
    remember(call.arguments[0], program);
  }
  const Binaries& binaries = *program.unaltered;
  void* const room = room_for_answer(call, binaries.size() * sizeof(Word));
  for (size_t index = 0; room && index < binaries.size(); ++index) {
    if (gives_sizes) {
      static_cast<size_t*>(room)[index] = binaries[index].size();
    } else if (char* const start = static_cast<char**>(room)[index]) {
      std::ranges::copy(binaries[index], start);
      hand_out(binaries[index], program.recipe);
    }
  }
}

void Programs::hand_out(std::string_view binary, const std::shared_ptr<const Recipe>& recipe) {
  const uint64_t hash = hash_of(binary);
  const std::lock_guard lock(mutex_);
  handed_out_[hash] = recipe;
}

}  // namespace ocltst::override
