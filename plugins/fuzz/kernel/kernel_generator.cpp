// Draws programs for a seed until one is worth a compile.
#include "builder.hpp"
#include "features.hpp"
#include "kernel_case.hpp"
#include "tidy.hpp"

namespace ocltst::fuzz::kernel {
namespace {

// Steps of one run on the host, which keep it cheap beside the compile. The rare large group gets more.
size_t budget_for(const Launch& launch) { return 60000 + 60 * launch.group_size(); }

// Code that is never reached is one thing to test, and must not crowd out the rest.
bool is_mostly_reached(const Program& program) {
  size_t statements = 0, reached = 0;
  walk_used(program, [&](const Node& node) {
    if (!node.is_statement() || node.form->is_list) return;
    ++statements;
    reached += node.reached;
  });
  const std::vector<Node>& body = program.functions[0].body.kids;
  return !body.empty() && body.back().reached && 3 * reached >= 2 * statements;
}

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
        auto made = std::make_unique<KernelCase>(std::move(program), features, budget);
        if (is_mostly_reached(made->program())) return made;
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
