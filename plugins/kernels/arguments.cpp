// The API's "Setting Kernel Arguments".
#include <cstring>

#include "kernel_test.hpp"

namespace {

class ArgumentTest : public KernelTest {
 protected:
  cl::Kernel argument_kernel(const std::string& name) {
    require_c_version(110);
    return kernel("arguments.cl", name, type_options());
  }

  static std::vector<cl_uint> sums(std::vector<cl_uint> a, const std::vector<cl_uint>& b, cl_uint amount) {
    for (size_t i = 0; i < a.size(); ++i) a[i] += b[i] + amount;
    return a;
  }

  static constexpr size_t kCount = 37;
};

// Every width of a type. The host's copy is not aligned, and is overwritten as soon as the call returns.
class ValueArguments : public ArgumentTest {
  Axis<Type> type{this, "type", kCoreScalars};

  void run() override {
    require_type(*type);
    require(device().getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>() >= 64 * type->size(),
            "the device has too little room for arguments");
    const size_t size = type->size();
    cl::Kernel values = argument_kernel("values_" + type.label());
    const auto out = poisoned_buffer(34 * size + 3);
    values.setArg(0, out);

    ocltst::Bytes expected, chars, scratch(1 + 16 * size);
    cl_uint index = 1;
    for (const size_t width : {0, 1, 2, 0, 3, 4, 8, 0, 16}) {  // 0 stands for a char.
      auto bytes = random_bytes(width == 0 ? 1 : width * size);
      if (width > 0) make_normal(*type, bytes);
      std::ranges::copy(bytes, scratch.begin() + 1);
      values.setArg(index++, width == 3 ? 4 * size : bytes.size(), &scratch[1]);
      std::ranges::fill(scratch, ocltst::kPoison);
      std::ranges::copy(bytes, std::back_inserter(width == 0 ? chars : expected));
    }
    launch(values, 1);

    std::ranges::copy(chars, std::back_inserter(expected));
    expect_equal(read(out), expected);
  }
};
OCLTST_TEST(ValueArguments, .rule =
                                "OpenCL API, section 5.9.2: clSetKernelArg copies a scalar or vector "
                                "argument, so the kernel gets the value that it had at the call.");

// Where arguments.cl finds the fields, by OpenCL C's "Alignment of Types". The first is a uchar at 0.
struct StructLayout {
  const char* label;
  size_t size, b_at, b_size, c_at, c_size;
};

constexpr StructLayout kStructLayouts[] = {{"tiny", 3, 1, 1, 2, 1},        {"padded", 12, 4, 4, 8, 2},
                                           {"packed", 7, 1, 4, 5, 2},      {"aligned", 48, 28, 4, 32, 2},
                                           {"nested", 116, 92, 4, 112, 2}, {"union", 4, 0, 4, 0, 2}};

class StructArgument : public ArgumentTest {
  Axis<StructLayout> layout{this, "layout", kStructLayouts};

  void run() override {
    const auto bytes = random_bytes(layout->size);
    const auto out = poisoned_buffer<cl_uint>(4 * kCount);
    cl::Kernel takes_struct = argument_kernel("struct_" + layout.label());
    set_arguments(takes_struct, out, cl_uchar{7});
    takes_struct.setArg(2, bytes.size(), bytes.data());
    takes_struct.setArg(3, cl_uchar{9});

    launch(takes_struct, kCount);

    cl_uint b = 0, c = 0;
    std::memcpy(&b, &bytes[layout->b_at], layout->b_size);
    std::memcpy(&c, &bytes[layout->c_at], layout->c_size);
    std::vector<cl_uint> expected;
    for (size_t i = 0; i < kCount; ++i)
      expected.insert(expected.end(), {cl_uchar(bytes[0] + i), b, c, 0x709});
    expect_equal(read(out), expected);
  }
};
OCLTST_TEST(StructArgument, .rule =
                                "OpenCL API, section 5.9.2: a kernel gets a structure or union argument byte "
                                "for byte, in the layout that OpenCL C gives it.");

// Both ways to say NULL replace a buffer that was set and used before.
class NullArgument : public ArgumentTest {
  Axis<cl_uint> index{this, "space", {{"global", 1}, {"constant", 2}}};
  Axis<bool> by_handle{this, "way", {{"null_value", false}, {"null_handle", true}}};

  void run() override {
    const auto values = random_values<cl_uint>(kCount);
    const auto in = buffer_from(values), out = poisoned_buffer<cl_uint>(kCount);
    cl::Kernel add = argument_kernel("add");
    launch(add, kCount, out, in, in, 0U);

    cl_mem none = nullptr;
    add.setArg(*index, sizeof(cl_mem), *by_handle ? &none : nullptr);
    launch(add, kCount);

    expect_equal(read(out), sums(values, std::vector<cl_uint>(kCount, 1000), 0));
  }
};
OCLTST_TEST(NullArgument, .rule =
                              "OpenCL API, section 5.9.2: a global or constant pointer argument is NULL if "
                              "arg_value is NULL or points to a NULL handle.");

class PointerArgument : public ArgumentTest {
  Axis<std::string> source{this, "source", {"same_buffer", "sub_buffer", "svm"}};

  void run() override {
    const size_t skipped = device().getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8 / sizeof(cl_uint);
    const auto values = random_values<cl_uint>(skipped + kCount), others = random_values<cl_uint>(kCount);
    const std::vector tail(values.begin() + skipped, values.end());
    const auto out = buffer_from(others);
    auto whole = buffer_from(values);
    const cl::Kernel add = argument_kernel("add");

    if (*source == "same_buffer") {
      launch(add, kCount, out, out, hold(buffer_from(tail)), 5U);
    } else if (*source == "sub_buffer") {
      const cl_buffer_region region{skipped * sizeof(cl_uint), kCount * sizeof(cl_uint)};
      launch(add, kCount, out, hold(buffer_from(others)),
             hold(whole.createSubBuffer(CL_MEM_READ_ONLY, CL_BUFFER_CREATE_TYPE_REGION, &region)), 5U);
    } else {
      launch(add, kCount, out, svm_from(values) + skipped, hold(buffer_from(others)), 5U);
    }
    expect_equal(read(out), sums(tail, others, 5));
  }

  cl_uint* svm_from(const std::vector<cl_uint>& values) {
    const size_t size = values.size() * sizeof(cl_uint);
    void* memory = allocate_svm(size).get();
    OCLTST_CHECK(clEnqueueSVMMemcpy(queue()(), CL_TRUE, memory, values.data(), size, 0, nullptr, nullptr));
    return static_cast<cl_uint*>(memory);
  }
};
OCLTST_TEST(PointerArgument, .rule =
                                 "OpenCL API, section 5.9.2: a pointer argument may be a buffer that another "
                                 "argument has too, a sub-buffer, or any place in SVM.");

class ArgumentsAtEnqueue : public ArgumentTest {
  Axis<bool> gated{this, "held_back", {false, true}};

  void run() override {
    const auto values = random_values<cl_uint>(kCount);
    const auto in = buffer_from(values);
    std::vector<Buffer<cl_uint>> outs(20);
    for (auto& out : outs) out = poisoned_buffer<cl_uint>(kCount);
    cl::Kernel add = argument_kernel("add");
    set_arguments(add, outs[0], in, in);
    cl::UserEvent gate = user_event();
    if (!*gated) gate.setStatus(CL_COMPLETE);

    for (cl_uint i = 0; i < outs.size(); ++i) {
      add.setArg(3, i);
      launch(add, {.global = kCount, .after = {gate}}, outs[i]);
    }
    add.setArg(3, 999U);
    if (*gated) gate.setStatus(CL_COMPLETE);

    for (cl_uint i = 0; i < outs.size(); ++i) {
      expect_equal(read(outs[i]), sums(values, values, i), fmt::format("launch {}", i));
    }
  }
};
OCLTST_TEST(ArgumentsAtEnqueue, .rule =
                                    "OpenCL API, section 5.9.2: a launch keeps the arguments that it was "
                                    "enqueued with, and a kernel keeps each argument until it is set again.");

class LocalArguments : public ArgumentTest {
  void run() override {
    const cl::Kernel fill_locals = argument_kernel("fill_locals");
    for (const cl_uint count : {1, 13, 3}) {
      const auto out = poisoned_buffer<cl_uint>(5);
      launch(fill_locals, 1, out, cl::Local(count), cl::Local(count * sizeof(cl_uint16)),
             cl::Local(count * sizeof(cl_ushort)), count);
      expect_equal(read(out), {count, 4 * count, 3 * count, 7 * count, 0}, "four sums and the misalignment");
    }
  }
};
OCLTST_TEST(LocalArguments, .rule =
                                "OpenCL API, section 5.9.2: each local argument gets memory of its own, of "
                                "the size last set and aligned for its type.");

class LargeLocalArgument : public ArgumentTest {
  void run() override {
    // The implementation may need some for itself.
    const cl_uint count = device().getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / 8 * 7 / sizeof(cl_uint);
    const auto out = poisoned_buffer<cl_uint>(1);
    launch(argument_kernel("fill_local"), 1, out, cl::Local(count * sizeof(cl_uint)), count);
    expect_equal(read(out)[0], cl_uint(uint64_t{count} * (count - 1) / 2));
  }
};
OCLTST_TEST(LargeLocalArgument, .rule =
                                    "OpenCL API, sections 5.9.2 and 4.2: a local argument gets memory of the "
                                    "size that is set, within CL_DEVICE_LOCAL_MEM_SIZE.");

// Images and samplers, mixed with a value, and then swapped.
class ImageArguments : public ArgumentTest {
  void run() override {
    const auto a = image(CL_MEM_READ_ONLY), b = image(CL_MEM_READ_ONLY), out = image(CL_MEM_WRITE_ONLY);
    write_image(a, std::vector<cl_uint>(8, 100));
    write_image(b, std::vector<cl_uint>(8, 200));
    const cl::Sampler edge = sampler(CL_ADDRESS_CLAMP_TO_EDGE), border = sampler(CL_ADDRESS_CLAMP);
    const cl::Kernel sample = argument_kernel("sample");

    launch(sample, 1, a, cl_uchar{1}, edge, out, border, b);
    expect_equal(read_image<cl_uint>(out), {101, 101, 101, 101, 1, 1, 1, 1}, "first launch");
    launch(sample, 1, a, cl_uchar{2}, border, out, edge, b);
    expect_equal(read_image<cl_uint>(out), {2, 2, 2, 2, 202, 202, 202, 202}, "with the samplers swapped");
    launch(sample, 1, b, cl_uchar{3}, edge, out, edge, a);
    expect_equal(read_image<cl_uint>(out), {203, 203, 203, 203, 103, 103, 103, 103},
                 "with the images swapped");
  }

  ocltst::Image image(cl_mem_flags flags) {
    cl_image_desc description{};
    description.image_type = CL_MEM_OBJECT_IMAGE2D;
    description.image_width = 2;
    description.image_height = 1;
    return poisoned_image({CL_RGBA, CL_UNSIGNED_INT32}, description, flags);
  }

  cl::Sampler sampler(cl_addressing_mode mode) {
    return cl::Sampler(OCLTST_CREATE(clCreateSampler, context()(), CL_FALSE, mode, CL_FILTER_NEAREST));
  }
};
OCLTST_TEST(ImageArguments, .rule =
                                "OpenCL API, section 5.9.2: a launch uses the images and samplers that were "
                                "last set as its arguments.");

// Up to 1,024 are tried.
class MostArguments : public ArgumentTest {
  Axis<bool> constants{this, "kind", {{"values", false}, {"constants", true}}};

  void run() override {
    size_t count = std::min<size_t>(device().getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>() / 8, 1024) - 1;
    if (*constants) count = std::min<size_t>(count, device().getInfo<CL_DEVICE_MAX_CONSTANT_ARGS>());
    std::string parameters, body;
    for (size_t i = 0; i < count; ++i) {
      parameters += fmt::format(", {} a{}", *constants ? "constant uint2*" : "uint2", i);
      body += fmt::format("  out[{0}] = {1}a{0};\n", i, *constants ? "*" : "");
    }
    const auto source = fmt::format("kernel void many(global uint2* out{}) {{\n{}}}\n", parameters, body);
    cl::Kernel many = kernel(program_from_source(source), "many");
    const auto values = random_values<cl_uint2>(count);
    for (size_t i = 0; i < count; ++i) {
      if (*constants) {
        many.setArg(i + 1, hold(buffer_from(std::array{values[i]}, CL_MEM_READ_ONLY)));
      } else {
        many.setArg(i + 1, values[i]);
      }
    }
    const auto out = poisoned_buffer<cl_uint2>(count);
    launch(many, 1, out);
    expect_equal(read(out), values);
  }
};
OCLTST_TEST(MostArguments, .rule =
                               "OpenCL API, section 4.2: a kernel may have as many arguments as "
                               "CL_DEVICE_MAX_PARAMETER_SIZE and CL_DEVICE_MAX_CONSTANT_ARGS promise.");

}  // namespace
