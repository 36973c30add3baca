// The rules of cl_khr_gl_sharing and cl_khr_gl_event over a driver that knows nothing of them. Functions
// throw Refusal.
#pragma once

#include <atomic>

#include "gates.hpp"
#include "queries.hpp"
#include "registry.hpp"
#include "transfer.hpp"

namespace ocltst::glshare {

struct SharedContext {
  std::vector<cl_context_properties> properties;
  std::shared_ptr<GlThread> thread;  // Null if the properties name no GL context.
};

class Sharing {
 public:
  // `create` is given the properties that the driver can take.
  cl_context create_context(const cl_context_properties* list,
                            const std::function<cl_context(const cl_context_properties*, cl_int*)>& create);
  void answer_devices(const cl_context_properties* list, cl_gl_context_info name, const Answer& answer);

  // `find` runs on the GL thread.
  cl_mem create_mirror(cl_context context, cl_mem_flags flags,
                       const std::function<std::unique_ptr<GlObject>()>& find);
  cl_event create_fence_event(cl_context context, cl_GLsync sync);
  bool is_shared(cl_context context) const;
  bool is_fence(cl_event event) const;
  GlIdentity identity_of(cl_mem memory) const;

  // `command` is CL_COMMAND_ACQUIRE_GL_OBJECTS or CL_COMMAND_RELEASE_GL_OBJECTS.
  void enqueue(cl_command_type command, cl_command_queue queue, std::span<const cl_mem> memory,
               std::span<const cl_event> wait_list, cl_event* event);

  Registry<SharedContext> contexts;
  Registry<SharedObject> objects;
  Registry<cl_command_type> events;
  Gates gates;
  std::atomic<bool> has_noted_emulation = false;  // In this sub-test.

 private:
  void note_emulation();
  void hold_back_gl(const Transfer& release, cl_event released);
  void refuse_second_copies(const Transfer& acquire) const;
  cl_event acquire(const Transfer& transfer);
  std::shared_ptr<const SharedObject> object_of(cl_mem memory) const;
};

}  // namespace ocltst::glshare
