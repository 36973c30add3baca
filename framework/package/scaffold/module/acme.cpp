#include <numeric>

#include <ocltst/sdk/test.hpp>

class AtomicSum : public ocltst::Test {
  // There is a sub-test for each combination, such as acme/AtomicSum/count1000-start7.
  Axis<size_t> count{this, "count", {1, 1000}};
  Axis<cl_uint> start{this, "start", {0, 7}};

  void run() override {
    require_version(1, 1);  // An older device skips.
    const auto values = random_values<cl_uint>(*count);
    const auto input = buffer_from(values);
    const auto total = buffer_from(std::vector{*start});

    // A build or a CL call that fails ends the sub-test, and says why.
    launch(kernel("acme.cl", "sum"), *count, input, total);

    expect_equal(read(total).front(), std::accumulate(values.begin(), values.end(), *start));
  }
};
// A failure shows the rule. Wrong data is critical unless `.severity` says otherwise; see also set_cause().
OCLTST_TEST(
    AtomicSum,
    .rule = "OpenCL C 1.2, 6.12.11: atomic_add loses no update, however many work-items share the address.");
