// Lists the known objects that a call uses.
#include <algorithm>
#include <cstring>

#include <ocltst/api/value_types.hpp>
#include <ocltst/common/allocations.hpp>

#include "inspection.hpp"

namespace ocltst::check {

void Inspection::gather(const api::Call& call, Path path) {
  const api::Function& row = call.function;
  if (const auto kernel = row.position_of(Part::kernel)) {
    path.user = state_.ledger.find(Type::kernel, call.arguments[*kernel]);
  } else if (const auto command = row.position_of(Part::command); command && row.does(Effect::updates)) {
    path.user = state_.ledger.find(row.parameters[*command], call.arguments[*command]);
  }
  if (row.does(Effect::sets_argument) && path.user)
    arguments_set_.emplace_back(path.user, call.argument(Part::index));

  for (size_t position = 0; position < row.parameters.size(); ++position) {
    const api::Parameter& parameter = row.parameters[position];
    const Type type = parameter.type;
    if (call.arguments[position] == 0 || (parameter.out && type != Type::host)) continue;
    if (type == Type::structure || type == Type::structure_pointer || type == Type::image_desc) {
      gather_structs(call, position,
                     {path.outermost ? path.outermost : &parameter, path.user, path.depth + 1});
    } else {
      gather_parameter(call, position, path);
    }
  }
}

void Inspection::gather_parameter(const api::Call& call, size_t position, const Path& path) {
  const size_t first = uses_.size();
  const bool is_value = call.function.position_of(Part::value) == position;
  if (is_value && call.function.does(Effect::sets_kernel_info)) {
    gather_kernel_info(call, position);
  } else {
    gather_values(call, position);
  }
  const bool is_argument = is_value && call.function.does(Effect::sets_argument) && path.user;
  for (Use& use : std::span(uses_).subspan(first)) {
    use.outermost = path.outermost;
    if (!is_argument) continue;
    use.user = path.user;
    use.index = call.argument(Part::index);
  }
}

void Inspection::gather_structs(const api::Call& call, size_t position, const Path& path) {
  constexpr int deepest = 16;  // A vendor's struct may point to its own kind.
  const api::Parameter& parameter = call.function.parameters[position];
  const api::Function* row = api::row_of(parameter);
  if (!row || path.depth > deepest) return;
  for (size_t i = 0; i < call.length_of(position); ++i) {
    const Word address = parameter.type == Type::structure_pointer
                             ? call.words_in(position)[i]
                             : call.arguments[position] + i * row->struct_size;
    if (address != 0) gather(api::members_of(*row, reinterpret_cast<const void*>(address)), path);
  }
}

void Inspection::gather_values(const api::Call& call, size_t position) {
  const api::Parameter& parameter = call.function.parameters[position];
  const Ledger& ledger = state_.ledger;
  if (parameter.type == Type::kernel_argument) {
    Word value = 0;
    if (!parameter.length || call.length_of(position) != sizeof value) return;
    std::memcpy(&value, call.pointer<void>(position), sizeof value);
    if (auto object = ledger.find_argument(value)) uses_.push_back({&parameter, std::move(object)});
  } else if (parameter.type == Type::host && call_.function.is_command()) {
    if (auto object = ledger.find(Type::svm, call.arguments[position]))
      uses_.push_back(
          {.parameter = &parameter, .object = std::move(object), .address = call.arguments[position]});
  } else if (is_object(parameter) || parameter.type == Type::device_address) {
    const bool is_address = parameter.type == Type::svm;
    // A program may ask about any address.
    if (is_address && call_.function.does(Effect::queries)) return;
    const bool counts =
        !is_address || parameter.lifetime != api::Lifetime::released || common::frees(call, position);
    for (const Word handle : call.words_in(position)) {
      auto object = ledger.find(parameter, handle);
      if (!object) continue;
      const bool changes = counts && object->handle == handle;
      uses_.push_back(
          {&parameter, std::move(object), changes ? parameter.lifetime : api::Lifetime::unchanged});
      uses_.back().address = handle;
    }
  }
}

void Inspection::gather_kernel_info(const api::Call& call, size_t position) {
  const api::Parameter& parameter = call.function.parameters[position];
  const auto value = api::value_type(static_cast<int64_t>(call.argument(Part::question)));
  if (!value || parameter.type != Type::bytes ||
      (value->type != Type::svm && value->type != Type::device_address))
    return;
  for (const Word address :
       std::span(call.pointer<const Word>(position), call.length_of(position) / sizeof(Word))) {
    if (auto object = state_.ledger.find(value->type, address))
      uses_.push_back({.parameter = &parameter, .object = std::move(object), .address = address});
  }
}

void Inspection::gather_held_by(const ObjectPtr& user) {
  if (!user) return;
  for (const ObjectPtr& object : user->memory)
    uses_.push_back({nullptr, object, api::Lifetime::unchanged, user});
  for (const ObjectPtr& held : user->held) {
    if (held->is_recorded) gather_held_by(held);
  }
  // A function that check cannot see may have set them anew.
  if (std::ranges::any_of(state_.unseen, may_set_arguments)) return;
  for (const auto& [index, object] : user->arguments)
    uses_.push_back({nullptr, object, api::Lifetime::unchanged, user, index});
}

}  // namespace ocltst::check
