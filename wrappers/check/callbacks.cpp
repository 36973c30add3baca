#include "callbacks.hpp"

#include <utility>

#include "state.hpp"

namespace ocltst::check {

struct Callbacks::Callback : std::enable_shared_from_this<Callback> {
  State* state = nullptr;
  Word function = 0;
  Word user_data = 0;
  uint64_t subtest = 0;
  ObjectPtr subject;
  std::shared_ptr<Callback> while_awaited;  // Itself, on behalf of the driver.
};

namespace {

void stand_in(api::Call& call) {
  const size_t data = *call.function.position_of(Part::user_data);
  auto* const given = call.pointer<Callbacks::Callback>(data);
  State& state = *given->state;
  std::unique_lock lock(state.mutex);
  const auto callback = given->shared_from_this();
  const ObjectPtr& subject = callback->subject;
  const Word handle = call.arguments[0];
  if (subject && subject->handle == 0 && handle != 0 && subject->type == call.function.parameters[0].type)
    state.ledger.enter(subject, handle);
  lock.unlock();
  call.target = reinterpret_cast<void*>(callback->function);
  call.arguments[data] = callback->user_data;
  call.proceed();
  lock.lock();
  state.callbacks.finish(callback);
}

}  // namespace

std::shared_ptr<Callbacks::Callback> Callbacks::follow(State& state, api::Call& call, ObjectPtr subject) {
  const auto data = call.function.position_of(Part::user_data);
  if (!data || call.argument(Part::callback) == 0) return nullptr;
  const size_t position = *call.function.position_of(Part::callback);
  const api::Function* prototype = api::row_of(call.function.parameters[position]);
  if (!prototype || !prototype->position_of(Part::user_data) || !prototype->parameters[0].is_handle())
    return nullptr;
  const auto replacement = reinterpret_cast<Word>(api::make_thunk(*prototype, nullptr, stand_in));
  if (replacement == 0) return nullptr;

  auto callback = std::make_shared<Callback>();
  callback->state = &state;
  callback->function = std::exchange(call.arguments[position], replacement);
  callback->user_data = std::exchange(call.arguments[*data], reinterpret_cast<Word>(callback.get()));
  callback->subtest = subtest_;
  callback->while_awaited = callback;
  if (!call.function.slot) lasting_.push_back(callback);
  // A destructor is given a handle that is no longer valid.
  if (subject && !call.function.does(Effect::on_destruction)) {
    Ledger::add(*subject, &Object::holders, 1);
    callback->subject = std::move(subject);
  }
  ++awaited_;
  were_used_ = true;
  return callback;
}

void Callbacks::finish(const std::shared_ptr<Callback>& callback) {
  constexpr size_t most_kept = 4096;
  if (!callback->while_awaited) return;
  if (callback->subject) Ledger::add(*callback->subject, &Object::holders, -1);
  if (callback->subtest == subtest_) --awaited_;
  callback->subject = nullptr;
  finished_.push_back(std::move(callback->while_awaited));
  if (finished_.size() > most_kept) finished_.pop_front();
}

void Callbacks::begin_subtest() {
  ++subtest_;
  awaited_ = 0;
  were_used_ = false;
}

}  // namespace ocltst::check
