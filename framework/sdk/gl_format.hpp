// The formats of OpenCL 3.0, "Image Formats for OpenGL Texture and Renderbuffer Sharing".
#pragma once

#include <CL/cl_gl.h>
#include <GL/gl.h>

#include <string>
#include <string_view>
#include <vector>

namespace ocltst {

struct GlFormat {
  enum class Kind { kUnorm, kSnorm, kFloat, kSigned, kUnsigned };

  // Throws std::invalid_argument for a label that is in neither list.
  static const GlFormat& named(std::string_view label);
  // The colour formats.
  static const std::vector<GlFormat>& all();
  // Those of cl_khr_gl_depth_images. Depth is channel 0; beside 24 bits of it, the stencil is the low byte.
  static const std::vector<GlFormat>& depths();

  bool has_stencil() const { return layout == GL_DEPTH_STENCIL; }
  bool has_depth() const { return layout == GL_DEPTH_COMPONENT || has_stencil(); }
  size_t texel_size() const { return channels * channel_size; }
  // What a kernel reads a channel as: "float", "int" or "uint".
  std::string kernel_type() const {
    return kind == Kind::kSigned ? "int" : kind == Kind::kUnsigned ? "uint" : "float";
  }
  bool operator==(const GlFormat& other) const { return label == other.label; }

  std::string label;  // The GL name in lower case, such as rgba32ui or rg16_snorm.
  GLenum internal_format;
  GLenum layout;  // With `type`, the pixel transfer that changes no bit.
  GLenum type;
  cl_image_format cl;  // GL_RGBA8 may also map to CL_BGRA.
  Kind kind;
  size_t channels;
  size_t channel_size;
};

}  // namespace ocltst
