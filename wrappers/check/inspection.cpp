#include "inspection.hpp"

#include <algorithm>
#include <cstring>

#include "queries.hpp"

namespace ocltst::check {

using api::Lifetime;
using api::NoteKind;

std::span<const Word> handles_in(const api::Call& call, size_t position) {
  const api::Parameter& parameter = call.function.parameters[position];
  if (!parameter.is_indirect()) return {&call.arguments[position], 1};
  if (call.arguments[position] == 0) return {};
  const size_t count =
      parameter.length ? call.arguments[*parameter.length] : std::max<size_t>(parameter.fixed_length, 1);
  return {call.pointer<const Word>(position), count};
}

Inspection::Inspection(State& state, const Rules& rules, api::Call& call)
    : state_(state),
      rules_(rules),
      call_(call),
      lock_(state.mutex),
      origin_{&call.function, ++state.calls[call.function.id], state.step} {}

void Inspection::run() {
  for (const size_t position : rules_.inputs) gather(position);
  if (rules_.is_command) gather_kernel_arguments();
  for (Use& use : uses_) {
    if (admit(use)) continue;
    const bool is_launch = use.kernel && rules_.is_command;
    return call_.fail(is_launch ? CL_INVALID_KERNEL_ARGS : refusal_of(call_.function, *use.parameter));
  }
  std::erase_if(uses_, [](const Use& use) { return !use.object; });
  check_contexts();
  check_acquired();
  apply_early_effects();

  lock_.unlock();
  call_.proceed();
  if (result_ && result_->type == Type::svm && result_->context && call_.result != 0) {
    result_->address_stays_valid = has_system_svm(result_->context->handle);
  }
  lock_.lock();

  apply_late_effects();
  if (state_.is_strict || call_.status() != CL_SUCCESS) return;
  for (const Mistake& mistake : mistakes_) {
    state_.reporter.report(NoteKind::finding, mistake.kind, call_.function,
                           mistake.details + ", and the driver accepted it");
  }
}

void Inspection::gather(size_t position) {
  const api::Parameter& parameter = call_.function.parameters[position];
  const Ledger& ledger = state_.ledger;
  if (call_.arguments[position] == 0) return;
  if (parameter.type == Type::image_desc) {
    const auto parent = reinterpret_cast<Word>(call_.pointer<cl_image_desc>(position)->buffer);
    if (auto object = ledger.find(Type::mem, parent)) uses_.push_back({&parameter, std::move(object)});
  } else if (parameter.type == Type::kernel_argument) {
    Word value = 0;
    if (!parameter.length || call_.arguments[*parameter.length] != sizeof value) return;
    std::memcpy(&value, call_.pointer<void>(position), sizeof value);
    if (auto object = ledger.find_argument(value)) uses_.push_back({&parameter, std::move(object)});
  } else {
    // With a callback, clEnqueueSVMFree frees nothing: the callback does.
    const bool is_left_to_callback =
        parameter.type == Type::svm && rules_.callback && call_.arguments[*rules_.callback] != 0;
    const Lifetime lifetime = is_left_to_callback ? Lifetime::unchanged : parameter.lifetime;
    for (const Word handle : handles_in(call_, position)) {
      auto object = ledger.find(parameter, handle);
      if (!object) continue;
      const bool points_inside = object->handle != handle;
      uses_.push_back({&parameter, std::move(object), points_inside ? Lifetime::unchanged : lifetime});
    }
  }
  if (rules_.action == Action::set_argument && position > 1 && !uses_.empty() &&
      uses_.back().parameter == &parameter) {
    uses_.back().kernel = used(Type::kernel);
    uses_.back().index = call_.arguments[1];
  }
}

void Inspection::gather_kernel_arguments() {
  const ObjectPtr kernel = used(Type::kernel);
  // A function that check cannot see may have set them anew.
  const auto sets_arguments = [](const std::string& name) { return name.starts_with("clSetKernelArg"); };
  if (!kernel || std::ranges::any_of(state_.unseen, sets_arguments)) return;
  for (const auto& [index, object] : kernel->arguments) {
    uses_.push_back({nullptr, object, Lifetime::unchanged, kernel, index});
  }
}

ObjectPtr Inspection::used(Type type) const {
  const auto found = std::ranges::find(uses_, type, [](const Use& use) { return use.object->type; });
  return found == uses_.end() ? nullptr : found->object;
}

std::string Inspection::describe(const Use& use) const {
  const std::string place = use.kernel ? "argument " + std::to_string(use.index) + " of " + use.kernel->name()
                                       : use.parameter->name;
  return origin_.text() + " was given " + use.object->name() + " as " + place;
}

bool Inspection::admit(Use& use) {
  const ObjectPtr object = use.object;
  const bool is_release = use.lifetime == Lifetime::released;
  if (is_release ? object->references >= ++releases_[object.get()] : object->is_alive()) return true;

  bool is_something_else = !is_release && object->address_stays_valid;
  if (use.kernel && object->type != Type::svm) {
    lock_.unlock();
    is_something_else = takes_plain_value(use.kernel->handle, use.index);
    lock_.lock();
  }
  if (is_something_else) {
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

void Inspection::check_contexts() {
  const Object* first = nullptr;
  const Object* expected = nullptr;
  for (const Use& use : uses_) {
    const Object& object = *use.object;
    const Object* context = object.type == Type::context ? &object : object.context.get();
    // An SVM address is also the host's, which a command of any context may be given.
    const bool is_plain_address = object.type == Type::svm && use.lifetime != Lifetime::released;
    const bool was_checked_when_set = use.parameter == nullptr;
    if (!context || is_plain_address || was_checked_when_set) continue;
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
  if (!rules_.is_command || rules_.action == Action::acquire) return;
  for (const Use& use : uses_) {
    if (use.object->acquired && !*use.object->acquired) {
      return suspect("not acquired", use, "GL has it until it is acquired");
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
