#include "host_rows.hpp"

#include <bit>

namespace ocltst::api {
namespace {

constexpr size_t largest_pixel = 16;

// The first of these arguments that the function has, or 0.
template <typename Value = Word>
Value named_argument(const Call& call, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto position = call.function.position_of(name))
      return std::bit_cast<Value>(call.arguments[*position]);
  }
  return {};
}

// A pitch of 0 means that there is no padding.
HostRows rows_of_region(const size_t* region, size_t element_size, size_t row_pitch, size_t slice_pitch) {
  HostRows rows{region[0] * element_size, region[1], region[2]};
  rows.row_pitch = row_pitch != 0 ? row_pitch : rows.width;
  rows.slice_pitch = slice_pitch != 0 ? slice_pitch : rows.row_pitch * rows.height;
  return rows;
}

HostRows rows_of_pixels(cl_mem image, const size_t* region, size_t row_pitch, size_t slice_pitch,
                        const cl_icd_dispatch& driver) {
  size_t element_size = largest_pixel;
  cl_mem_object_type type = 0;
  if (image) {
    driver.clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof element_size, &element_size, nullptr);
    driver.clGetMemObjectInfo(image, CL_MEM_TYPE, sizeof type, &type, nullptr);
  }
  // The second coordinate of such an array counts slices.
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice_pitch != 0) row_pitch = slice_pitch;
  return rows_of_region(region, element_size, row_pitch, slice_pitch);
}

HostRows rows_of_new_image(const Call& call, const cl_icd_dispatch& driver) {
  const auto value = [&](std::string_view name) { return named_argument(call, {name}); };
  cl_image_desc image{value("image_depth") != 0 ? cl_uint{CL_MEM_OBJECT_IMAGE3D} : CL_MEM_OBJECT_IMAGE2D,
                      value("image_width"),
                      value("image_height"),
                      value("image_depth"),
                      0,
                      value("image_row_pitch"),
                      value("image_slice_pitch")};
  if (const auto* given = named_argument<const cl_image_desc*>(call, {"image_desc"})) image = *given;
  return rows_of_pixels(reinterpret_cast<cl_mem>(call.result), region_of(image).data(), image.image_row_pitch,
                        image.image_slice_pitch, driver);
}

size_t size_of_colour(cl_mem image, const cl_icd_dispatch& driver) {
  cl_image_format format{};
  if (image) driver.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, nullptr);
  return format.image_channel_order == CL_DEPTH ? sizeof(cl_float) : sizeof(cl_float4);
}

}  // namespace

std::array<size_t, 3> region_of(const cl_image_desc& image) {
  switch (image.image_type) {
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {image.image_width, image.image_array_size, 1};
    case CL_MEM_OBJECT_IMAGE2D:
      return {image.image_width, image.image_height, 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {image.image_width, image.image_height, image.image_array_size};
    case CL_MEM_OBJECT_IMAGE3D:
      return {image.image_width, image.image_height, image.image_depth};
    default:
      return {image.image_width, 1, 1};
  }
}

HostRows host_rows(const Call& call, const cl_icd_dispatch& driver) {
  const Function& function = call.function;
  for (const Parameter& parameter : function.parameters) {
    if (parameter.type == Type::host && parameter.length) return {call.arguments[*parameter.length]};
  }
  if (function.position_of("image_format")) return rows_of_new_image(call, driver);
  auto* const image = named_argument<cl_mem>(call, {"image"});
  if (function.position_of("fill_color")) return {size_of_colour(image, driver)};
  const auto* region = named_argument<const size_t*>(call, {"region"});
  if (!region) return {named_argument(call, {"size"})};

  if (function.result.type == Type::mapped) {
    const auto pitch = [&](std::string_view name) {
      const auto* given = named_argument<const size_t*>(call, {name});
      return given ? *given : 0;
    };
    return rows_of_pixels(image, region, pitch("image_row_pitch"), pitch("image_slice_pitch"), driver);
  }
  const Word row_pitch = named_argument(call, {"host_row_pitch", "row_pitch", "input_row_pitch"});
  const Word slice_pitch = named_argument(call, {"host_slice_pitch", "slice_pitch", "input_slice_pitch"});
  if (function.position_of("image")) return rows_of_pixels(image, region, row_pitch, slice_pitch, driver);
  HostRows rows = rows_of_region(region, 1, row_pitch, slice_pitch);
  if (const auto* origin = named_argument<const size_t*>(call, {"host_origin"}))
    rows.offset = origin[0] + origin[1] * rows.row_pitch + origin[2] * rows.slice_pitch;
  return rows;
}

}  // namespace ocltst::api
