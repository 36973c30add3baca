// What a call does to the ledger.
#include <algorithm>
#include <cstring>

#include <ocltst/api/value_types.hpp>
#include <ocltst/common/allocations.hpp>

#include "inspection.hpp"
#include "queries.hpp"

namespace ocltst::check {
namespace {

// Whether a list of properties names memory of another API's.
bool imports_memory(const Word* list) {
  while (list && *list != 0) {
    const auto key = static_cast<int64_t>(*list++);
    if (api::is_foreign_handle(key)) return true;
    const auto end = api::end_of_values(key);
    while (end && *list != *end) ++list;
    ++list;
  }
  return false;
}

// The memory object that a sub-buffer or an image is a part of, or itself.
ObjectPtr whole_of(const ObjectPtr& memory) {
  const auto parent = std::ranges::find(memory->held, Type::mem, &Object::type);
  return parent == memory->held.end() ? memory : whole_of(*parent);
}

// Whether a new object keeps alive one that was passed to the call that made it.
bool keeps_alive(Type made, Type given) {
  switch (made) {
    case Type::event:
    case Type::program:
      return given == Type::device;
    case Type::kernel:
      return given == Type::program;
    default:
      return true;
  }
}

}  // namespace

void Inspection::apply_early_effects() {
  const auto& parameters = call_.function.parameters;
  if (rules_.returns_object) result_ = prepare(call_.function.result);
  const ObjectPtr first =
      uses_.empty() || uses_[0].parameter != parameters.data() ? nullptr : uses_[0].object;
  callback_ = state_.callbacks.follow(state_, call_, result_ ? result_ : first);

  for (const Use& use : uses_) {
    Object& object = *use.object;
    if (use.lifetime == api::Lifetime::retained) Ledger::add(object, &Object::references, 1);
    if (use.lifetime == api::Lifetime::released) {
      Ledger::add(object, &Object::references, -1);
      object.excused = std::min(object.excused, object.references);
      object.released = origin_;
      object.is_freed_by_command = call_.function.is_command();
    }
    // Even if the driver then fails: the program has done its part.
    if (rules_.unmaps) state_.ledger.unmap(object, call_.argument(Part::pointer));
  }

  // An answer may be shorter than the room for it.
  if (const auto answer = call_.function.position_of(Part::answer); answer && !uses_.empty()) {
    const auto type = api::value_type(static_cast<int64_t>(call_.argument(Part::question)));
    const auto needed = parameters[*answer].length_needed;
    if (type && type->is_array && (type->type == Type::queue || type->type == Type::device_address) &&
        needed && call_.arguments[*needed] == 0)
      call_.arguments[*needed] = reinterpret_cast<Word>(&count_made_);
  }
  for (const size_t position : rules_.outputs) {
    const auto needed = parameters[position].length_needed;
    if (needed && parameters[position].lifetime == api::Lifetime::created && call_.arguments[position] != 0 &&
        call_.arguments[*needed] == 0) {
      call_.arguments[*needed] = reinterpret_cast<Word>(&count_made_);
    }
  }
}

void Inspection::undo_early_effects() {
  if (callback_) state_.callbacks.finish(callback_);
  // A failed link may have shown its callback a program that it does not return.
  if (result_ && call_.result == 0) result_->excused = std::min<size_t>(result_->references, 1);
  for (const Use& use : uses_) {
    Object& object = *use.object;
    if (use.lifetime == api::Lifetime::retained && object.references > 0) {
      Ledger::add(object, &Object::references, -1);
    } else if (use.lifetime == api::Lifetime::released) {
      // The program may try again, but need not.
      Ledger::add(object, &Object::references, 1);
      ++object.excused;
    }
  }
  // A blocking command that fails this way may have given out its event, or not.
  if (call_.status() != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) return;
  for (const size_t position : rules_.outputs) {
    for (const Word handle : call_.words_in(position)) {
      const ObjectPtr former = state_.ledger.find(Type::event, handle);
      if (former && !former->is_alive()) state_.ledger.forget(*former);
    }
  }
}

void Inspection::apply_late_effects() {
  const bool succeeded = call_.status() == CL_SUCCESS;
  if (result_ && call_.result != 0) enter_result(succeeded);
  if (!succeeded) return undo_early_effects();

  const api::Function& function = call_.function;
  if (function.does(Effect::records)) note_recorded();
  take_outputs();
  if (function.position_of(Part::answer)) note_answer();
  if (function.does(Effect::gives_address)) note_address();
  note_arguments();

  const bool gives_map =
      function.result.type == Type::mapped && function.result.lifetime == api::Lifetime::created;
  for (const Use& use : uses_) {
    const Object& object = *use.object;
    if (!use.parameter) continue;
    if (gives_map && object.type == Type::mem) state_.ledger.map(use.object, call_.result, origin_);
    if (function.does(Effect::maps) && use.parameter->type == Type::svm && !object.is_host_visible)
      state_.ledger.map(use.object, gives_map ? call_.result : use.address, origin_);
    if (object.acquired && (function.does(Effect::acquires) || function.does(Effect::hands_back)))
      *object.acquired = function.does(Effect::acquires);
  }
}

ObjectPtr Inspection::prepare(const api::Parameter& made) {
  const api::Function& function = call_.function;
  auto object = std::make_shared<Object>(Object{.type = made.type, .noun = noun_of(made), .made = origin_});
  for (const Use& use : uses_) {
    const ObjectPtr& given = use.object;
    if (!object->context) object->context = given->type == Type::context ? given : given->context;
    if (made.type == Type::mem && given->acquired) object->acquired = given->acquired;
    if (function.does(Effect::clones) && use.parameter == function.parameters.data()) {
      object->arguments = given->arguments;
      copy_held(*given, *object);
    } else if (keeps_alive(made.type, given->type) && !given->is_recorded) {
      Ledger::hold(*object, given);
    }
  }
  Ledger::hold(*object, object->context);
  if (made.type == Type::mem &&
      (function.does(Effect::shares) || imports_memory(call_.pointer<const Word>(Part::properties))))
    object->acquired = std::make_shared<bool>(false);
  const auto* region = call_.pointer<const cl_buffer_region>(Part::region);
  object->size = std::max<Word>(region ? region->size : call_.argument(Part::size), 1);
  return object;
}

// It asks the driver, and so is called without the lock.
void Inspection::describe_allocation() {
  const api::Function& function = call_.function;
  result_->is_host_visible = common::allocation_made_by(call_, api::Wrapper::own()).is_host_visible;
  result_->is_bound_to_context =
      function.does(Effect::host_visible) || function.position_of(Part::svm_type) ||
      std::ranges::count(function.parameters, Type::device, &api::Parameter::type) > 0;
  result_->has_system_svm = result_->context && has_system_svm(result_->context->handle);
}

void Inspection::enter_result(bool succeeded) {
  const bool came_by_callback = result_->handle != 0;
  if (came_by_callback) return;
  // Asked for again, the default device queue comes back with one more reference.
  const ObjectPtr same = state_.ledger.find(call_.function.result, call_.result);
  if (same && same->references > 0 && same->handle == call_.result) {
    return Ledger::add(*same, &Object::references, 1);
  }
  state_.ledger.enter(result_, call_.result);
  // Of the calls that fail, only a link has an object to give.
  if (!succeeded && call_.status() != CL_LINK_PROGRAM_FAILURE) result_->excused = 1;
}

std::span<const Word> Inspection::written_to(size_t position) const {
  const api::Parameter& parameter = call_.function.parameters[position];
  auto handles = call_.words_in(position);
  if (parameter.length_needed && call_.arguments[*parameter.length_needed] != 0) {
    uint32_t count = 0;  // The low half, if it has 64 bits.
    std::memcpy(&count, call_.pointer<void>(*parameter.length_needed), sizeof count);
    handles = handles.first(std::min<size_t>(count, handles.size()));
  }
  return handles;
}

void Inspection::take_outputs() {
  for (const size_t position : rules_.outputs) {
    const api::Parameter& parameter = call_.function.parameters[position];
    if (!copied_commands_.empty()) name_copied_commands(position);
    for (const Word handle : written_to(position)) {
      if (parameter.lifetime != api::Lifetime::created) {
        note_lent(parameter, handle);
      } else if (handle != 0) {
        state_.ledger.enter(prepare(parameter), handle);
      }
    }
  }
  if (call_.function.result.is_handle() && !result_) note_lent(call_.function.result, call_.result);
}

// A handle that comes with no reference: a root device, or what a vendor's function gives.
void Inspection::note_lent(const api::Parameter& kind, Word handle) {
  const ObjectPtr known = state_.ledger.find(kind, handle);
  if (known && !known->is_alive()) {
    state_.ledger.forget(*known);
  } else if (known && !known->is_recorded && !uses_.empty()) {
    Ledger::hold(*uses_[0].object, known);
  }
}

// Every other handle that a query of OpenCL's gives is one that the object has held since it was made.
void Inspection::note_answer() {
  const size_t position = *call_.function.position_of(Part::answer);
  const auto type = api::value_type(static_cast<int64_t>(call_.argument(Part::question)));
  if (!type || uses_.empty() || call_.arguments[position] == 0) return;
  if (type->type != Type::queue && type->type != Type::device_address) return;
  size_t size = call_.length_of(position);
  if (const auto needed = call_.function.parameters[position].length_needed;
      needed && call_.arguments[*needed] != 0)
    size = std::min(size, *call_.pointer<size_t>(*needed));
  const ObjectPtr& asked = uses_[0].object;
  for (size_t offset = 0; offset + sizeof(Word) <= size && (offset == 0 || type->is_array);
       offset += sizeof(Word)) {
    Word value = 0;
    std::memcpy(&value, call_.pointer<char>(position) + offset, sizeof value);
    if (type->type == Type::queue) {
      Ledger::hold(*asked, state_.ledger.find(Type::queue, value));
    } else if (value != 0) {
      state_.ledger.locate(whole_of(asked), value, asked->size);
    }
  }
}

void Inspection::note_address() {
  const auto* name = call_.pointer<const char>(Part::name);
  if (name && !api::find_function(name)) state_.unseen.insert(name);
}

void Inspection::note_arguments() {
  for (const auto& [user, index] : arguments_set_) user->arguments.erase(index);
  for (const Use& use : uses_) {
    if (use.parameter && use.index) use.user->arguments[*use.index] = use.object;
  }
}

}  // namespace ocltst::check
