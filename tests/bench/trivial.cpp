// Sub-tests that cost nothing, so that what is measured is the runner.
#include <ocltst/sdk/test.hpp>

namespace {

class Trivial : public ocltst::Test {
  ocltst::Param<int> count{this, "count", 1000};
  ocltst::Axis<int> n{this, "n", ocltst::range(0, *count)};

  void run() override { expect(*n >= 0); }
};
OCLTST_TEST(Trivial);

}  // namespace
