// The callbacks of everything but events.
#include <atomic>

#include "commands.hpp"
#include "spy.hpp"

namespace events {
namespace {

constexpr const char* kSmallSource = "kernel void one(global int* out) { *out = 1; }";

class DestructorTest : public EventTest {
 protected:
  template <class Object, class Handle>
  void expect_destructors(Object object, cl_int (*set_callback)(Handle, void (*)(Handle, void*), void*)) {
    Handle handle = object();
    Spy first(*this);
    Spy second(*this);
    check(set_callback(handle, Spy::on<Handle>, first.user_data()), "registering the first callback");
    check(set_callback(handle, Spy::on<Handle>, second.user_data()), "registering the second callback");

    Object last = object;
    object = Object();
    expect_equal(first.count() + second.count(), 0, "calls while a reference is left");
    last = Object();

    const Spy::Call call = first.expect_one_call();
    expect_equal(call.object, handle, "the callback's object");
    expect(second.expect_one_call().order < call.order, "the last one registered is called first");
  }
};

class BufferDestructor : public DestructorTest {
  void run() override {
    expect_destructors(cl::Buffer(context(), CL_MEM_READ_WRITE, 256), clSetMemObjectDestructorCallback);
  }
};
OCLTST_TEST(BufferDestructor, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.5.1: a buffer's destructor callbacks are called with the buffer after "
                "its last release, once each, the last registered first.");

class ContextDestructor : public DestructorTest {
  void run() override {
    require_version(3, 0);
    expect_destructors(cl::Context(device()), clSetContextDestructorCallback);
  }
};
OCLTST_TEST(ContextDestructor, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 4.4: a context's destructor callbacks are called with the context after "
                "its last release, once each, the last registered first.");

// Only OpenCL 2.2 has to have it.
class ProgramDestructor : public DestructorTest {
  void run() override {
    require_version(2, 2);
    if (has_version(3, 0)) {
      const cl::Program probe(context(), kSmallSource);
      require(clSetProgramReleaseCallback(
                  probe(), [](cl_program, void*) {}, nullptr) != CL_INVALID_OPERATION,
              "the device has no destructors of programs");
    }
    expect_destructors(cl::Program(context(), kSmallSource), clSetProgramReleaseCallback);
  }
};
OCLTST_TEST(ProgramDestructor, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.8.2: a program's release callbacks are called with the program after "
                "its last release, once each, the last registered first.");

class DestructorCallsApi : public EventTest {
  void run() override {
    cl::Buffer first(context(), CL_MEM_READ_WRITE, 256);
    cl::Buffer second(context(), CL_MEM_READ_WRITE, 256);
    cl::UserEvent gone = user_event();
    Spy of_second(*this, [&] { gone.setStatus(CL_COMPLETE); });
    Spy of_first(*this, [&] { second = cl::Buffer(); });
    second.setDestructorCallback(Spy::on<cl_mem>, of_second.user_data());
    first.setDestructorCallback(Spy::on<cl_mem>, of_first.user_data());
    expect_equal(status_of(gone), CL_SUBMITTED, "the event's status before the release");

    first = cl::Buffer();

    of_first.expect_one_call();
    of_second.expect_one_call();
    expect_equal(status_of(gone), CL_COMPLETE, "the event that the second destructor sets");
  }
};
OCLTST_TEST(DestructorCallsApi, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.5.1: a destructor callback may make calls that do not block on other "
                "objects than its own, such as a release or the setting of a user event.");

// A driver need not report any error.
class ContextErrorCallback : public EventTest {
  void run() override {
    Spy errors(*this);
    static std::atomic<bool> lacked_argument;
    lacked_argument = false;
    const auto notify = [](const char* text, const void*, size_t, void* user_data) {
      if (!text || !user_data) lacked_argument = true;
      if (user_data) Spy::on_event(nullptr, CL_SUCCESS, user_data);
    };
    size_t reported = 0;
    Spy destroyed(*this, [&] { reported = errors.count(); });
    {
      const cl::Context reporting(device(), nullptr, notify, errors.user_data());
      if (has_version(3, 0)) {
        OCLTST_CHECK(clSetContextDestructorCallback(reporting(), Spy::on<cl_context>, destroyed.user_data()));
      }
      expect_error(ocltst::error_of([&] { cl::Buffer(reporting, CL_MEM_READ_WRITE, 0); }),
                   CL_INVALID_BUFFER_SIZE);
    }

    expect(!lacked_argument, "the callback is given a text and its user data");
    log(fmt::format("errors reported: {}", errors.count()));
    if (!has_version(3, 0)) return;
    destroyed.expect_one_call();
    expect_equal(errors.count(), reported, "errors reported, counting those after the destructor");
  }
};
OCLTST_TEST(ContextErrorCallback, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 4.4: a context's error callback is given a text and its user data, and "
                "is not called after the context's destructor callback.");

class BuildCallback : public EventTest {
  enum class Work { kBuild, kCompile, kLink };
  Axis<Work> work{this, "work", {{"build", Work::kBuild}, {"compile", Work::kCompile}}};
  Axis<bool> valid{this, "source", {{"valid", true}, {"invalid", false}}};
  Block linked{this, work.with({{"link", Work::kLink}}), valid.with({{"valid", true}})};

  void run() override {
    require_compiler();
    if (*work != Work::kBuild) require_version(1, 2);
    cl::Program made(context(), *valid ? kSmallSource : "no program");
    cl_device_id target = device()();
    cl_build_status status = CL_BUILD_NONE;
    const auto ask = [&] { status = made.getBuildInfo<CL_PROGRAM_BUILD_STATUS>(device()); };
    // A link's program is not known here until the call has returned.
    Spy spy(*this, *work == Work::kLink ? std::function<void()>() : ask);
    constexpr auto kNotify = Spy::on<cl_program>;

    cl_int code = CL_SUCCESS;
    if (*work == Work::kBuild) {
      code = clBuildProgram(made(), 1, &target, "", kNotify, spy.user_data());
    } else if (*work == Work::kCompile) {
      code = clCompileProgram(made(), 1, &target, "", 0, nullptr, nullptr, kNotify, spy.user_data());
    } else {
      OCLTST_CHECK(clCompileProgram(made(), 1, &target, "", 0, nullptr, nullptr, nullptr, nullptr));
      made = cl::Program(
          OCLTST_CREATE(clLinkProgram, context()(), 1, &target, "", 1, &made(), kNotify, spy.user_data()));
    }

    // With a callback, the call may return before the outcome is known.
    const cl_int failure = *work == Work::kBuild ? CL_BUILD_PROGRAM_FAILURE : CL_COMPILE_PROGRAM_FAILURE;
    if (*valid || code != failure) check(code, "the call that starts the work");
    expect_equal(spy.expect_one_call(code == CL_SUCCESS ? 15s : 2s).object, made(), "the callback's program");
    if (*work == Work::kLink) ask();
    expect_constant("build_status", status, *valid ? CL_BUILD_SUCCESS : CL_BUILD_ERROR, "the build status");
  }
};
OCLTST_TEST(BuildCallback, .timeout = kMayHangAfterBuild,
            .rule =
                "OpenCL API, sections 5.8.4 and 5.8.5: the callback of a build, compile or link is called "
                "once with the program when the work has ended, well or not, and may ask for its status.");

class SvmFreeCallback : public EventTest {
  void run() override {
    Command& owner = Command::prepare(*this, command_named("svm_copy"), queue());
    void* block = owner.svm.get();
    cl::UserEvent gate = user_event();
    Spy spy(*this, [&] { owner.svm.reset(); });
    const auto free_block = [](cl_command_queue, cl_uint count, void** blocks, void* user_data) {
      Spy::on(count == 1 ? blocks[0] : nullptr, user_data);
    };
    cl::Event freed;

    OCLTST_CHECK(clEnqueueSVMFree(queue()(), 1, &block, free_block, spy.user_data(), 1, &gate(), &freed()));
    expect_held_back(freed);
    expect_equal(spy.count(), 0, "calls while the command is held back");
    gate.setStatus(CL_COMPLETE);
    freed.wait();

    expect_equal(spy.expect_one_call().object, block, "the callback's one pointer");
  }
};
OCLTST_TEST(SvmFreeCallback, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.6.1: the callback of clEnqueueSVMFree is called once with the "
                "pointers, and not before the events of the wait list are complete.");

}  // namespace
}  // namespace events
