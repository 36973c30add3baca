// Sub-tests that pass on a correct driver, each with another kind of check.
#include <ocltst/sdk/test.hpp>

using namespace ocltst;

namespace {

class Expects : public Test {
  Axis<void (Expects::*)()> body{this,
                                 "body",
                                 {{"codes", &Expects::codes},
                                  {"values", &Expects::values},
                                  {"integer", &Expects::integer},
                                  {"near", &Expects::near},
                                  {"sum", &Expects::sum},
                                  {"shared", &Expects::shared}}};

  void run() override {
    expect_error(clReleaseMemObject(nullptr), CL_INVALID_MEM_OBJECT);
    (this->**body)();
  }

  template <class T>
  std::vector<T> filled_with(T value) {
    const auto buffer = poisoned_buffer<T>(16);
    const T zero{};
    queue().enqueueFillBuffer(buffer, zero, 0, 8 * sizeof(T));
    queue().enqueueFillBuffer(buffer, value, 8 * sizeof(T), 8 * sizeof(T));
    return read(buffer);
  }

  void codes() {
    cl::UserEvent event(context());
    event.setStatus(CL_COMPLETE);
    expect_error(error_of([&] { event.setStatus(CL_COMPLETE); }), {CL_INVALID_VALUE, CL_INVALID_OPERATION});
  }

  void values() {
    std::vector<cl_uint> expected(8, 0);
    expected.resize(16, 7);
    expect_equal(filled_with(7U), expected);
  }

  void integer() { expect_equal(filled_with(7U)[9], 7); }
  void near() { expect_near(filled_with(-1.5F)[9], -1.501F, {.absolute = 0.01}); }
  void sum() { expect(filled_with(7U)[9] + 1 == 8); }

  void shared() {
    auto* values =
        reinterpret_cast<cl_uint*>(allocate_svm(64, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER).get());
    const cl_uint seven = 7;
    values[9] = 1;
    clEnqueueSVMMemFill(queue()(), values + 8, &seven, sizeof seven, 32, 0, nullptr, nullptr);
    queue().finish();
    expect_equal(values[9], 7);
  }
};

OCLTST_TEST(Expects);

}  // namespace
