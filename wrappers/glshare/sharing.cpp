#include "sharing.hpp"

#include <GL/gl.h>

#include <algorithm>

#include <ocltst/api/wrapper.hpp>

namespace ocltst::glshare {
namespace {

// Not the table for a wrapper's own calls: the objects made here pass to the program, so whatever lies below
// must have seen them made.
const cl_icd_dispatch& below() { return api::Wrapper::next(); }

}  // namespace

void Sharing::note_emulation() {
  if (!has_noted_emulation.exchange(true)) api::Wrapper::note(api::NoteKind::emulated, "cl_khr_gl_sharing");
}

cl_context Sharing::create_context(
    const cl_context_properties* list,
    const std::function<cl_context(const cl_context_properties*, cl_int*)>& create) {
  const ContextProperties properties(list);
  std::shared_ptr<GlThread> thread;
  if (properties.group.context != nullptr) {
    note_emulation();
    thread = std::make_shared<GlThread>(properties.group);
  }

  const bool is_changed = properties.for_driver != properties.as_given;
  const cl_context_properties* const rest =
      properties.for_driver.size() > 1 ? properties.for_driver.data() : nullptr;
  cl_int error = CL_SUCCESS;
  cl_context context = create(is_changed ? rest : list, &error);
  refuse_on_error(error);
  if (is_changed) contexts.add(context, {properties.as_given, thread});
  return context;
}

void Sharing::answer_devices(const cl_context_properties* list, cl_gl_context_info name,
                             const Answer& answer) {
  note_emulation();
  refuse_unless(name == CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR || name == CL_DEVICES_FOR_GL_CONTEXT_KHR,
                CL_INVALID_VALUE);
  const ContextProperties properties(list);
  refuse_unless(!properties.has_unknown, CL_INVALID_VALUE);
  refuse_unless(properties.group.context != nullptr, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
  const GlThread proof_that_it_can_be_joined(properties.group);

  // Copying works with any device.
  cl_uint count = 0;
  const cl_int error = below().clGetDeviceIDs(properties.platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  refuse_unless(error == CL_SUCCESS || error == CL_DEVICE_NOT_FOUND, error);
  std::vector<cl_device_id> devices(name == CL_DEVICES_FOR_GL_CONTEXT_KHR ? count : std::min(count, 1U));
  if (!devices.empty()) {
    refuse_on_error(below().clGetDeviceIDs(properties.platform, CL_DEVICE_TYPE_ALL, devices.size(),
                                           devices.data(), nullptr));
  }
  answer.give(devices);
}

cl_mem Sharing::create_mirror(cl_context context, cl_mem_flags flags,
                              const std::function<std::unique_ptr<GlObject>()>& find) {
  note_emulation();
  refuse_unless(is_shared(context), CL_INVALID_CONTEXT);
  refuse_unless(
      flags == 0 || flags == CL_MEM_READ_ONLY || flags == CL_MEM_WRITE_ONLY || flags == CL_MEM_READ_WRITE,
      CL_INVALID_VALUE);

  // A program need not flush before it shares, but another context sees only what was. With no current
  // context this does nothing.
  glFinish();
  SharedObject object{.context = context, .thread = contexts.find(context)->thread};
  object.thread->run([&] { object.gl = find(); });
  object.mirror = object.gl->create_mirror(below(), context, flags);
  objects.add(object.mirror, object);
  return object.mirror;
}

// A user event, which the GL thread completes once its own context has passed the fence.
cl_event Sharing::create_fence_event(cl_context context, cl_GLsync sync) {
  note_emulation();
  refuse_unless(is_shared(context), CL_INVALID_CONTEXT);
  const auto thread = contexts.find(context)->thread;
  glFlush();
  // Before this call returns, since the program may then delete the sync object.
  thread->run([&] {
    refuse_unless(glIsSync(sync), CL_INVALID_GL_OBJECT);
    glWaitSync(sync, 0, GL_TIMEOUT_IGNORED);
  });

  cl_int error = CL_SUCCESS;
  cl_event event = below().clCreateUserEvent(context, &error);
  refuse_on_error(error);
  events.add(event, CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR);
  below().clRetainEvent(event);
  thread->post([event] {
    glFinish();
    below().clSetUserEventStatus(event, CL_COMPLETE);
    below().clReleaseEvent(event);
  });
  return event;
}

bool Sharing::is_fence(cl_event event) const {
  const auto command = events.find(event);
  return command && *command == CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR;
}

void Sharing::hold_back_gl(const Transfer& release, cl_event released) {
  if (release.objects.empty() || release.objects.front().thread->is_calling_thread()) return;
  const bool has_gl_context = glGetString(GL_VERSION) != nullptr;
  if (has_gl_context) gates.await(release.queue, release.wait_list, released);
}

// Two mirrors of the same GL data would miss each other's writes, and the later release would undo the other.
void Sharing::refuse_second_copies(const Transfer& acquire) const {
  for (const auto& other :
       objects.find_all([](const SharedObject& one) { return one.is_acquired->load(); })) {
    for (const SharedObject& object : acquire.objects) {
      if (object.mirror == other->mirror || !object.gl->storage().overlaps(other->gl->storage())) continue;
      refuse_unless(!object.thread->shares_with(*other->thread), CL_INVALID_OPERATION);
    }
  }
}

cl_event Sharing::acquire(const Transfer& transfer) {
  // Marked before the search, so that of two threads at least one finds the other's.
  std::vector<const SharedObject*> marked;
  for (const SharedObject& object : transfer.objects) {
    if (!object.is_acquired->exchange(true)) marked.push_back(&object);
  }
  try {
    refuse_second_copies(transfer);
    glFinish();  // cl_khr_gl_event orders the thread's earlier GL commands before an acquire.
    return enqueue_acquire(below(), transfer);
  } catch (...) {
    for (const SharedObject* object : marked) *object->is_acquired = false;
    throw;
  }
}

bool Sharing::is_shared(cl_context context) const {
  const auto found = contexts.find(context);
  return found && found->thread;
}

std::shared_ptr<const SharedObject> Sharing::object_of(cl_mem memory) const {
  if (auto found = objects.find(memory)) return found;
  cl_mem_object_type type = 0;
  const bool is_memory = memory != nullptr && below().clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type,
                                                                         &type, nullptr) == CL_SUCCESS;
  throw Refusal{is_memory ? CL_INVALID_GL_OBJECT : CL_INVALID_MEM_OBJECT};
}

GlIdentity Sharing::identity_of(cl_mem memory) const { return object_of(memory)->gl->identity; }

void Sharing::enqueue(cl_command_type command, cl_command_queue queue, std::span<const cl_mem> memory,
                      std::span<const cl_event> wait_list, cl_event* event) {
  note_emulation();
  refuse_unless(queue != nullptr, CL_INVALID_COMMAND_QUEUE);
  Transfer transfer{.queue = queue, .wait_list = wait_list};
  refuse_on_error(below().clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof transfer.context,
                                                &transfer.context, nullptr));
  refuse_unless(std::ranges::count(wait_list, nullptr) == 0, CL_INVALID_EVENT_WAIT_LIST);
  // The objects vouch for a context that the program has released but its queue keeps alive.
  for (cl_mem handle : memory) {
    refuse_unless(objects.find(handle) || is_shared(transfer.context), CL_INVALID_CONTEXT);
    const auto& object = transfer.objects.emplace_back(*object_of(handle));
    refuse_unless(object.context == transfer.context, CL_INVALID_CONTEXT);
  }

  cl_event last = nullptr;
  if (command == CL_COMMAND_ACQUIRE_GL_OBJECTS) {
    last = acquire(transfer);
  } else {
    refuse_unless(std::ranges::none_of(wait_list, [&](cl_event one) { return is_fence(one); }),
                  CL_INVALID_EVENT);
    last = enqueue_release(below(), transfer);
    for (const SharedObject& object : transfer.objects) *object.is_acquired = false;
    hold_back_gl(transfer, last);
  }
  if (event == nullptr) {
    below().clReleaseEvent(last);
    return;
  }
  events.add(last, command);
  *event = last;
}

}  // namespace ocltst::glshare
