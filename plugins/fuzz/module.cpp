#include "seed_test.hpp"

namespace ocltst::fuzz {
namespace {

class Kernel : public SeedTest {
 public:
  Kernel() : SeedTest(kernel_generator(), 40, ".cl") {}

  // Nothing shows that two random kernels have met the same bug, until they are reduced.
  void open() override { set_cause(id().substr(id().find('/') + 1)); }
};
OCLTST_TEST(Kernel, .timeout = 20,
            .rule =
                "OpenCL C, section 6: a kernel whose behaviour is well defined builds, and computes exactly "
                "what its source says.");

class Calls : public SeedTest {
 public:
  Calls() : SeedTest(calls_generator(), 200, ".c") {}
};
OCLTST_TEST(Calls, .timeout = 15,
            .rule =
                "OpenCL API, section 5: every call of a valid sequence succeeds, and memory then holds what "
                "its commands wrote, in the order that their queues and events give.");

}  // namespace

Features module_features() {
  Features features;
  features.merge(kernel_generator().all_features());
  features.merge(calls_generator().all_features());
  return features;
}

}  // namespace ocltst::fuzz
