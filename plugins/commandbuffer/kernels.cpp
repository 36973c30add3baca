// clCommandNDRangeKernelKHR.
#include "echo.hpp"

namespace ocltst::commandbuffer {
namespace {

constexpr Range kRanges[] = {
    {"1d_any_groups", 1, {24, 1, 1}, {}},
    {"2d", 2, {12, 6, 1}, {4, 2, 1}},
    {"3d_offset", 3, {8, 4, 3}, {4, 2, 1}, {5, 2, 3}},
};

class KernelRange : public EchoTest {
  Axis<Range> range{this, "range", kRanges};

  void run() override {
    const Recording recording = begin(home());
    record_place(recording, *range);
    finalize(recording);
    play(recording);
    expect_places(*range, "after the run");
  }
};
OCLTST_TEST(KernelRange, .rule =
                             "OpenCL API, section 5.17.5: a recorded launch runs with the offset, global "
                             "size and local size that it was recorded with.");

// Every kind of argument reaches the kernel, in each run.
class ArgumentsTest : public EchoTest {
 protected:
  void run_with(std::string_view label) {
    include_parameter(label);
    const Recording recording = begin(home());
    const auto& out = new_output();
    const EchoArguments given = arguments(true);
    cl::Kernel& echo = echo_kernel();
    set(echo, out, given);
    record_echo(recording, echo);
    finalize(recording);
    for (const char* when : {"in the first run", "in the second run"}) {
      play(recording);
      expect_echo(out, given, when);
    }
  }
};

class KernelArguments : public ArgumentsTest {
  Axis<std::string> parameter{this, "arguments", {"values_and_pointers", "image"}};

  void run() override { run_with(*parameter); }
};
OCLTST_TEST(KernelArguments, .rule =
                                 "OpenCL API, section 5.17.5: a recorded launch has the values, pointers and "
                                 "images that its kernel had as arguments, in every run.");

// Slow, since a driver may hang on it.
class KernelSampler : public ArgumentsTest {
  void run() override { run_with("sampler"); }
};
OCLTST_TEST(KernelSampler, .tags = {"slow"}, .timeout = kMayHang,
            .rule =
                "OpenCL API, section 5.17.5: a recorded launch has the sampler that its kernel had as an "
                "argument, in every run.");

enum class Moment { kRecording, kFinalized, kAfterRun };

// "Any changes to kernel after calling clCommandNDRangeKernelKHR, such as with clSetKernelArg or
// clSetKernelExecInfo, have no effect on the recorded command."
class KeptArgumentsTest : public EchoTest {
 protected:
  void change_at(Moment moment, std::string_view label) {
    include_parameter(label);
    const Recording recording = begin(home());
    const auto& out = new_output();
    const EchoArguments kept = arguments(true);
    const EchoArguments later = only(arguments(false), label);
    cl::Kernel& echo = echo_kernel();
    set(echo, out, kept);
    record_echo(recording, echo);

    if (moment == Moment::kRecording) set(echo, later);
    finalize(recording);
    if (moment == Moment::kAfterRun) {
      play(recording);
      expect_echo(out, kept, "before the change");
    }
    if (moment != Moment::kRecording) set(echo, later);
    play(recording);
    expect_echo(out, kept, "after the kernel was given another");
  }
};

constexpr const char* kRecordedArgumentsRule =
    "OpenCL API, section 5.17.5: clSetKernelArg and clSetKernelExecInfo have no effect on a launch that is "
    "already recorded.";

class RecordedArguments : public KeptArgumentsTest {
  void run() override {
    for (const Moment moment : {Moment::kRecording, Moment::kFinalized, Moment::kAfterRun})
      change_at(moment, "scalar");
  }
};
OCLTST_TEST(RecordedArguments, .rule = kRecordedArgumentsRule);

// For each kind of argument, at each moment.
class RecordedArgumentKinds : public KeptArgumentsTest {
  Axis<std::string> parameter{this, "argument", kParameters};
  Axis<Moment> moment{this,
                      "moment",
                      {{"recording", Moment::kRecording},
                       {"finalized", Moment::kFinalized},
                       {"after_run", Moment::kAfterRun}}};

  void run() override { change_at(*moment, *parameter); }
};
OCLTST_TEST(RecordedArgumentKinds, .tags = {"slow"}, .timeout = kMayHang, .rule = kRecordedArgumentsRule);

constexpr const char* kRecordedTwiceRule =
    "OpenCL API, section 5.17.5: a launch takes its kernel's arguments when it is recorded, so two launches "
    "of one kernel each keep their own.";

class RecordedTwice : public CommandBufferTest {
  void run() override {
    Recording recording = begin(home());
    const Command& first = command(kind_named("kernel"));
    record(recording, first);
    Command second = first;
    second.salt = first.salt ^ 0x55555555;
    second.kernel.setArg(2, second.salt);
    record(recording, second);
    finalize(recording);
    play(recording);
    expect_memory("after two launches of one kernel with different scalars");
  }
};
OCLTST_TEST(RecordedTwice, .rule = kRecordedTwiceRule);

// Every argument differs, and the second use may be an ordinary launch.
class RecordedAndUsedAgain : public EchoTest {
  Axis<bool> recorded_again{this, "second_use", {{"recorded", true}, {"enqueued", false}}};

  void run() override {
    const Recording recording = begin(home());
    const auto& first_out = new_output();
    const auto& second_out = new_output();
    const EchoArguments first = arguments(true);
    const EchoArguments second = arguments(false);
    cl::Kernel& echo = echo_kernel();
    set(echo, first_out, first);
    record_echo(recording, echo);
    set(echo, second_out, second);
    if (*recorded_again) record_echo(recording, echo);
    finalize(recording);

    if (!*recorded_again) home().enqueueNDRangeKernel(echo, cl::NullRange, 1, 1);
    play(recording);
    expect_echo(first_out, first, "in its first use");
    expect_echo(second_out, second, "in its second use");
  }
};
OCLTST_TEST(RecordedAndUsedAgain, .tags = {"slow"}, .timeout = kMayHang, .rule = kRecordedTwiceRule);

class KernelPrintf : public CommandBufferTest {
  void run() override {
    api.require(kPrintf);
    const Recording recording = begin(home());
    const size_t one = 1;
    for (const cl_int number : {1, 2}) {
      const cl::Kernel& greet = hold(kernel("greet.cl", "greet"));
      set_arguments(greet, number);
      api.launch.checked({recording.handle}, greet(), 1, nullptr, &one, &one);
    }
    finalize(recording);
    for (const char* which : {"the first run's output", "the second run's output"}) {
      const std::string text = printed_by([&] { play(recording); });
      // Nothing orders the output of two kernels before the queue is finished.
      expect_equal(text == "kernel 2\nkernel 1\n" ? "kernel 1\nkernel 2\n" : text, "kernel 1\nkernel 2\n",
                   which);
    }
  }
};
OCLTST_TEST(KernelPrintf, .tags = {"slow"},
            .rule =
                "OpenCL API, sections 4.2 and 5.17.5: with CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR, a "
                "recorded kernel may call printf, and prints once in each run.");

class KernelThatEnqueues : public CommandBufferTest {
  void run() override {
    api.require(kDeviceEnqueue);
    require_feature("__opencl_c_device_enqueue");
    use_own_context();
    const cl_queue_properties on_device[] = {
        CL_QUEUE_PROPERTIES,
        CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    hold(cl::CommandQueue(
        OCLTST_CREATE(clCreateCommandQueueWithProperties, context()(), host().device, on_device)));
    const auto& runs = hold(buffer_from(std::vector<cl_uint>{0}));
    const auto& seen = hold(poisoned_buffer<cl_uint>(1));
    const cl::Kernel& parent = hold(kernel("parent.cl", "parent", newest_c_option()));
    set_arguments(parent, runs);

    const Recording recording = begin(home());
    const size_t one = 1;
    api.launch.checked({recording.handle}, parent(), 1, nullptr, &one, &one);
    api.copy.checked({recording.handle}, runs(), seen(), 0, 0, kWord);
    finalize(recording);
    for (const cl_uint turn : {1, 2}) {
      play(recording);
      expect_all(read(seen), turn, "the child's runs, as the next command saw them");
    }
  }
};
OCLTST_TEST(
    KernelThatEnqueues, .timeout = kMayHang,
    .rule =
        "OpenCL API, sections 4.2 and 5.17.5: with CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR, a "
        "recorded kernel's child runs in each run, and before the next command.");

}  // namespace
}  // namespace ocltst::commandbuffer
