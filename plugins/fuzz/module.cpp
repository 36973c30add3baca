#include "seed_test.hpp"

namespace ocltst::fuzz {
namespace {

class Kernel : public SeedTest {
 public:
  Kernel() : SeedTest(kernel_generator(), 40, ".cl") {}
};
OCLTST_TEST(Kernel, .timeout = 20);

class Calls : public SeedTest {
 public:
  Calls() : SeedTest(calls_generator(), 200, ".c") {}
};
OCLTST_TEST(Calls, .timeout = 15);

}  // namespace

Features module_features() {
  Features features;
  features.merge(kernel_generator().all_features());
  features.merge(calls_generator().all_features());
  return features;
}

}  // namespace ocltst::fuzz
