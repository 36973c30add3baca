// Call sequences, as libfuzz.so sees them.
#include <algorithm>
#include <optional>

#include "features.hpp"
#include "generate.hpp"
#include "script.hpp"
#include "shrink.hpp"

namespace ocltst::fuzz {
namespace calls {
namespace {

class CallsCase : public Case {
 public:
  CallsCase(Sequence sequence, Features offered)
      : sequence_(std::move(sequence)), offered_(std::move(offered)) {}

  Features features() const override { return script().features; }

  // Less the plain writes and reads, which give data and look at it, and for which other ways would do.
  Features operations() const override {
    Features functions;
    for (const Statement& statement : script().statements) {
      if (statement.kind == Statement::kRecord || statement.function.starts_with("clEnqueue"))
        functions.insert(statement.function);
    }
    for (const char* plain :
         {"clEnqueueWriteBuffer", "clEnqueueWriteImage", "clEnqueueReadBuffer", "clEnqueueReadImage"})
      functions.erase(plain);
    return functions;
  }

  size_t candidate_count() const override { return edits_of(sequence_).size(); }

  std::unique_ptr<Case> candidate(size_t index) const override {
    Sequence smaller = sequence_;
    edits_of(sequence_).at(index)(smaller);
    if (smaller == sequence_ || smaller.steps.empty() || !smaller.is_valid()) return nullptr;
    // To make a view an image of its own, say, must not bring in what the device lacks.
    for (const Object& object : smaller.objects) {
      if (!std::ranges::includes(offered_, features_of(object))) return nullptr;
    }
    for (const Step& step : smaller.steps) {
      if (!std::ranges::includes(offered_, features_of(smaller, step))) return nullptr;
    }
    return std::make_unique<CallsCase>(std::move(smaller), offered_);
  }

  void evaluate() override { script(); }
  void run(Test& test) const override { execute(script(), test); }
  Reproducer reproducer() const override { return write_c_file(script()); }

 private:
  const Script& script() const {
    if (!script_) script_ = plan(sequence_);
    return *script_;
  }

  Sequence sequence_;
  Features offered_;
  mutable std::optional<Script> script_;
};

class CallsGenerator : public Generator {
 public:
  Features all_features() const override { return every_feature(); }
  Features device_features(Test& test) const override { return features_of_device(test); }
  std::unique_ptr<Case> generate(uint64_t seed, const Features& features) const override {
    return std::make_unique<CallsCase>(generate_sequence(seed, features), features);
  }
};

}  // namespace
}  // namespace calls

const Generator& calls_generator() {
  static const calls::CallsGenerator generator;
  return generator;
}

}  // namespace ocltst::fuzz
