#include "kernel_case.hpp"

#include "features.hpp"
#include "launch.hpp"
#include "printer.hpp"
#include "test_file.hpp"
#include "tidy.hpp"

namespace ocltst::fuzz::kernel {
namespace {

bool stores_a_result(const Program& program) {
  bool stores = false;
  walk_used(program, [&](const Node& node) {
    const bool may_store = is_store(node) || node.is(kAddress);
    stores |= may_store && program.variables[root_of(node)].is_output();
  });
  return stores;
}

}  // namespace

KernelCase::KernelCase(Program program, Features allowed, size_t budget)
    : program_(std::move(program)),
      allowed_(std::move(allowed)),
      budget_(budget),
      expected_(settle(program_, budget)) {}

// Some arise unasked, such as code that is never reached.
Features KernelCase::features() const {
  Features used = features_used(program_, expected_);
  std::erase_if(used, [&](const std::string& name) { return !allowed_.contains(name); });
  return used;
}

Features KernelCase::operations() const { return operations_used(program_); }

std::unique_ptr<Case> KernelCase::candidate(size_t index) const {
  Program smaller = program_;
  edits().at(index)(smaller);
  repair(smaller);
  // Dead code that is still here may be what the failure needs.
  if (Program swept = program_; !sweep(swept)) sweep(smaller);
  const size_t weight = weight_of(program_);
  if (weight_of(smaller) >= weight || (stores_a_result(program_) && !stores_a_result(smaller)))
    return nullptr;
  try {
    auto made = std::make_unique<KernelCase>(std::move(smaller), allowed_, budget_);
    const bool differs = made->reproducer().text != reproducer().text;
    return differs && weight_of(made->program_) < weight ? std::move(made) : nullptr;
  } catch (const IllDefined&) {
    return nullptr;
  } catch (const OverBudget&) {
    return nullptr;
  }
}

void KernelCase::run(Test& test) const { judge(test, program_, expected_); }

Reproducer KernelCase::reproducer() const {
  return {test_file_of(program_, expected_), size_t(std::ranges::count(source_of(program_), '\n'))};
}

const std::vector<Edit>& KernelCase::edits() const {
  if (edits_.empty()) edits_ = edits_of(program_);
  return edits_;
}

}  // namespace ocltst::fuzz::kernel
