#include "kernels.hpp"

#include <cstring>

#include <ocltst/api/value_types.hpp>
#include <ocltst/common/programs.hpp>
#include <ocltst/common/sources/sources.hpp>

namespace ocltst::memcheck {
namespace {

Argument argument_set_by(const api::Call& call, const Memories& memories) {
  const size_t position = *call.function.position_of(api::Part::value);
  const api::Parameter& parameter = call.function.parameters[position];
  const api::Word given = call.arguments[position];
  Argument argument{.size = sizeof given, .is_address = !parameter.is_array()};
  if (argument.is_address) {
    argument.value.emplace(reinterpret_cast<const char*>(&given), sizeof given);
    if (parameter.type == api::Type::svm) argument.memory = memories.allocation(given);
    return argument;
  }
  argument.size = call.length_of(position);
  if (given != 0) argument.value.emplace(call.pointer<const char>(position), argument.size);
  argument.memory = memories.object(argument.word());
  return argument;
}

void follow_setting(Kernel& kernel, const api::Call& call) {
  const api::Word name = call.argument(api::Part::question);
  const auto type = api::value_type(static_cast<int64_t>(name));
  const size_t position = *call.function.position_of(api::Part::value);
  const std::string_view value(call.pointer<const char>(position),
                               call.arguments[position] ? call.length_of(position) : 0);
  const bool is_leave =
      type && type->type == api::Type::boolean && name != CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM;
  std::set<api::Word>& settings = is_leave ? kernel.leaves : kernel.reaches;
  if (value.find_first_not_of('\0') == std::string_view::npos) {
    settings.erase(name);
  } else {
    settings.insert(name);
  }
}

Ingredients binaries_given_by(const api::Call& call) {
  Ingredients ingredients;
  const auto& parameters = call.function.parameters;
  for (size_t position = 0; position < parameters.size(); ++position) {
    if (parameters[position].type != api::Type::bytes || call.arguments[position] == 0) continue;
    const auto sizes = parameters[position].element_sizes;
    if (!sizes) ingredients.add_binary({call.pointer<const char>(position), call.length_of(position)});
    for (size_t index = 0; sizes && index < call.length_of(position); ++index)
      ingredients.add_binary(
          {call.pointer<const char*>(position)[index], call.pointer<size_t>(*sizes)[index]});
  }
  ingredients.has_binary = !call.function.position_of(api::Part::source);
  return ingredients;
}

Ingredients linked_by(const api::Call& call, const std::function<Program(api::Word)>& program_of) {
  Ingredients ingredients{.is_linked = true};
  for (size_t position = 0; position < call.function.parameters.size(); ++position) {
    if (call.function.parameters[position].type != api::Type::program) continue;
    for (const api::Word input : call.words_in(position)) {
      const Program program = program_of(input);
      ingredients.add(program.code ? program.code->ingredients() : Ingredients{.has_binary = true});
    }
  }
  return ingredients;
}

}  // namespace

api::Word Argument::word() const {
  api::Word word = 0;
  if (value && value->size() == sizeof word) std::memcpy(&word, value->data(), sizeof word);
  return word;
}

Ingredients ingredients_given_by(const api::Call& call, const std::function<Program(api::Word)>& program_of) {
  if (!call.function.does(api::Effect::builds)) return binaries_given_by(call);
  if (call.function.result.type == api::Type::program) return linked_by(call, program_of);
  const Program program = program_of(call.arguments[0]);
  if (program.source.empty())
    return program.code ? program.code->ingredients() : Ingredients{.has_binary = true};
  kernel_source::Build unit =
      common::build_of(call, [&](api::Word handle) { return program_of(handle).source; });
  try {
    unit.source = kernel_source::with_headers(unit).value_or(unit.source);
  } catch (const std::runtime_error&) {
    Ingredients unread;
    unread.add_binary(unit.source);
    return unread;
  }
  return {{std::move(unit)}};
}

void Kernels::add_kernel(api::Word handle, const api::Call& call) {
  const auto original = call.function.does(api::Effect::clones) ? kernels.find(call.arguments[0]) : nullptr;
  auto kernel =
      std::make_shared<Kernel>(original ? *original : Kernel{.program = programs.find(call.arguments[0])});
  if (!kernel->program) return;
  static_cast<Counted&>(*kernel) = {handle};
  ++kernel->program->references;
  ++kernel->program->kernels;
  kernels.add(kernel);
}

void Kernels::follow(const api::Call& call, const Memories& memories) {
  const api::Function& function = call.function;
  if (function.does(api::Effect::sets_argument) || function.does(api::Effect::sets_kernel_info)) {
    const auto kernel = kernels.find(call.argument(api::Part::kernel));
    if (!kernel) return;
    if (function.does(api::Effect::sets_kernel_info)) return follow_setting(*kernel, call);
    kernel->arguments[call.argument(api::Part::index)] = argument_set_by(call, memories);
    return;
  }
  if (function.result.type == api::Type::kernel) add_kernel(call.result, call);
  for (size_t position = 0; position < function.parameters.size(); ++position) {
    const api::Parameter& parameter = function.parameters[position];
    if (parameter.type != api::Type::kernel || parameter.lifetime != api::Lifetime::created) continue;
    auto made = call.words_in(position);
    if (parameter.length_needed && !made.empty())
      made = made.first(std::min<size_t>(made.size(), *call.pointer<cl_uint>(*parameter.length_needed)));
    for (const api::Word handle : made) add_kernel(handle, call);
  }
}

void Kernels::release(const std::shared_ptr<Kernel>& kernel) {
  if (!kernels.release(kernel)) return;
  --kernel->program->kernels;
  programs.release(kernel->program);
}

}  // namespace ocltst::memcheck
