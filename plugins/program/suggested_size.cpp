// The API's clGetKernelSuggestedLocalWorkSize of OpenCL 3.1, and cl_khr_suggested_local_work_size.
#include <CL/cl_ext.h>
#include <dlfcn.h>

#include <ocltst/sdk/extension.hpp>

#include "program_test.hpp"

namespace {

class SuggestionTest : public ProgramTest {
 protected:
  using Suggest = decltype(&clGetKernelSuggestedLocalWorkSizeKHR);

  Axis<bool> extension{this, "function", {{"core", false}, {"khr", true}}};

  Suggest suggesting_function() {
    if (*extension) {
      return ocltst::extension_function<Suggest>(*this, "cl_khr_suggested_local_work_size",
                                                 "clGetKernelSuggestedLocalWorkSizeKHR");
    }
    require_version(3, 1);
    // The loader that the module is linked with may be older.
    void* loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_NOLOAD);
    void* address = loader ? dlsym(loader, "clGetKernelSuggestedLocalWorkSize") : nullptr;
    if (loader) dlclose(loader);
    const auto suggest = reinterpret_cast<Suggest>(address);
    // A loader refuses a NULL queue by itself. This code is how dispatch says that the loader lacks the
    // function.
    require(suggest && suggest(nullptr, nullptr, 0, nullptr, nullptr, nullptr) != CL_INVALID_OPERATION,
            "the ICD loader is older than OpenCL 3.1; --driver does without it");
    return suggest;
  }

  cl::Kernel size_reporter(std::string_view attribute = "") {
    return kernel("group_size.cl", "group_size",
                  fmt::format("{} -D ATTRIBUTE={}", newest_c_option(), attribute));
  }
};

// It is the size that a launch with none gets.
class SuggestedSize : public SuggestionTest {
  struct Shape {
    cl::NDRange global;
    cl::NDRange offset{};
    size_t local_memory_percent = 0;
    const char* attribute = "";
  };

  Axis<Shape> shape{
      this,
      "shape",
      {{"one_item", {.global = 1}},
       {"1d", {.global = 1 << 16}},
       {"1d_prime", {.global = 10007}},
       {"2d", {.global = {96, 50}}},
       {"2d_narrow", {.global = {1, 4096}}},
       {"3d", {.global = {12, 35, 16}}},
       {"3d_offset", {.global = {64, 6, 9}, .offset = {3, 100, 7}}},
       {"local_memory", {.global = 4096, .local_memory_percent = 75}},
       {"hinted", {.global = {64, 64}, .attribute = "__attribute__((work_group_size_hint(2,4,1)))"}}}};

  void run() override {
    const Suggest suggest = suggesting_function();
    const cl::Kernel asked = size_reporter(shape->attribute);
    const auto out = poisoned_buffer<cl_uint>(3);
    const auto scratch = cl::Local(sizeof(cl_uint) + device().getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / 400 * 4 *
                                                         shape->local_memory_percent);
    set_arguments(asked, out, scratch);
    const size_t dimensions = shape->global.dimensions();
    auto suggested = ocltst::poisoned<size_t>(4), expected = suggested;

    OCLTST_CHECK(suggest(queue()(), asked(), dimensions,
                         shape->offset.dimensions() ? shape->offset.get() : nullptr, shape->global.get(),
                         suggested.data()));

    launch(asked, {.global = shape->global, .offset = shape->offset});
    std::copy_n(read(out).begin(), dimensions, expected.begin());
    expect_equal(suggested, expected, "the suggested size and what follows it, beside the launch's");
  }
};
OCLTST_TEST(SuggestedSize);

class SuggestedSizeError : public SuggestionTest {
  struct Request {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    std::vector<size_t> offset, global, suggested;
  };
  struct Mistake {
    cl_int code;
    void (*make)(Request& request, SuggestedSizeError& test);
  };

  static void foreign_queue(Request& request, SuggestedSizeError& test) {
    const cl::Context other(test.device());
    request.queue = test.hold(cl::CommandQueue(other, test.device()))();
  }

  static void too_many_dimensions(Request& request, SuggestedSizeError& test) {
    request.dimensions = test.device().getInfo<CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS>() + 1;
    for (auto* sizes : {&request.offset, &request.global, &request.suggested})
      sizes->resize(request.dimensions, 1);
  }

  Axis<Mistake> mistake{
      this,
      "mistake",
      {{"null_queue", {CL_INVALID_COMMAND_QUEUE, [](Request& r, auto& /*t*/) { r.queue = nullptr; }}},
       {"null_kernel", {CL_INVALID_KERNEL, [](Request& r, auto& /*t*/) { r.kernel = nullptr; }}},
       {"foreign_queue", {CL_INVALID_CONTEXT, foreign_queue}},
       {"no_argument_set",
        {CL_INVALID_KERNEL_ARGS, [](Request& r, auto& t) { r.kernel = t.hold(t.size_reporter())(); }}},
       {"no_dimensions", {CL_INVALID_WORK_DIMENSION, [](Request& r, auto& /*t*/) { r.dimensions = 0; }}},
       {"too_many_dimensions", {CL_INVALID_WORK_DIMENSION, too_many_dimensions}},
       {"offset_wraps",
        {CL_INVALID_GLOBAL_OFFSET, [](Request& r, auto& /*t*/) { r.offset[0] = SIZE_MAX - 1; }}},
       {"null_global_size", {CL_INVALID_GLOBAL_WORK_SIZE, [](Request& r, auto& /*t*/) { r.global.clear(); }}},
       {"global_size_zero", {CL_INVALID_GLOBAL_WORK_SIZE, [](Request& r, auto& /*t*/) { r.global[0] = 0; }}},
       {"null_result", {CL_INVALID_VALUE, [](Request& r, auto& /*t*/) { r.suggested.clear(); }}}}};

  void run() override {
    const Suggest suggest = suggesting_function();
    const cl::Kernel asked = size_reporter();
    const auto out = poisoned_buffer<cl_uint>(3);
    set_arguments(asked, out, cl::Local(sizeof(cl_uint)));
    Request request{queue()(), asked(), 1, {0}, {64}, {0}};
    const auto ask = [&] {
      const auto or_null = [](std::vector<size_t>& sizes) { return sizes.empty() ? nullptr : sizes.data(); };
      return suggest(request.queue, request.kernel, request.dimensions, request.offset.data(),
                     or_null(request.global), or_null(request.suggested));
    };
    check(ask(), "a valid call");

    mistake->make(request, *this);

    expect_error(ask(), mistake->code);
  }
};
OCLTST_TEST(SuggestedSizeError);

}  // namespace
