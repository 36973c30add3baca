// The wrapper that finds a program's misuse of the API.
#include <chrono>
#include <thread>

#include "inspection.hpp"

namespace ocltst::check {
namespace {

// How something that is left over at the end is reported, if at all.
using Level = std::optional<api::NoteKind>;

Level read_level(api::Settings& settings, const std::string& key, Level otherwise) {
  const auto chosen = settings.choice(key, {"fail", "warn", "off"});
  if (!chosen) return otherwise;
  if (*chosen == "off") return std::nullopt;
  return *chosen == "fail" ? api::NoteKind::finding : api::NoteKind::warning;
}

class Check : public api::Wrapper {
 public:
  explicit Check(api::Settings& settings)
      : leaks_(read_level(settings, "leaks", api::NoteKind::finding)),
        maps_(read_level(settings, "maps", leaks_)),
        rules_(api::functions().begin(), api::functions().end()) {
    state_.is_strict = settings.flag("strict");
    state_.calls.resize(rules_.size());
    hook_every_call();
    if (leaks_ != api::NoteKind::finding && maps_ != api::NoteKind::finding) promise_no_findings_at_end();
  }

  void on_call(api::Call& call) override { Inspection(state_, rules_[call.function.id], call).run(); }

  void begin_subtest(const char* /*id*/, const char* /*folder*/) override {
    const std::lock_guard lock(state_.mutex);
    state_.ledger.begin_subtest();
    state_.callbacks.begin_subtest();
    state_.calls.assign(rules_.size(), 0);
    state_.step = nullptr;
  }

  void step(const char* name) override {
    const std::lock_guard lock(state_.mutex);
    state_.step = std::make_shared<std::string>(std::string("in step '") + name + "'");
  }

  void end_subtest() override {
    std::unique_lock lock(state_.mutex);
    wait_for_callbacks(lock);
    if (leaks_) report_leaks();
    if (maps_) report_maps();
    state_.reporter.finish();
  }

 private:
  // clFinish does not wait for callbacks, and one may be about to release what looks like a leak. So may a
  // thread to which a callback has handed the work.
  void wait_for_callbacks(std::unique_lock<std::mutex>& lock) {
    using namespace std::chrono_literals;
    if (!state_.callbacks.were_used()) return;
    const auto start = std::chrono::steady_clock::now();
    while ((leaks_ && !state_.ledger.leaks().empty()) || (maps_ && !state_.ledger.open_maps().empty())) {
      if (std::chrono::steady_clock::now() - start > (state_.callbacks.awaited() > 0 ? 2s : 200ms)) return;
      lock.unlock();
      std::this_thread::sleep_for(5ms);
      lock.lock();
    }
  }

  void report_leaks() {
    for (const ObjectPtr& object : state_.ledger.leaks()) {
      const size_t left = object->references - object->excused;
      const std::string fate =
          left == 1 && !object->released.function
              ? "was never released"
              : "still has " + std::to_string(left) + (left == 1 ? " reference" : " references");
      state_.reporter.report(*leaks_, "leak", *object->made.function,
                             object->name() + ", made by " + object->made.text() + ", " + fate);
    }
  }

  void report_maps() {
    for (const auto& [object, made] : state_.ledger.open_maps()) {
      // Nothing forbids freeing SVM while it is mapped, and the allocator in opencl.hpp does.
      if (object->type == Type::svm && object->references == 0) continue;
      state_.reporter.report(*maps_, "leaked map", *made.function,
                             object->name() + ", mapped by " + made.text() + ", was never unmapped");
    }
  }

  const Level leaks_;
  const Level maps_;
  const std::vector<Rules> rules_;
  State state_;
};

}  // namespace
}  // namespace ocltst::check

OCLTST_WRAPPER("check", ocltst::check::Check);
