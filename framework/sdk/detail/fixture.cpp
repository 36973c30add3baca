// The context, the queues, and the wait for them at the end of a sub-test.
#include <chrono>
#include <stdexcept>
#include <thread>

#include <ocltst/abi/keys.h>
#include <ocltst/sdk/kept.hpp>
#include <ocltst/sdk/record.hpp>

namespace ocltst {
namespace {

// Negative, like a failed event's, if the driver does not say.
cl_int status_of(cl_event event) {
  cl_int status = -1;
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status, nullptr);
  return status;
}

void name_step(detail::Record& record, const char* name) {
  record.tell_host([&](const ocltst_host* to) { to->step(to, name); });
}

cl::Context create_context(const ocltst_host& host, std::vector<cl_context_properties> properties) {
  properties.insert(properties.end(),
                    {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(host.platform), 0});
  return {cl::Device(host.device, true), properties.data()};
}

cl::Context plain_context(const ocltst_host& host) {
  if (void* kept = host.borrow(&host, OCLTST_KEY_CONTEXT))
    return cl::Context(static_cast<cl_context>(kept), true);
  cl::Context made = create_context(host, {});
  const auto release = [](void* kept) { clReleaseContext(static_cast<cl_context>(kept)); };
  if (host.keep(&host, OCLTST_KEY_CONTEXT, made(), release) != 0) clRetainContext(made());
  return made;
}

}  // namespace

void detail::Fixture::drain(Record& record) {
  name_step(record, "draining the queues");
  bool an_event_failed = false;
  for (cl::UserEvent& event : user_events) {
    const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    if (status > CL_COMPLETE) event.setStatus(CL_COMPLETE);
    an_event_failed |= status < CL_COMPLETE;
  }
  // One queue may wait for a command that another has not yet submitted.
  for (size_t i = 1; i < queues.size(); ++i) clFlush(queues[i]());
  for (const cl::CommandQueue& queue : queues) {
    const cl_int code = clFinish(queue());
    // After a failed event, the state of the whole context is the driver's choice.
    if (code != CL_SUCCESS && !an_event_failed) throw cl::Error(code, "the final clFinish");
  }
  name_step(record, "closing");
}

bool detail::Fixture::try_to_drain(Record& record) {
  name_step(record, "draining the queues after the failure");
  // To give up is to leak everything, so each call that fails is made again.
  const auto push_on = [&] {
    for (const cl::UserEvent& event : user_events) {
      if (status_of(event()) > CL_COMPLETE) clSetUserEventStatus(event(), CL_COMPLETE);
    }
    for (const cl::CommandQueue& queue : queues) clFlush(queue());
  };
  std::vector<cl::Event> markers(queues.size());
  for (size_t i = 0; i < queues.size(); ++i) {
    const auto enqueue = [&] { return clEnqueueMarker(queues[i](), &markers[i]()) == CL_SUCCESS; };
    if (enqueue()) continue;
    if (!enqueue()) return false;
  }
  push_on();
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 2s;
  for (const cl::Event& marker : markers) {
    while (status_of(marker()) > CL_COMPLETE) {
      if (std::chrono::steady_clock::now() > deadline) return false;
      std::this_thread::sleep_for(1ms);
      push_on();
    }
  }
  return true;
}

bool detail::Fixture::shared_context_works(Record& record) {
  if (!context() || own_context) return true;
  name_step(record, "trying the context after the failure");
  const cl_uint written = 0x0c175700;
  cl_uint read = 0;
  const cl_int code = error_of([&] {
    const cl::CommandQueue queue(clCreateCommandQueue(context(), record.host->device, 0, nullptr));
    const cl::Buffer buffer(context, CL_MEM_READ_WRITE, sizeof read);
    queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof written, &written);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, sizeof read, &read);
  });
  return code == CL_SUCCESS && read == written;
}

Random& Test::rng() {
  auto& random = detail::Record::of(this).random;
  if (!random) random.emplace(host().seed, id());
  return *random;
}

const cl::Device& Requirements::device() {
  auto& fixture = *detail::Record::of(this).fixture;
  const std::lock_guard lock(fixture.mutex);
  if (!fixture.device()) fixture.device = cl::Device(host().device, true);
  return fixture.device;
}

void Test::use_own_context() {
  auto& fixture = *detail::Record::of(this).fixture;
  const std::lock_guard lock(fixture.mutex);
  if (fixture.context() && !fixture.own_context) {
    throw std::logic_error("use_own_context() came after the context's first use");
  }
  fixture.own_context = true;
}

const cl::Context& Test::context() {
  auto& fixture = *detail::Record::of(this).fixture;
  const std::lock_guard lock(fixture.mutex);
  if (fixture.context()) return fixture.context;

  const ocltst_host& running = host();
  const auto properties = context_properties();
  const auto owner = context_properties_owner();
  fixture.own_context |= !properties.empty() && !owner;
  if (fixture.own_context) return fixture.context = create_context(running, properties);
  if (properties.empty()) return fixture.context = plain_context(running);
  struct Owned {
    std::shared_ptr<void> owner;
    cl::Context context;
  };
  const auto create = [&] { return Owned{owner, create_context(running, properties)}; };
  return fixture.context =
             borrow_or_make<Owned>(running, fmt::format("sdk context {}", owner.get()), create).context;
}

const cl::CommandQueue& Test::queue() {
  auto& fixture = *detail::Record::of(this).fixture;
  const std::lock_guard lock(fixture.mutex);
  if (!fixture.default_queue()) fixture.default_queue = make_queue();
  return fixture.default_queue;
}

cl::CommandQueue Test::make_queue(cl_command_queue_properties properties, Where where) {
  // Only this one is optional: a device that lacks profiling is wrong.
  if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) {
    require(device().getInfo<CL_DEVICE_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
            "the device has no out-of-order queues");
  }
  // Every version has this form, and the newer one hangs on Oclgrind.
  cl::CommandQueue made(check_created(
      [&](cl_int* code) { return clCreateCommandQueue(context()(), host().device, properties, code); },
      "clCreateCommandQueue", where));
  auto& fixture = *detail::Record::of(this).fixture;
  const std::lock_guard lock(fixture.mutex);
  fixture.queues.push_back(made);
  return made;
}

cl::UserEvent Test::user_event(Where where) {
  cl::UserEvent event;
  event() = check_created([&](cl_int* code) { return clCreateUserEvent(context()(), code); },
                          "clCreateUserEvent", where);
  auto& fixture = *detail::Record::of(this).fixture;
  const std::lock_guard lock(fixture.mutex);
  fixture.user_events.push_back(event);
  return event;
}

}  // namespace ocltst
