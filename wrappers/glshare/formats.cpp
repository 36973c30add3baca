#include "formats.hpp"

#include <array>
#include <utility>

namespace ocltst::glshare {
namespace {

struct ChannelType {
  std::array<GLint, 3> internal_formats;  // With each of `orders`.
  cl_channel_type cl;
  GLenum gl;
  size_t size;
  bool is_integer;
};

struct ChannelOrder {
  cl_channel_order cl;
  GLenum gl;
  GLenum gl_integer;
  size_t channels;
};

constexpr std::array<ChannelOrder, 3> orders{{
    {CL_R, GL_RED, GL_RED_INTEGER, 1},
    {CL_RG, GL_RG, GL_RG_INTEGER, 2},
    {CL_RGBA, GL_RGBA, GL_RGBA_INTEGER, 4},
}};

// OpenCL 3.0, "Image Formats for OpenGL Texture and Renderbuffer Sharing".
constexpr ChannelType channel_types[] = {
    {{GL_R8, GL_RG8, GL_RGBA8}, CL_UNORM_INT8, GL_UNSIGNED_BYTE, 1, false},
    {{GL_RED, GL_RG, GL_RGBA}, CL_UNORM_INT8, GL_UNSIGNED_BYTE, 1, false},
    {{GL_R16, GL_RG16, GL_RGBA16}, CL_UNORM_INT16, GL_UNSIGNED_SHORT, 2, false},
    {{GL_R8_SNORM, GL_RG8_SNORM, GL_RGBA8_SNORM}, CL_SNORM_INT8, GL_BYTE, 1, false},
    {{GL_R16_SNORM, GL_RG16_SNORM, GL_RGBA16_SNORM}, CL_SNORM_INT16, GL_SHORT, 2, false},
    {{GL_R16F, GL_RG16F, GL_RGBA16F}, CL_HALF_FLOAT, GL_HALF_FLOAT, 2, false},
    {{GL_R32F, GL_RG32F, GL_RGBA32F}, CL_FLOAT, GL_FLOAT, 4, false},
    {{GL_R8I, GL_RG8I, GL_RGBA8I}, CL_SIGNED_INT8, GL_BYTE, 1, true},
    {{GL_R16I, GL_RG16I, GL_RGBA16I}, CL_SIGNED_INT16, GL_SHORT, 2, true},
    {{GL_R32I, GL_RG32I, GL_RGBA32I}, CL_SIGNED_INT32, GL_INT, 4, true},
    {{GL_R8UI, GL_RG8UI, GL_RGBA8UI}, CL_UNSIGNED_INT8, GL_UNSIGNED_BYTE, 1, true},
    {{GL_R16UI, GL_RG16UI, GL_RGBA16UI}, CL_UNSIGNED_INT16, GL_UNSIGNED_SHORT, 2, true},
    {{GL_R32UI, GL_RG32UI, GL_RGBA32UI}, CL_UNSIGNED_INT32, GL_UNSIGNED_INT, 4, true},
};

constexpr Format float_depth(std::optional<cl_image_format> shown) {
  return {{CL_DEPTH, CL_FLOAT}, GL_DEPTH_COMPONENT, GL_FLOAT, 4, false, shown};
}

constexpr std::pair<GLint, Format> other_formats[] = {
    {GL_SRGB8_ALPHA8, {{CL_sRGBA, CL_UNORM_INT8}, GL_RGBA, GL_UNSIGNED_BYTE, 4, false}},
    {GL_DEPTH_COMPONENT16, {{CL_DEPTH, CL_UNORM_INT16}, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2, false}},
    {GL_DEPTH_COMPONENT32F, float_depth(std::nullopt)},
    {GL_DEPTH24_STENCIL8, float_depth(cl_image_format{CL_DEPTH_STENCIL, CL_UNORM_INT24})},
    {GL_DEPTH32F_STENCIL8, float_depth(cl_image_format{CL_DEPTH_STENCIL, CL_FLOAT})},
};

}  // namespace

std::optional<Format> find_format(GLint internal_format) {
  for (const auto& [name, format] : other_formats) {
    if (name == internal_format) return format;
  }
  for (const auto& type : channel_types) {
    for (size_t i = 0; i < orders.size(); ++i) {
      if (type.internal_formats[i] != internal_format) continue;
      return Format{.cl = {orders[i].cl, type.cl},
                    .layout = type.is_integer ? orders[i].gl_integer : orders[i].gl,
                    .type = type.gl,
                    .texel_size = orders[i].channels * type.size,
                    .is_integer = type.is_integer};
    }
  }
  return std::nullopt;
}

}  // namespace ocltst::glshare
