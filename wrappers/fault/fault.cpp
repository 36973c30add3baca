// The fault wrapper, which breaks calls on purpose. Campaigns read its notes: see note_codes.hpp.
#include <unistd.h>

#include <atomic>
#include <thread>

#include <ocltst/api/names.hpp>
#include <ocltst/api/wrapper.hpp>
#include <ocltst/host/note_codes.hpp>

#include "callbacks.hpp"
#include "census.hpp"
#include "corruptor.hpp"
#include "dropper.hpp"
#include "outcomes.hpp"
#include "plan.hpp"
#include "rows.hpp"

namespace ocltst::fault {
namespace {

// A real access, since a signal that is merely raised may be blocked, or handled and forgotten.
void crash() {
  volatile int* volatile nowhere = nullptr;
  *nowhere = 0;
}

// FNV-1a, which is the same on every platform.
uint64_t stream_of(std::string_view id) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : id) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
  return hash;
}

class Fault : public api::Wrapper {
 public:
  explicit Fault(api::Settings& settings) : plan_(settings), corruptor_(plan_.damage) {
    hook_every_call();
    promise_no_findings();
  }

  void begin_subtest(const char* id, const char* /*folder*/) override {
    stream_ = stream_of(id);
    calls_ = matches_ = 0;
    has_fired_ = false;
    in_subtest_ = true;
    if (plan_.must_fire) note(api::NoteKind::record, "", api::codes::armed);
  }

  void end_subtest() override {
    in_subtest_ = false;
    corruptor_.abandon();
    for (const std::string& line : census_.take())
      note(api::NoteKind::record, "counted " + line, api::codes::counted, line);
    if (has_fired_ || plan_.action == Action::none) return;
    note(api::NoteKind::warning, "never fired: " + std::to_string(matches_) + " of " +
                                     std::to_string(calls_) + " calls matched " + plan_.calls);
  }

  void on_call(api::Call& call) override {
    if (!in_subtest_) return pass(call);
    const uint64_t number = ++calls_;
    const uint64_t nth = plan_.matches(call) ? ++matches_ : 0;
    if (nth != 0 && plan_.picks(nth, stream_)) {
      inject(call, number, nth);
    } else {
      pass(call);
    }
    if (plan_.takes_census) census_.count(call, nth != 0 && plan_.action != Action::none);
  }

 private:
  void pass(api::Call& call) {
    if (plan_.action == Action::corrupt) return corruptor_.pass(call);
    if (plan_.action == Action::drop) return dropper_.pass(call);
    call.proceed();
    if (plan_.action == Action::error) failures_.follow(call);
  }

  // An injection is reported before anything that it may bring down.
  void inject(api::Call& call, uint64_t number, uint64_t nth) {
    const auto report = [this, &function = call.function, number, nth](const std::string& what) {
      has_fired_ = true;
      const std::string injection = "call " + std::to_string(number) + ", " + function.name +
                                    " (nth=" + std::to_string(nth) + "): " + what;
      note(api::NoteKind::record, "injected at " + injection, api::codes::injected,
           std::to_string(number) + " " + injection);
    };
    switch (plan_.action) {
      case Action::error: {
        const int32_t error = plan_.error_for(call.function);
        report("returned " + (reports_status(call.function) ? api::error_name(error) : "NULL"));
        return failures_.fail(call, error);
      }
      case Action::crash:
        report("a crash");
        return crash();
      case Action::hang:
        report("a hang");
        for (;;) pause();
      case Action::delay:
        report("a delay of " + std::to_string(plan_.delay.count()) + " ms");
        std::this_thread::sleep_for(plan_.delay);
        break;
      case Action::drop:
        report("dropped");
        return dropper_.drop(call);
      case Action::corrupt:
        return corruptor_.corrupt(call, plan_.random(nth, ~stream_), report);
      case Action::succeed: {
        call.proceed();
        const auto status = call.status();
        if (hide_failure(call)) report("hid " + (status ? api::error_name(*status) : "a NULL result"));
        return;
      }
      case Action::early:
        if (!has_callback(call)) break;
        report("called back early");
        call_back(call);
        mute_callback(call);
        break;
      case Action::mute:
        if (mute_callback(call)) report("muted the callback");
        break;
      case Action::none:
        break;
    }
    call.proceed();
  }

  const Plan plan_;
  Failures failures_;
  Dropper dropper_;
  Corruptor corruptor_;
  Census census_;
  std::atomic<bool> in_subtest_ = false;
  std::atomic<bool> has_fired_ = false;
  std::atomic<uint64_t> stream_ = 0;
  std::atomic<uint64_t> calls_ = 0;
  std::atomic<uint64_t> matches_ = 0;
};

}  // namespace
}  // namespace ocltst::fault

OCLTST_WRAPPER("fault", ocltst::fault::Fault);
