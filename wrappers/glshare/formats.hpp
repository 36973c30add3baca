#pragma once

#include <CL/cl_gl.h>
#include <GL/gl.h>

#include <optional>

namespace ocltst::glshare {

// The CL format for a GL internal format, and the GL pixel transfer that has the same bytes.
struct Format {
  cl_image_format cl;
  GLenum layout;
  GLenum type;
  size_t texel_size;
  bool is_integer;
  // For depth with stencil, which no driver makes on request: the program sees this, and `cl` holds the
  // depth.
  std::optional<cl_image_format> shown{};
};

std::optional<Format> find_format(GLint internal_format);

}  // namespace ocltst::glshare
