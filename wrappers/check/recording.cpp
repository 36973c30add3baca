// The commands of a command buffer. Each keeps alive what its call named, but for SVM and the arguments of
// its kernel.
#include "inspection.hpp"

namespace ocltst::check {

void Inspection::note_recorded() {
  const ObjectPtr buffer = used(Part::command_buffer);
  if (!buffer) return;
  const auto command =
      std::make_shared<Object>(Object{.type = Type::handle, .made = origin_, .context = buffer->context});
  command->is_recorded = true;
  if (call_.function.does(Effect::launches)) command->kernel = used(Part::kernel);
  if (command->kernel) command->arguments = command->kernel->arguments;
  for (const Use& use : uses_) {
    if (!use.parameter || use.object == buffer) continue;
    const Type type = use.object->type;
    if (type == Type::mem || type == Type::svm) command->memory.push_back(use.object);
    if (type != Type::svm && use.parameter->type != Type::device_address) Ledger::hold(*command, use.object);
  }
  Ledger::adopt(*buffer, command);
  const auto position = call_.function.position_of(Part::command);
  if (!position || !call_.function.parameters[*position].out) return;
  for (const Word handle : written_to(*position)) name_command(command, *position, handle);
}

// The commands of a copy are changed apart from the original's.
void Inspection::copy_held(const Object& original, Object& copy) {
  for (ObjectPtr held : original.held) {
    if (held->is_recorded) {
      held = copied_commands_[held] = std::make_shared<Object>(*held);
      held->holders = held->handle = 0;
    }
    Ledger::adopt(copy, held);
  }
}

void Inspection::name_command(const ObjectPtr& command, size_t position, Word handle) {
  if (handle == 0 || command->handle != 0) return;
  command->noun = noun_of(call_.function.parameters[position]);
  state_.ledger.enter(command, handle);
  Ledger::add(*command, &Object::references, -1);
}

// The call was given a list of the original's commands, and has written the copy's in the same order.
void Inspection::name_copied_commands(size_t position) {
  const auto list = call_.function.position_of(Part::objects);
  if (!list) return;
  const auto originals = call_.words_in(*list);
  const auto copies = written_to(position);
  for (size_t i = 0; i < std::min(originals.size(), copies.size()); ++i) {
    const auto copy =
        copied_commands_.find(state_.ledger.find(call_.function.parameters[*list], originals[i]));
    if (copy != copied_commands_.end()) name_command(copy->second, position, copies[i]);
  }
}

}  // namespace ocltst::check
