#include "inspection.hpp"

#include <algorithm>

#include "queries.hpp"

namespace ocltst::check {

using api::Lifetime;
using api::NoteKind;

Inspection::Inspection(State& state, const Rules& rules, api::Call& call)
    : state_(state),
      rules_(rules),
      call_(call),
      lock_(state.mutex),
      origin_{&call.function, ++state.calls[rules.counted_as], state.step} {}

void Inspection::run() {
  gather(call_, {nullptr, nullptr, 0});
  if (call_.function.does(Effect::launches)) gather_held_by(used(Part::kernel));
  if (call_.function.does(Effect::runs_recorded)) gather_held_by(used(Part::command_buffer));
  for (Use& use : uses_) {
    if (!admit(use)) return call_.fail(refusal(use));
  }
  std::erase_if(uses_, [](const Use& use) { return !use.object; });
  check_contexts();
  check_acquired();
  apply_early_effects();

  lock_.unlock();
  call_.proceed();
  if (result_ && result_->type == Type::svm && call_.result != 0) describe_allocation();
  lock_.lock();

  apply_late_effects();
  if (state_.is_strict || call_.status() != CL_SUCCESS) return;
  for (const Mistake& mistake : mistakes_) {
    state_.reporter.report(NoteKind::finding, mistake.kind, call_.function,
                           mistake.details + ", and the driver accepted it");
  }
}

ObjectPtr Inspection::used(Part part) const {
  const auto position = call_.function.position_of(part);
  if (!position) return nullptr;
  const auto found = std::ranges::find(uses_, &call_.function.parameters[*position], &Use::parameter);
  return found == uses_.end() ? nullptr : found->object;
}

std::string Inspection::describe(const Use& use) const {
  std::string text = origin_.text() + " was given " + use.object->name();
  if (!use.user)
    return text + " as " + use.parameter->name + (use.outermost ? " of " + use.outermost->name : "");
  const Object& user = *use.user;
  if (use.index) text += " as argument " + std::to_string(*use.index);
  if (use.index && (user.kernel || !user.is_recorded))
    text += " of " + (user.kernel ? *user.kernel : user).name();
  return user.is_recorded ? text + " in the command recorded by " + user.made.text() : text;
}

// Whether what looks like an object that is gone may be a number, or memory that is valid.
bool Inspection::is_something_else(const Use& use) {
  const Object& object = *use.object;
  if (object.type == Type::svm) {
    if (use.lifetime == Lifetime::released) return false;
    if (object.is_freed_by_command) return true;
    if (!use.parameter && object.is_bound_to_context) return false;
    // The host's allocator may have given the address out again.
    const bool takes_any = object.has_system_svm || (use.parameter && use.parameter->type == Type::host);
    return takes_any && is_host_address(use.address != 0 ? use.address : object.handle);
  }
  const ObjectPtr kernel = use.user && use.user->is_recorded ? use.user->kernel : use.user;
  // A driver may record a copy of the kernel, and free the one that the program has released.
  if (!use.index || !kernel || kernel->references == 0) return false;
  lock_.unlock();
  const bool is_number = takes_plain_value(kernel->handle, *use.index);
  lock_.lock();
  return is_number;
}

int32_t Inspection::refusal(const Use& use) const {
  if (!use.parameter) return use.user->is_recorded ? CL_INVALID_OPERATION : CL_INVALID_KERNEL_ARGS;
  if (use.outermost && use.outermost->type == Type::image_desc) return CL_INVALID_IMAGE_DESCRIPTOR;
  const bool is_address = use.parameter->type == Type::svm || use.parameter->type == Type::device_address;
  if (use.index && is_address) return CL_INVALID_ARG_VALUE;
  return refusal_of(call_.function, *use.parameter, use.object->type);
}

bool Inspection::admit(Use& use) {
  const ObjectPtr object = use.object;
  const bool is_release = use.lifetime == Lifetime::released;
  if (is_release ? object->references >= ++releases_[object.get()] : object->is_alive()) return true;

  if (is_something_else(use)) {
    use.object = nullptr;
    return true;
  }

  const std::string_view kind = is_release ? "double release" : "use after release";
  const std::string details = describe(use) + "; it was " + object->history();
  const bool may_be_another = use.parameter && !object->is_alive();
  if (const std::string* maker = may_be_another ? unseen_maker_of(object->type) : nullptr) {
    state_.reporter.report_undecided(
        kind, call_.function,
        details + "; passed on, since the unseen " + *maker + " may have reused the handle");
    state_.ledger.forget(*object);
    use.object = nullptr;
    return true;
  }
  state_.reporter.report(NoteKind::finding, kind, call_.function, details);
  return false;
}

const std::string* Inspection::unseen_maker_of(Type type) const {
  const auto found =
      std::ranges::find_if(state_.unseen, [&](const auto& name) { return may_make(name, type); });
  return found == state_.unseen.end() ? nullptr : &*found;
}

// One that is also the host's, which a command of any context may be given.
bool Inspection::is_plain_address(const Use& use) const {
  const Object& object = *use.object;
  if (object.type != Type::svm || use.lifetime == Lifetime::released) return false;
  if (!object.is_bound_to_context || state_.ledger.is_mapped(object)) return true;
  return object.is_host_visible && (object.has_system_svm || use.parameter->type == Type::host);
}

void Inspection::check_contexts() {
  const Object* first = nullptr;
  const Object* expected = nullptr;
  for (const Use& use : uses_) {
    const Object& object = *use.object;
    const Object* context = object.type == Type::context ? &object : object.context.get();
    const bool was_checked_when_set = use.parameter == nullptr;
    if (!context || was_checked_when_set || is_plain_address(use)) continue;
    if (!expected) {
      first = &object;
      expected = context;
    } else if (context != expected) {
      const std::string owner = first == expected ? "" : first->name() + "'s ";
      return suspect("wrong context", use,
                     "it belongs to " + context->name() + ", not to " + owner + expected->name());
    }
  }
}

void Inspection::check_acquired() {
  if (!call_.function.does(Effect::enqueues) || call_.function.does(Effect::acquires)) return;
  for (const Use& use : uses_) {
    if (use.object->acquired && !*use.object->acquired) {
      return suspect("not acquired", use, "another API has it until it is acquired");
    }
  }
}

// Reported at once, in case the driver does not come back.
void Inspection::suspect(std::string_view kind, const Use& use, const std::string& why) {
  const Mistake& mistake = mistakes_.emplace_back(Mistake{kind, describe(use) + "; " + why});
  state_.reporter.report(state_.is_strict ? NoteKind::finding : NoteKind::warning, kind, call_.function,
                         mistake.details);
}

}  // namespace ocltst::check
