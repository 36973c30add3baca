// Sub-tests of a module whose worker goes on after a tidy failure. Each says which worker ran it.
#include <unistd.h>

#include <cstdlib>

#include <ocltst/abi/keys.h>
#include <ocltst/sdk/test.hpp>

namespace {

bool has_failed_here = false;

class Step : public ocltst::Test {
  Axis<std::string> deed{this,
                         "deed",
                         {"wrong_code", "wrong_value", "accepted", "accepted_command", "exhausted", "stuck",
                          "fragile_crash", "fragile_stuck", "crash", "pass"}};

  void run() override {
    measure("worker", getpid(), "pid");
    const bool is_hurt = deed->starts_with("fragile") ? has_failed_here : true;
    has_failed_here = *deed != "pass" && is_hurt;
    if (deed->ends_with("crash") && is_hurt) std::abort();
    if (deed->ends_with("stuck") && is_hurt) {
      const std::vector<cl::Event> never{hold(cl::UserEvent(context()))};
      queue().enqueueMarkerWithWaitList(&never);
      fail("early");
    }
    if (*deed == "wrong_code") expect_error(clFlush(nullptr), CL_INVALID_VALUE);
    if (*deed == "exhausted") check(CL_OUT_OF_RESOURCES, "clFinish");
    if (*deed == "wrong_value") expect_equal(read(buffer_from(std::vector{1})), {2});
    if (*deed == "accepted_command") read(buffer_from(std::vector{1}));
    if (deed->starts_with("accepted")) expect_error(clFlush(queue()()), CL_INVALID_VALUE);
    expect(true);
  }
};
OCLTST_TEST(Step);

class TakesOverTheContext : public ocltst::Test {
  void run() override {
    const void* left = host().borrow(&host(), OCLTST_KEY_CONTEXT);
    expect(left != nullptr && left == context()());
  }
};
OCLTST_TEST(TakesOverTheContext);

}  // namespace
