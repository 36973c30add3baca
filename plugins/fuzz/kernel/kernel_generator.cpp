// Random kernels as cases of the fuzzer.
#include "builder.hpp"
#include "edits.hpp"
#include "features.hpp"
#include "launch.hpp"
#include "printer.hpp"
#include "test_file.hpp"
#include "tidy.hpp"

namespace ocltst::fuzz::kernel {
namespace {

// Steps of one run on the host, which keep it cheap beside the compile. The rare large group gets more.
size_t budget_for(const Launch& launch) { return 60000 + 60 * launch.group_size(); }

bool stores_a_result(const Program& program) {
  bool stores = false;
  walk_used(program, [&](const Node& node) {
    const bool may_store = is_store(node) || node.is(kAddress);
    stores |= may_store && program.variables[root_of(node)].is_output();
  });
  return stores;
}

class KernelCase : public Case {
 public:
  KernelCase(Program program, Features allowed, size_t budget)
      : program_(std::move(program)),
        allowed_(std::move(allowed)),
        budget_(budget),
        expected_(settle(program_, budget)) {}

  // A mend or an index may bring in what was not asked for, such as a remainder.
  Features features() const override {
    Features used = features_used(program_, expected_);
    std::erase_if(used, [&](const std::string& name) { return !allowed_.contains(name); });
    return used;
  }

  size_t candidate_count() const override { return edits().size(); }

  std::unique_ptr<Case> candidate(size_t index) const override {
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

  void run(Test& test) const override { judge(test, program_, expected_); }

  Reproducer reproducer() const override {
    return {test_file_of(program_, expected_), size_t(std::ranges::count(source_of(program_), '\n'))};
  }

 private:
  const std::vector<Edit>& edits() const {
    if (edits_.empty()) edits_ = edits_of(program_);
    return edits_;
  }

  Program program_;
  Features allowed_;
  size_t budget_;
  Evaluation expected_;
  mutable std::vector<Edit> edits_;
};

class KernelGenerator : public Generator {
 public:
  Features all_features() const override { return all_feature_names(); }
  Features device_features(Test& test) const override { return features_of_device(test); }

  std::unique_ptr<Case> generate(uint64_t seed, const Features& features) const override {
    for (unsigned attempt = 0;; ++attempt) {
      Program program = Builder(seed, features, attempt).build();
      repair(program);
      // Dead code tests little, but some is kept.
      if (seed % 4 != 0) sweep(program);
      const size_t budget = budget_for(program.launch);
      try {
        return std::make_unique<KernelCase>(std::move(program), features, budget);
      } catch (const OverBudget&) {
        continue;
      }
    }
  }
};

}  // namespace
}  // namespace ocltst::fuzz::kernel

const ocltst::fuzz::Generator& ocltst::fuzz::kernel_generator() {
  static const kernel::KernelGenerator generator;
  return generator;
}
