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

// `middle` stands between the handle and the user's data.
template <typename... Middle>
void stand_in(Word handle, Middle... middle, Callbacks::Callback* given) {
  State& state = *given->state;
  std::unique_lock lock(state.mutex);
  const auto callback = given->shared_from_this();
  const ObjectPtr& subject = callback->subject;
  if (subject && subject->handle == 0 && handle != 0) state.ledger.enter(subject, handle);
  lock.unlock();
  reinterpret_cast<void (*)(Word, Middle..., Word)>(callback->function)(handle, middle...,
                                                                        callback->user_data);
  lock.lock();
  state.callbacks.finish(callback);
}

template <typename... Middle>
Word address_of_stand_in() {
  void (*const function)(Word, Middle..., Callbacks::Callback*) = stand_in<Middle...>;
  return reinterpret_cast<Word>(function);
}

Word stand_in_for(std::string_view kind) {
  if (kind == "event") return address_of_stand_in<cl_int>();
  if (kind == "svm_free") return address_of_stand_in<cl_uint, void**>();
  return kind == "program" || kind == "mem" || kind == "context" ? address_of_stand_in<>() : 0;
}

}  // namespace

std::shared_ptr<Callbacks::Callback> Callbacks::follow(State& state, api::Call& call, const Rules& rules,
                                                       ObjectPtr subject) {
  if (!rules.callback || !rules.user_data || call.arguments[*rules.callback] == 0) return nullptr;
  const std::string_view kind = call.function.parameters[*rules.callback].group;
  const Word replacement = stand_in_for(kind);
  if (replacement == 0) return nullptr;

  auto callback = std::make_shared<Callback>();
  callback->state = &state;
  callback->function = std::exchange(call.arguments[*rules.callback], replacement);
  callback->user_data =
      std::exchange(call.arguments[*rules.user_data], reinterpret_cast<Word>(callback.get()));
  callback->subtest = subtest_;
  callback->while_awaited = callback;
  // A destructor is given a handle that is no longer valid.
  const bool is_destructor =
      kind == "mem" || kind == "context" || call.function.name == "clSetProgramReleaseCallback";
  if (subject && !is_destructor) {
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
