#include "host_rows.hpp"

namespace ocltst::api {
namespace {

constexpr size_t largest_pixel = 16;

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
  cl_image_desc image{
      call.argument(Part::depth) != 0 ? cl_uint{CL_MEM_OBJECT_IMAGE3D} : CL_MEM_OBJECT_IMAGE2D,
      call.argument(Part::width),
      call.argument(Part::height),
      call.argument(Part::depth),
      0,
      call.argument(Part::row_pitch),
      call.argument(Part::slice_pitch)};
  if (const auto* given = call.pointer<const cl_image_desc>(Part::description)) image = *given;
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

HostRows rows_of_access(const Call& call, const Access& access, const cl_icd_dispatch& driver) {
  const auto& parameters = call.function.parameters;
  if (!access.size) return {};
  if (!parameters[*access.size].is_array()) return {call.arguments[*access.size]};
  const auto* region = call.pointer<const size_t>(*access.size);
  if (!region) return {};
  const auto pitch = [&](std::optional<size_t> position) -> size_t {
    if (!position || call.arguments[*position] == 0) return 0;
    return parameters[*position].out ? *call.pointer<size_t>(*position) : call.arguments[*position];
  };
  if (access.image) {
    return rows_of_pixels(call.pointer<_cl_mem>(*access.image), region, pitch(access.row_pitch),
                          pitch(access.slice_pitch), driver);
  }
  HostRows rows = rows_of_region(region, 1, pitch(access.row_pitch), pitch(access.slice_pitch));
  const bool has_origin = access.at && parameters[*access.at].is_array();
  if (const auto* origin = has_origin ? call.pointer<const size_t>(*access.at) : nullptr)
    rows.offset = origin[0] + origin[1] * rows.row_pitch + origin[2] * rows.slice_pitch;
  return rows;
}

HostRows host_rows(const Call& call, const cl_icd_dispatch& driver) {
  const Function& function = call.function;
  const auto& accesses = function.effects.accesses;
  if (function.does(Effect::maps))
    return accesses.empty() ? HostRows() : rows_of_access(call, accesses[0], driver);
  const auto host = function.position_of(Part::host);
  if (!host) return {};
  if (function.position_of(Part::format)) return rows_of_new_image(call, driver);
  if (host == function.position_of(Part::colour) && accesses[0].image)
    return {size_of_colour(call.pointer<_cl_mem>(*accesses[0].image), driver)};
  const Access& access = *function.access_to(*host);
  return access.size ? rows_of_access(call, access, driver) : HostRows{call.argument(Part::size)};
}

}  // namespace ocltst::api
