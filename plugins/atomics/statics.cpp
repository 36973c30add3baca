#include "atomic_test.hpp"

namespace {

class Statics : public AtomicTest {
  void run() override {
    require_feature("__opencl_c_program_scope_global_variables");
    require_compiler();
    // A shared program would have been changed by an earlier try.
    const cl::Program own(context(), ocltst::embedded_source("statics.cl"));
    build(own, newest_c_option());
    const cl::Kernel change = kernel(own, "change");
    const auto found = poisoned_buffer<cl_int>(4);

    launch(change, 1, found);
    expect_equal(read(found), {-42, 0, 3, 0}, "an int, a uint, twice a float, and a flag at first");
    launch(change, 1, found);
    expect_equal(read(found), {-40, 6, 8, 1}, "the same in a second launch");
  }
};
OCLTST_TEST(Statics, .rule =
                         "OpenCL C, sections 6.15.12.1 and 6.15.12.7.6: an atomic at program scope starts as "
                         "its initializer says, or at 0, and keeps its value from one launch to the next.");

}  // namespace
