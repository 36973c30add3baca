// The API's clGetKernelSuggestedLocalWorkSize of OpenCL 3.1, and cl_khr_suggested_local_work_size.
#include <CL/cl_ext.h>
#include <dlfcn.h>

#include <ocltst/hostapi/error_trial.hpp>
#include <ocltst/sdk/extension.hpp>

#include "program_test.hpp"

namespace {

class SuggestionTest : public ProgramTest {
 protected:
  using Suggest = decltype(&clGetKernelSuggestedLocalWorkSizeKHR);

  Axis<bool> extension{this, "function", {{"core", false}, {"khr", true}}};

  const char* function_name() const {
    return *extension ? "clGetKernelSuggestedLocalWorkSizeKHR" : "clGetKernelSuggestedLocalWorkSize";
  }

  Suggest suggesting_function() {
    if (*extension) {
      return ocltst::extension_function<Suggest>(*this, "cl_khr_suggested_local_work_size", function_name());
    }
    require_version(3, 1);
    // The loader that the module is linked with may be older.
    void* loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_NOLOAD);
    void* address = loader ? dlsym(loader, function_name()) : nullptr;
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
OCLTST_TEST(SuggestedSize,
            .rule =
                "OpenCL API, section 5.9.4: the suggested local size is the one that a launch of the same "
                "range gets when it gives none.",
            .severity = ocltst::Severity::kMinor);

class SuggestedSizeError : public SuggestionTest, public ocltst::hostapi::HasErrorTrial {
 public:
  SuggestedSizeError() : HasErrorTrial(static_cast<Test&>(*this)) {}

 private:
  struct Request {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    std::vector<size_t> offset, global, suggested;
  };
  struct Mistake {
    const char* condition;
    cl_int code;
    void (*make)(Request& request, SuggestedSizeError& test);
  };

  static void foreign_queue(Request& request, SuggestedSizeError& test) {
    const cl::Context other(test.device());
    request.queue =
        test.trial.named(test.hold(cl::CommandQueue(other, test.device()))(), "a queue of another context");
  }

  static void too_many_dimensions(Request& request, SuggestedSizeError& test) {
    request.dimensions = test.device().getInfo<CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS>() + 1;
    for (auto* sizes : {&request.offset, &request.global, &request.suggested})
      sizes->resize(request.dimensions, 1);
  }

  Axis<Mistake> mistake{
      this,
      "mistake",
      {{"null_queue",
        {"the queue is not valid", CL_INVALID_COMMAND_QUEUE,
         [](Request& r, auto& /*t*/) { r.queue = nullptr; }}},
       {"null_kernel",
        {"the kernel is not valid", CL_INVALID_KERNEL, [](Request& r, auto& /*t*/) { r.kernel = nullptr; }}},
       {"foreign_queue", {"the queue is of another context", CL_INVALID_CONTEXT, foreign_queue}},
       {"no_argument_set",
        {"an argument of the kernel is not set", CL_INVALID_KERNEL_ARGS,
         [](Request& r, auto& t) { r.kernel = t.hold(t.size_reporter())(); }}},
       {"no_dimensions",
        {"work_dim is 0 or above the device's limit", CL_INVALID_WORK_DIMENSION,
         [](Request& r, auto& /*t*/) { r.dimensions = 0; }}},
       {"too_many_dimensions",
        {"work_dim is 0 or above the device's limit", CL_INVALID_WORK_DIMENSION, too_many_dimensions}},
       {"offset_wraps",
        {"a global offset plus its global size is past what a size_t holds", CL_INVALID_GLOBAL_OFFSET,
         [](Request& r, auto& /*t*/) { r.offset[0] = SIZE_MAX - 1; }}},
       {"null_global_size",
        {"the global size is NULL or 0", CL_INVALID_GLOBAL_WORK_SIZE,
         [](Request& r, auto& /*t*/) { r.global.clear(); }}},
       {"global_size_zero",
        {"the global size is NULL or 0", CL_INVALID_GLOBAL_WORK_SIZE,
         [](Request& r, auto& /*t*/) { r.global[0] = 0; }}},
       {"null_result", {"suggested_local_work_size is NULL", CL_INVALID_VALUE, [](Request& r, auto& /*t*/) {
                          r.suggested.clear();
                        }}}}};

  void run() override {
    const auto suggest = ocltst::hostapi::watched(*this, function_name(), suggesting_function());
    trial.begin(function_name());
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

    trial.expect_refusal(mistake->condition, {&mistake->code, 1});
    const cl_int code = ask();
    expect_error(code, mistake->code, trial.call_text());
  }
};
OCLTST_TEST(SuggestedSizeError, .rule =
                                    "OpenCL API, section 5.9.4: clGetKernelSuggestedLocalWorkSize returns "
                                    "the listed error for each invalid argument.");

}  // namespace
