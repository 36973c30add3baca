#include "kernel_test.hpp"

std::string KernelTest::type_options() {
  return fmt::format("-D HAS_LONG={:d} -D HAS_DOUBLE={:d}", has_feature("__opencl_c_int64"),
                     has_feature("__opencl_c_fp64"));
}
