// Both directions hang on a gate: a user event that the GL thread completes after its half of the copy.
//
//   acquire:  marker ──> GL thread reads GL ──> gate ──> writes to CL ──> marker
//   release:  marker ──> reads from CL ──> GL thread writes GL ──> gate ──> marker
#include "transfer.hpp"

#include <GL/gl.h>

#include <utility>

namespace ocltst::glshare {
namespace {

// The bytes of each object on their way. Shared by everything that still has to touch them.
using Staging = std::shared_ptr<std::vector<std::vector<std::byte>>>;

class Sequence {
 public:
  Sequence(const cl_icd_dispatch& driver, const Transfer& transfer)
      : driver_(driver), transfer_(transfer), staging_(std::make_shared<Staging::element_type>()) {
    for (const auto& object : transfer.objects) staging_->emplace_back(object.gl->size());
  }

  ~Sequence() {
    for (cl_event event : events_) driver_.clReleaseEvent(event);
  }

  cl_event start() {
    if (!transfer_.wait_list.empty() || !is_out_of_order()) return marker(transfer_.wait_list);
    // A marker with no wait list would wait for every earlier command, related or not.
    cl_event nothing = user_event();
    refuse_on_error(driver_.clSetUserEventStatus(nothing, CL_COMPLETE));
    return marker({&nothing, 1});
  }

  // Enqueues `copy`, GlObject::read_cl or write_cl, for each object.
  template <typename Copy>
  cl_event copy_in_cl(cl_event after, Copy copy) {
    std::vector<cl_event> copies;
    for (size_t i = 0; i < transfer_.objects.size(); ++i) {
      const auto& object = transfer_.objects[i];
      cl_event done = nullptr;
      refuse_on_error(
          (*object.gl.*copy)(driver_, {transfer_.queue, object.mirror, after, &done}, (*staging_)[i].data()));
      copies.push_back(events_.emplace_back(done));
      refuse_on_error(on_event(driver_, done, CL_COMPLETE, [keep = staging_](cl_int) {}));
    }
    return marker(copies);
  }

  // Has the GL thread call `copy`, GlObject::read_gl or write_gl, for each object.
  cl_event copy_in_gl(cl_event after, std::function<void(const GlObject&, std::byte*)> copy) {
    cl_event gate = user_event();
    auto job = std::make_shared<GlJob>(GlJob{driver_, transfer_.objects, staging_, std::move(copy), gate});
    refuse_on_error(driver_.clRetainEvent(gate));
    const cl_int error = on_event(driver_, after, CL_COMPLETE, [job](cl_int status) {
      job->objects.front().thread->post([job, status] { job->run(status); });
    });
    if (error != CL_SUCCESS) driver_.clReleaseEvent(gate);
    refuse_on_error(error);
    // Before anything waits for the gate: Oclgrind calls back only once all that it was given has ended.
    refuse_on_error(driver_.clFlush(transfer_.queue));
    // `after` too, so that its failure is passed on by a driver that does not call back for one.
    const cl_event both[] = {after, gate};
    return marker(both);
  }

  cl_event hand_over(cl_event event) {
    std::erase(events_, event);
    return event;
  }

 private:
  struct GlJob {
    void run(cl_int status) {
      try {
        for (size_t i = 0; status == CL_COMPLETE && i < objects.size(); ++i)
          copy(*objects[i].gl, (*staging)[i].data());
      } catch (const Refusal& refusal) {
        status = refusal.code;
      }
      glFinish();
      // Before the program can go on: if it then releases everything, that call must end the GL thread.
      objects.clear();
      driver.clSetUserEventStatus(gate, status);
      driver.clReleaseEvent(gate);
    }

    const cl_icd_dispatch& driver;
    std::vector<SharedObject> objects;
    Staging staging;
    std::function<void(const GlObject&, std::byte*)> copy;
    cl_event gate;
  };

  bool is_out_of_order() const {
    cl_command_queue_properties properties = 0;
    refuse_on_error(driver_.clGetCommandQueueInfo(transfer_.queue, CL_QUEUE_PROPERTIES, sizeof properties,
                                                  &properties, nullptr));
    return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
  }

  cl_event marker(std::span<const cl_event> after) {
    cl_event event = nullptr;
    refuse_on_error(driver_.clEnqueueMarkerWithWaitList(transfer_.queue, after.size(), after.data(), &event));
    return events_.emplace_back(event);
  }

  cl_event user_event() {
    cl_int error = CL_SUCCESS;
    cl_event event = driver_.clCreateUserEvent(transfer_.context, &error);
    refuse_on_error(error);
    return events_.emplace_back(event);
  }

  const cl_icd_dispatch& driver_;
  const Transfer& transfer_;
  Staging staging_;
  std::vector<cl_event> events_;
};

}  // namespace

cl_event enqueue_acquire(const cl_icd_dispatch& driver, const Transfer& transfer) {
  Sequence sequence(driver, transfer);
  cl_event last = sequence.start();
  if (!transfer.objects.empty()) {
    last = sequence.copy_in_gl(last, &GlObject::read_gl);
    last = sequence.copy_in_cl(last, &GlObject::write_cl);
  }
  return sequence.hand_over(last);
}

cl_event enqueue_release(const cl_icd_dispatch& driver, const Transfer& transfer) {
  Sequence sequence(driver, transfer);
  cl_event last = sequence.start();
  if (!transfer.objects.empty()) {
    last = sequence.copy_in_cl(last, &GlObject::read_cl);
    last = sequence.copy_in_gl(last, &GlObject::write_gl);
  }
  return sequence.hand_over(last);
}

cl_int on_event(const cl_icd_dispatch& driver, cl_event event, cl_int status,
                std::function<void(cl_int)> action) {
  using Action = std::function<void(cl_int)>;
  const auto call = [](cl_event, cl_int reached, void* data) {
    (*std::unique_ptr<Action>(static_cast<Action*>(data)))(reached);
  };
  auto* const owned = new Action(std::move(action));
  const cl_int error = driver.clSetEventCallback(event, status, call, owned);
  if (error != CL_SUCCESS) delete owned;
  return error;
}

}  // namespace ocltst::glshare
