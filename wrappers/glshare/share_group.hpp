// How a program names its GL context, and how glshare joins that context's share group.
#pragma once

#include <CL/cl_gl.h>

#include <memory>
#include <vector>

#include "refusal.hpp"

namespace ocltst::glshare {

struct ShareGroup {
  void* context = nullptr;  // Null if the program named none.
  void* egl_display = nullptr;
  void* glx_display = nullptr;
};

struct ContextProperties {
  // Throws Refusal for a combination that the specification forbids.
  explicit ContextProperties(const cl_context_properties* list);

  ShareGroup group;
  cl_platform_id platform = nullptr;
  bool has_unknown = false;
  // Each ends with 0, or is empty for a null list.
  std::vector<cl_context_properties> as_given;
  std::vector<cl_context_properties> for_driver;
};

// A GL context of our own, current on the thread that made it until that thread destroys it.
class Membership {
 public:
  virtual ~Membership() = default;
};

// These throw Refusal if `group` is not a context that can be shared with.
std::unique_ptr<Membership> join_over_egl(const ShareGroup& group);
std::unique_ptr<Membership> join_over_glx(const ShareGroup& group);

}  // namespace ocltst::glshare
