#include <atomic>
#include <string>

#include <ocltst/api/wrapper.hpp>

using namespace ocltst::api;

// Counts each sub-test's CL calls. With --wrap libacme.so:most=N, one that makes more than N fails.
class CallCounter : public Wrapper {
 public:
  explicit CallCounter(Settings& settings) : most_(settings.count("most")) { hook_every_call(); }

  void begin_subtest(const char* /*id*/, const char* /*folder*/) override { calls_ = 0; }

  // Runs on any thread. call.function describes the function, and call.arguments may be changed.
  void on_call(Call& call) override {
    ++calls_;
    call.proceed();
  }

  void end_subtest() override {
    const bool too_many = most_ && calls_ > *most_;
    note(too_many ? NoteKind::finding : NoteKind::record, "made " + std::to_string(calls_) + " CL calls");
  }

 private:
  std::optional<uint64_t> most_;
  std::atomic<uint64_t> calls_ = 0;
};

OCLTST_WRAPPER("acme", CallCounter);
