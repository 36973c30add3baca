// A watcher that notes each call, and fails one function if asked to.
#include <ocltst/api/wrapper.hpp>

namespace {

using namespace ocltst::api;

class Spy : public Wrapper {
 public:
  explicit Spy(Settings& settings)
      : label_(settings.text("label").value_or("saw")), victim_(settings.text("fail").value_or("")) {
    hook_every_call();
  }

  void on_call(Call& call) override {
    say(call.function.name);
    if (call.function.name == victim_) return call.fail(call.function.errors.at(0));
    call.proceed();
  }

  void begin_subtest(const char* id, const char* folder) override {
    say(std::string("begin ") + id + " in " + folder);
  }
  void end_subtest() override { say("end"); }

  void step(const char* name) override {
    say(name);
    own().clUnloadCompiler();
  }

 private:
  void say(const std::string& text) const { note(NoteKind::record, label_ + " " + text); }

  std::string label_;
  std::string victim_;
};

}  // namespace

OCLTST_WRAPPER("spy", Spy);
