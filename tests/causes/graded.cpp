// Fails in each way that has a severity or a cause of its own.
#include <cstdlib>

#include <ocltst/sdk/test.hpp>

namespace {

using ocltst::Severity;

// Says nothing of its failures.
class Silent : public ocltst::Test {
  Axis<std::string> how{this,
                        "how",
                        {"data", "refused", "accepted", "code", "query", "zero", "zero_and_data", "idle",
                         "code_then_crash", "query_then_crash"}};

  void run() override {
    if (*how == "data") expect_equal(std::vector{1, 2}, std::vector{1, 3});
    if (*how == "refused") check(CL_INVALID_VALUE, "clFlush");
    if (*how == "accepted") expect_error(CL_SUCCESS, CL_INVALID_VALUE);
    if (how->starts_with("code")) expect_error(CL_INVALID_EVENT, CL_INVALID_VALUE);
    if (how->starts_with("query")) expect_equal(1, 2, "CL_CONTEXT_NUM_DEVICES");
    if (*how == "zero") expect_equal(std::vector{0.F, 1.F}, std::vector{-0.F, 1.F});
    if (*how == "zero_and_data") expect_equal(cl_float2{{0.F, 1.F}}, cl_float2{{-0.F, 2.F}});
  }
  void close() override {
    if (how->ends_with("then_crash")) std::abort();
  }
};
OCLTST_TEST(Silent);

class Stated : public ocltst::Test {
  Axis<std::string> how{
      this, "how", {"exact", "passes", "listed", "refused", "crash", "invalid_crash", "undone"}};

  void run() override {
    if (*how != "listed" && *how != "refused") {
      set_rule("Acme 1.0, 2.1: the exact rule.");
      set_severity(Severity::kMajor);
      set_cause("widget");
      set_extension("cl_khr_icd cl_acme_exact");
    }
    if (*how == "invalid_crash" || *how == "passes") set_invalid_use();
    if (how->ends_with("crash")) std::abort();
    if (*how == "refused") check(CL_INVALID_VALUE, "clFlush");
    if (*how == "undone") {
      set_rule("");
      set_severity(Severity::kDefault);
      set_extension("cl_khr_icd");
    }
    expect(*how == "passes");
  }
};
OCLTST_TEST(Stated, .rule = "Acme 1.0, 2: the test's rule.", .severity = Severity::kMinor,
            .extension = "cl_acme_listed");

class OneBug : public ocltst::Test {
  Axis<int> size{this, "size", ocltst::range(1, 5)};

  void run() override {
    expect_equal(*size * 7, *size,
                 fmt::format("the sum of {} values at {}", *size, static_cast<void*>(this)));
  }
};
OCLTST_TEST(OneBug);

class TwoBugs : public ocltst::Test {
  Axis<std::string> invalid{this, "invalid", {"queue", "size"}};
  Axis<int> count{this, "count", {1, 2}};

  void run() override { expect_error(CL_OUT_OF_RESOURCES, CL_INVALID_VALUE); }
};
OCLTST_TEST(TwoBugs);

// Each names the same few subjects, which are no file's names.
template <int number>
class Operators : public ocltst::Test {
  Axis<const char*> shift{this, "shift", {{"left", "../a << b"}, {"right", "../a >> b"}}};

  void run() override {
    set_cause(*shift);
    fail(number == 1 ? "in a scalar" : "in a vector");
  }
};
const ocltst::Register<Operators<1>> scalars("Scalars");
const ocltst::Register<Operators<4>> vectors("Vectors");

// For the fault wrapper to break.
class Calls : public ocltst::Test {
  Axis<bool> busy{this, "busy", {false, true}};

  void run() override {
    if (*busy) expect_all(read(poisoned_buffer(4)), ocltst::kPoison);
    queue().flush();
    expect_equal(clEnqueueBarrierWithWaitList(queue()(), 0, nullptr, nullptr), CL_SUCCESS);
  }
};
OCLTST_TEST(Calls);

class Leaks : public ocltst::Test {
  void run() override { expect(OCLTST_CREATE(clCreateBuffer, context()(), 0, 4, nullptr) != nullptr); }
};
OCLTST_TEST(Leaks, .rule = "Acme 1.0, 3: a buffer is made.");

}  // namespace
