// Sub-tests for the campaigns to judge: one of each honest kind, some that check nothing, and some that go
// wrong after an error.
#include <atomic>
#include <cstdlib>
#include <future>
#include <thread>

#include <ocltst/sdk/test.hpp>

using namespace ocltst;

namespace {

constexpr size_t kCount = 64;
constexpr const char* kSource = "kernel void set(global uint* out) { out[get_global_id(0)] = 7; }";
constexpr cl_image_format kFormat{CL_RGBA, CL_UNSIGNED_INT8};
constexpr cl_image_desc kImage{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4};

class Honest : public Test {
  Axis<void (Honest::*)()> body{this,
                                "body",
                                {{"kernel", &Honest::runs_kernel},
                                 {"write", &Honest::writes},
                                 {"read_later", &Honest::reads_later},
                                 {"map", &Honest::maps},
                                 {"image", &Honest::reads_image},
                                 {"svm", &Honest::maps_svm},
                                 {"svm_alignment", &Honest::aligns_svm},
                                 {"minimum", &Honest::asks_minimum},
                                 {"maximum", &Honest::asks_maximum},
                                 {"size", &Honest::asks_size},
                                 {"error", &Honest::expects_error},
                                 {"status", &Honest::asks_status},
                                 {"times", &Honest::asks_times},
                                 {"callback", &Honest::gets_status},
                                 {"destructor", &Honest::gets_destructor},
                                 {"log", &Honest::reads_log},
                                 {"kernels", &Honest::counts_kernels},
                                 {"address", &Honest::asks_address},
                                 {"no_address", &Honest::asks_bad_address}}};

  void run() override { (this->**body)(); }

  void runs_kernel() {
    const auto out = poisoned_buffer<cl_uint>(kCount);
    launch(kernel(program_from_source(kSource), "set"), kCount, out);
    expect_all(read(out), 7U);
  }

  void writes() {
    const auto values = random_values<cl_uint>(kCount);
    const auto buffer = poisoned_buffer<cl_uint>(kCount);
    write(buffer, values);
    expect_equal(read(buffer), values);
  }

  // Behind a user event, where a wrapper that waited for the read would hang.
  void reads_later() {
    const auto values = random_values<cl_uint>(kCount);
    auto& got = hold(poisoned<cl_uint>(kCount));
    const auto buffer = buffer_from(values);
    cl::UserEvent gate = user_event();
    const std::vector<cl::Event> after{gate};
    queue().enqueueReadBuffer(buffer, CL_FALSE, 0, buffer.bytes(), got.data(), &after);
    gate.setStatus(CL_COMPLETE);
    queue().finish();
    expect_equal(got, values);
  }

  void maps() {
    const auto values = random_bytes(kCount);
    const auto buffer = buffer_from(values);
    auto* mapped = static_cast<cl_uchar*>(queue().enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, kCount));
    const std::vector got(mapped, mapped + kCount);
    queue().enqueueUnmapMemObject(buffer, mapped);
    expect_equal(got, values);
  }

  void reads_image() {
    const auto values = random_bytes(kCount);
    const Image image = poisoned_image(kFormat, kImage);
    write_image(image, values);
    expect_equal(read_image<cl_uchar>(image), values);
  }

  cl_uchar* svm() {
    void* memory = clSVMAlloc(context()(), CL_MEM_READ_WRITE, kCount, 64);
    if (!memory) fail("no SVM");
    hold(std::shared_ptr<void>(memory, [owner = context()](void* held) { clSVMFree(owner(), held); }));
    return static_cast<cl_uchar*>(memory);
  }

  void maps_svm() {
    cl_uchar* memory = svm();
    const cl_uchar pattern = 7;
    OCLTST_CHECK(clEnqueueSVMMemFill(queue()(), memory, &pattern, 1, kCount, 0, nullptr, nullptr));
    OCLTST_CHECK(clEnqueueSVMMap(queue()(), CL_TRUE, CL_MAP_READ, memory, kCount, 0, nullptr, nullptr));
    const std::vector got(memory, memory + kCount);
    OCLTST_CHECK(clEnqueueSVMUnmap(queue()(), memory, 0, nullptr, nullptr));
    expect_all(got, pattern);
  }

  void aligns_svm() { expect(reinterpret_cast<uintptr_t>(svm()) % 64 == 0); }
  void asks_minimum() { expect(device().getInfo<CL_DEVICE_MAX_PARAMETER_SIZE>() >= 256); }
  void asks_maximum() { expect(device().getInfo<CL_DEVICE_ADDRESS_BITS>() <= 64); }

  void asks_size() {
    size_t size = 0;
    OCLTST_CHECK(clGetDeviceInfo(host().device, CL_DEVICE_VENDOR_ID, 0, nullptr, &size));
    expect_equal(size, sizeof(cl_uint));
  }

  void expects_error() {
    const cl::Context& owner = context();
    expect_error(error_of([&] { const cl::Buffer empty(owner, CL_MEM_READ_WRITE, 0); }),
                 CL_INVALID_BUFFER_SIZE);
  }

  void asks_status() {
    expect_equal(cl::UserEvent(context()).getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_SUBMITTED);
  }

  void asks_times() {
    cl::Event event;
    make_queue(CL_QUEUE_PROFILING_ENABLE)
        .enqueueFillBuffer(poisoned_buffer<cl_uint>(1), 7, 0, 4, nullptr, &event);
    event.wait();
    expect(event.getProfilingInfo<CL_PROFILING_COMMAND_START>() <=
           event.getProfilingInfo<CL_PROFILING_COMMAND_END>());
  }

  void gets_status() {
    auto& status = hold(std::promise<cl_int>());
    cl::UserEvent event = user_event();
    event.setCallback(
        CL_COMPLETE,
        [](cl_event, cl_int got, void* to) { static_cast<std::promise<cl_int>*>(to)->set_value(got); },
        &status);
    event.setStatus(CL_COMPLETE);
    expect_equal(status.get_future().get(), CL_COMPLETE);
  }

  void gets_destructor() {
    auto& called = *hold(std::make_unique<std::atomic<bool>>(false));
    auto buffer = poisoned_buffer<cl_uint>(1);
    buffer.setDestructorCallback([](cl_mem, void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; },
                                 &called);
    expect(!called, "no call while the buffer lives");
  }

  void counts_kernels() {
    cl_uint count = 0;
    OCLTST_CHECK(clCreateKernelsInProgram(program_from_source(kSource)(), 0, nullptr, &count));
    expect_equal(count, 1U);
  }

  void* address_of(const char* name) {
    return clGetExtensionFunctionAddressForPlatform(host().platform, name);
  }
  void asks_address() { expect(address_of("clIcdGetPlatformIDsKHR") != nullptr); }
  void asks_bad_address() { expect(address_of("clNoSuchFunction") == nullptr); }

  void reads_log() { expect(try_build("#error broken").log.find("broken") != std::string::npos); }
};
OCLTST_TEST(Honest);

// It leans on all of the SDK's set-up, and looks at nothing.
class Vacuous : public Test {
  void run() override {
    require_version(1, 2);
    const auto out = poisoned_buffer<cl_uint>(kCount);
    launch(kernel(program_from_source(kSource), "set"), kCount, out).wait();
    read(out);
    write_image(poisoned_image(kFormat, kImage), random_bytes(kCount));
    expect(true);
  }
};
OCLTST_TEST(Vacuous);

class NoCalls : public Test {
  void run() override { expect(true); }
};
OCLTST_TEST(NoCalls);

class Skips : public Test {
  void run() override { skip("not today"); }
};
OCLTST_TEST(Skips);

class Fails : public Test {
  void run() override {
    const cl::UserEvent unset = user_event();
    queue();
    fail("always");
  }
};
OCLTST_TEST(Fails);

enum class Flaw { kIgnores, kLeaks, kCrashes, kHangs, kReleasesTwice };

// What it does when clFlush fails.
class Careless : public Test {
  Axis<Flaw> flaw{this,
                  "flaw",
                  {{"ignores", Flaw::kIgnores},
                   {"leaks", Flaw::kLeaks},
                   {"crashes", Flaw::kCrashes},
                   {"hangs", Flaw::kHangs},
                   {"releases_twice", Flaw::kReleasesTwice}}};

  void run() override {
    auto buffer = poisoned_buffer<cl_uint>(1);
    expect(true);
    if (clFlush(queue()()) == CL_SUCCESS || *flaw == Flaw::kIgnores) return;
    if (*flaw == Flaw::kLeaks) buffer() = nullptr;
    if (*flaw == Flaw::kCrashes) std::abort();
    if (*flaw == Flaw::kHangs) std::this_thread::sleep_for(std::chrono::hours(1));
    if (*flaw == Flaw::kReleasesTwice) clReleaseMemObject(buffer());
    fail("clFlush failed");
  }
};
OCLTST_TEST(Careless);

}  // namespace
