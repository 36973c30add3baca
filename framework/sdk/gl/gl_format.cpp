#include <algorithm>
#include <stdexcept>

#include <ocltst/sdk/gl_format.hpp>

namespace ocltst {
namespace {

std::vector<GlFormat> list_gl_formats() {
  using enum GlFormat::Kind;
  struct Family {
    std::string suffix;
    GlFormat::Kind kind;
    size_t channel_size;
    GLenum type;
    cl_channel_type cl_type;
    GLenum rgba, r, rg;
  };
  const Family families[] = {
      {"8", kUnorm, 1, GL_UNSIGNED_BYTE, CL_UNORM_INT8, GL_RGBA8, GL_R8, GL_RG8},
      {"16", kUnorm, 2, GL_UNSIGNED_SHORT, CL_UNORM_INT16, GL_RGBA16, GL_R16, GL_RG16},
      {"8_snorm", kSnorm, 1, GL_BYTE, CL_SNORM_INT8, GL_RGBA8_SNORM, GL_R8_SNORM, GL_RG8_SNORM},
      {"16_snorm", kSnorm, 2, GL_SHORT, CL_SNORM_INT16, GL_RGBA16_SNORM, GL_R16_SNORM, GL_RG16_SNORM},
      {"16f", kFloat, 2, GL_HALF_FLOAT, CL_HALF_FLOAT, GL_RGBA16F, GL_R16F, GL_RG16F},
      {"32f", kFloat, 4, GL_FLOAT, CL_FLOAT, GL_RGBA32F, GL_R32F, GL_RG32F},
      {"8i", kSigned, 1, GL_BYTE, CL_SIGNED_INT8, GL_RGBA8I, GL_R8I, GL_RG8I},
      {"16i", kSigned, 2, GL_SHORT, CL_SIGNED_INT16, GL_RGBA16I, GL_R16I, GL_RG16I},
      {"32i", kSigned, 4, GL_INT, CL_SIGNED_INT32, GL_RGBA32I, GL_R32I, GL_RG32I},
      {"8ui", kUnsigned, 1, GL_UNSIGNED_BYTE, CL_UNSIGNED_INT8, GL_RGBA8UI, GL_R8UI, GL_RG8UI},
      {"16ui", kUnsigned, 2, GL_UNSIGNED_SHORT, CL_UNSIGNED_INT16, GL_RGBA16UI, GL_R16UI, GL_RG16UI},
      {"32ui", kUnsigned, 4, GL_UNSIGNED_INT, CL_UNSIGNED_INT32, GL_RGBA32UI, GL_R32UI, GL_RG32UI},
  };

  // Sub-test numbers follow this order, so it must not change.
  std::vector<GlFormat> formats;
  for (const auto& family : families) {
    const auto add = [&](const char* prefix, size_t channels, GLenum internal_format, cl_channel_order order,
                         GLenum layout, GLenum integer_layout) {
      const bool is_integer = family.kind == kSigned || family.kind == kUnsigned;
      formats.push_back({prefix + family.suffix,
                         internal_format,
                         is_integer ? integer_layout : layout,
                         family.type,
                         {order, family.cl_type},
                         family.kind,
                         channels,
                         family.channel_size});
    };
    add("rgba", 4, family.rgba, CL_RGBA, GL_RGBA, GL_RGBA_INTEGER);
    add("r", 1, family.r, CL_R, GL_RED, GL_RED_INTEGER);
    add("rg", 2, family.rg, CL_RG, GL_RG, GL_RG_INTEGER);
  }
  formats.push_back(
      {"srgb8_alpha8", GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, {CL_sRGBA, CL_UNORM_INT8}, kUnorm, 4, 1});
  formats.push_back(
      {"rgba_rev", GL_RGBA, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, {CL_RGBA, CL_UNORM_INT8}, kUnorm, 4, 1});
  formats.push_back(
      {"bgra_rev", GL_RGBA, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, {CL_BGRA, CL_UNORM_INT8}, kUnorm, 4, 1});
  return formats;
}

}  // namespace

const std::vector<GlFormat>& GlFormat::all() {
  static const auto formats = list_gl_formats();
  return formats;
}

const std::vector<GlFormat>& GlFormat::depths() {
  using enum Kind;
  static const std::vector<GlFormat> formats{
      {"depth16",
       GL_DEPTH_COMPONENT16,
       GL_DEPTH_COMPONENT,
       GL_UNSIGNED_SHORT,
       {CL_DEPTH, CL_UNORM_INT16},
       kUnorm,
       1,
       2},
      {"depth32f", GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, {CL_DEPTH, CL_FLOAT}, kFloat, 1, 4},
      {"depth24_stencil8",
       GL_DEPTH24_STENCIL8,
       GL_DEPTH_STENCIL,
       GL_UNSIGNED_INT_24_8,
       {CL_DEPTH_STENCIL, CL_UNORM_INT24},
       kUnorm,
       1,
       4},
      {"depth32f_stencil8",
       GL_DEPTH32F_STENCIL8,
       GL_DEPTH_STENCIL,
       GL_FLOAT_32_UNSIGNED_INT_24_8_REV,
       {CL_DEPTH_STENCIL, CL_FLOAT},
       kFloat,
       2,
       4}};
  return formats;
}

const GlFormat& GlFormat::named(std::string_view label) {
  for (const auto* list : {&all(), &depths()}) {
    const auto found = std::ranges::find(*list, label, &GlFormat::label);
    if (found != list->end()) return *found;
  }
  throw std::invalid_argument("no GL format is labelled " + std::string(label));
}

}  // namespace ocltst
