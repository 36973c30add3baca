// What a call does to the ledger.
#include <algorithm>
#include <cstring>

#include "inspection.hpp"

namespace ocltst::check {
namespace {

// The argument of the first parameter of this type, or 0.
Word argument_of(const api::Call& call, Type type) {
  const auto& parameters = call.function.parameters;
  const auto found = std::ranges::find(parameters, type, &api::Parameter::type);
  return found == parameters.end() ? 0 : call.arguments[found - parameters.begin()];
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
  callback_ = state_.callbacks.follow(state_, call_, rules_, result_ ? result_ : first);

  for (const Use& use : uses_) {
    Object& object = *use.object;
    if (use.lifetime == api::Lifetime::retained) Ledger::add(object, &Object::references, 1);
    if (use.lifetime == api::Lifetime::released) {
      Ledger::add(object, &Object::references, -1);
      object.excused = std::min(object.excused, object.references);
      object.released = origin_;
      object.address_stays_valid |= rules_.is_command;  // Until the command runs.
    }
    // Even if the driver then fails: the program has done its part.
    if (rules_.action == Action::unmap) {
      state_.ledger.unmap(object, argument_of(call_, object.type == Type::svm ? Type::svm : Type::mapped));
    }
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
    for (const Word handle : handles_in(call_, position)) {
      const ObjectPtr former = state_.ledger.find(Type::event, handle);
      if (former && !former->is_alive()) state_.ledger.forget(*former);
    }
  }
}

void Inspection::apply_late_effects() {
  const bool succeeded = call_.status() == CL_SUCCESS;
  if (result_ && call_.result != 0) enter_result(succeeded);
  if (!succeeded) return undo_early_effects();

  take_outputs();
  if (rules_.answer) note_answer();
  if (rules_.action == Action::query_address) note_address();
  if (rules_.action == Action::set_argument) note_argument();

  const api::Parameter& result = call_.function.result;
  const bool maps_memory = result.type == Type::mapped && result.lifetime == api::Lifetime::created;
  for (const Use& use : uses_) {
    const Object& object = *use.object;
    if (maps_memory && object.type == Type::mem) state_.ledger.map(use.object, call_.result, origin_);
    if (rules_.action == Action::map_svm && object.needs_unmap) {
      state_.ledger.map(use.object, argument_of(call_, Type::svm), origin_);
    }
    if (object.acquired && (rules_.action == Action::acquire || rules_.action == Action::hand_back)) {
      *object.acquired = rules_.action == Action::acquire;
    }
  }
}

ObjectPtr Inspection::prepare(const api::Parameter& made) const {
  auto object = std::make_shared<Object>(
      Object{.type = made.type, .noun = noun_of(call_.function, made), .made = origin_});
  for (const Use& use : uses_) {
    const ObjectPtr& given = use.object;
    if (!object->context) object->context = given->type == Type::context ? given : given->context;
    if (keeps_alive(made.type, given->type)) Ledger::hold(*object, given);
    if (made.type == Type::mem && given->acquired) object->acquired = given->acquired;
    if (rules_.action == Action::clone) {
      object->arguments = given->arguments;
      object->held = given->held;
    }
  }
  Ledger::hold(*object, object->context);
  if (made.type == Type::mem && rules_.action == Action::share)
    object->acquired = std::make_shared<bool>(false);
  if (made.type == Type::svm) {
    object->size = std::max<Word>(argument_of(call_, Type::size), 1);
    object->needs_unmap = (argument_of(call_, Type::flags) & CL_MEM_SVM_FINE_GRAIN_BUFFER) == 0;
  }
  return object;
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
  auto handles = handles_in(call_, position);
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
  } else if (!uses_.empty()) {
    Ledger::hold(*uses_[0].object, known);
  }
}

// Every other handle that a query of OpenCL's gives is one that the object has held since it was made.
void Inspection::note_answer() {
  const Word name = argument_of(call_, Type::enumeration);
  const api::Parameter& answer = call_.function.parameters[*rules_.answer];
  if (name != CL_EVENT_COMMAND_QUEUE && name != CL_QUEUE_DEVICE_DEFAULT) return;
  Word queue = 0;
  if (uses_.empty() || call_.arguments[*rules_.answer] == 0 || call_.arguments[*answer.length] < sizeof queue)
    return;
  std::memcpy(&queue, call_.pointer<void>(*rules_.answer), sizeof queue);
  Ledger::hold(*uses_[0].object, state_.ledger.find(Type::queue, queue));
}

void Inspection::note_address() {
  const auto* name = reinterpret_cast<const char*>(argument_of(call_, Type::string));
  if (name && !api::find_function(name)) state_.unseen.insert(name);
}

void Inspection::note_argument() {
  const ObjectPtr kernel = used(Type::kernel);
  if (!kernel) return;
  if (uses_.back().kernel) {
    kernel->arguments[call_.arguments[1]] = uses_.back().object;
  } else {
    kernel->arguments.erase(call_.arguments[1]);
  }
}

}  // namespace ocltst::check
