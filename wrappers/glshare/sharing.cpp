#include "sharing.hpp"

#include <GL/gl.h>

#include <algorithm>
#include <string>

#include <ocltst/api/wrapper.hpp>

namespace ocltst::glshare {
namespace {

// Not the table for a wrapper's own calls: the objects made here pass to the program, so whatever lies below
// must have seen them made.
const cl_icd_dispatch& below() { return api::Wrapper::next(); }

bool is_shareable_target(cl_GLenum target) {
  constexpr cl_GLenum targets[] = {GL_TEXTURE_1D,       GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BUFFER,
                                   GL_TEXTURE_2D,       GL_TEXTURE_2D_ARRAY, GL_TEXTURE_3D,
                                   GL_TEXTURE_RECTANGLE};
  return std::ranges::count(targets, target) > 0 ||
         (target >= GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= GL_TEXTURE_CUBE_MAP_NEGATIVE_Z);
}

}  // namespace

void Sharing::note_emulation() {
  if (!has_noted_emulation.exchange(true)) api::Wrapper::note(api::NoteKind::emulated, "cl_khr_gl_sharing");
}

void Sharing::refuse_kind(const char* kind) {
  note_emulation();
  api::Wrapper::note(api::NoteKind::warning, std::string("cannot share ") + kind);
  throw Refusal{CL_INVALID_OPERATION};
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

cl_mem Sharing::create_from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                    cl_GLuint name) {
  return create_mirror(context, flags, [&] {
    refuse_unless(is_shareable_target(target), CL_INVALID_VALUE);
    if (target != GL_TEXTURE_2D) refuse_kind("a texture that is not GL_TEXTURE_2D");
    return find_texture_2d(name, level);
  });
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
  // The objects vouch for a context that the program has released but its queue keeps alive.
  for (cl_mem handle : memory) {
    refuse_unless(objects.find(handle) || is_shared(transfer.context), CL_INVALID_CONTEXT);
    const auto& object = transfer.objects.emplace_back(*object_of(handle));
    refuse_unless(object.context == transfer.context, CL_INVALID_CONTEXT);
  }

  const auto enqueue_commands = command == CL_COMMAND_ACQUIRE_GL_OBJECTS ? enqueue_acquire : enqueue_release;
  cl_event last = enqueue_commands(below(), transfer);
  if (event == nullptr) {
    below().clReleaseEvent(last);
    return;
  }
  events.add(last, command);
  *event = last;
}

}  // namespace ocltst::glshare
