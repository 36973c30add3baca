#include "kernel_test.hpp"

namespace {

class VectorData : public KernelTest {
  // As vector_data.cl numbers them.
  enum Space : cl_uint { kGlobal, kLocal, kPrivate, kConstant };

  Axis<bool> stores{this, "function", {{"vload", false}, {"vstore", true}}};
  Axis<Space> space{this, "space", {{"global", kGlobal}, {"local", kLocal}, {"private", kPrivate}}};
  Axis<Type> type{this, "type", kCoreScalars};
  Block constant{this, stores.with({{"vload", false}}), space.with({{"constant", kConstant}})};

  static constexpr size_t kItems = 12, kSpan = 56;

  void run() override {
    require_type(*type);
    require_c_version(110);
    const cl::Kernel move =
        kernel("vector_data.cl", "move_" + type.label(), fmt::format("{} -D SPAN={}", type_options(), kSpan));
    const size_t size = type->size();
    auto data = random_bytes(kSpan * size);
    make_normal(*type, data);
    const auto in = buffer_from(data, CL_MEM_READ_ONLY);

    for (const size_t width : {2, 3, 4, 8, 16}) {
      const auto out = poisoned_buffer(kItems * data.size());
      launch(move, {.global = kItems, .local = 1}, out, in, in, cl_uint(*stores), *space, cl_uint(width));

      auto expected = ocltst::poisoned(out.count());
      for (size_t item = 0; item < kItems; ++item) {
        const size_t place = (item / 4 * width + item % 4) * size;
        std::copy_n(&data[*stores ? 0 : place], width * size,
                    &expected[item * data.size() + (*stores ? place : 0)]);
      }
      expect_equal(read(out), expected, fmt::format("{}{}", stores.label(), width));
    }
  }
};
OCLTST_TEST(VectorData, .rule =
                            "OpenCL C, section 6.15.7: vloadn and vstoren need only an element's alignment, "
                            "and touch exactly n elements, also when n is 3.");

}  // namespace
