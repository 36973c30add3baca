#pragma once

#include <CL/cl.h>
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
};

std::optional<Format> find_format(GLint internal_format);

}  // namespace ocltst::glshare
