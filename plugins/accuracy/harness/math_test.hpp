// A test with a sub-test for each math function and type.
#pragma once

#include <thread>

#include <ocltst/sdk/test.hpp>

#include "pipeline.hpp"

namespace accuracy {

// The build options that change the limits of floats.
enum class Option { kNone, kFastRelaxed, kUnsafe, kCorrectlyRounded };

// A sub-test for each combination that exists, in this order. Neighbouring functions share a kernel.
struct Selection {
  std::vector<const Function*> functions;
  std::vector<Precision> precisions;
  std::vector<size_t> widths;
  Option option = Option::kNone;
};

std::vector<const Function*> all_of(const std::vector<Function>& table);

struct Case {
  bool takes_one(Precision of) const { return precision == of && function->arity == 1; }

  std::string label;
  const Selection* selection;
  const Function* function;
  Precision precision;
  size_t width;
  std::optional<size_t> part{};  // Of all floats.
};

class MathTest : public ocltst::Test {
 protected:
  explicit MathTest(std::vector<Selection> chosen);

 private:
  void run() override;
  void report(const Judge& judge, const Tally& tally);
  void require_support();
  bool may_flush() const;
  Arithmetic arithmetic();
  size_t calls_in_item() const;
  ocltst::Source source(bool shared);
  cl::Kernel apply_kernel();
  Batches batches(const Judge& judge);

  Param<std::string> inputs{this, "inputs", ""};
  Param<std::string> prelude_path{this, "prelude", ""};
  Param<bool> denorms_are_zero{this, "denorms_are_zero", false};
  Param<size_t> threads{this, "threads", std::max(1U, std::thread::hardware_concurrency()), 1, 1024};
  uint64_t sample_size;
  std::string prelude;
  std::vector<Selection> selections;
  Axis<Case> subject;
};

}  // namespace accuracy
