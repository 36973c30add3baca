#include "depth.hpp"

#include <CL/cl_gl.h>

#include <algorithm>

#include <ocltst/api/wrapper.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::glshare {
namespace {

bool all_share_depth(const std::vector<cl_device_id>& devices) {
  return !devices.empty() && std::ranges::all_of(devices, [](cl_device_id one) { return shares_depth(one); });
}

}  // namespace

bool shares_depth(cl_device_id device) {
  const std::string listed = ask_text([=](auto... rest) {
    return api::Wrapper::next().clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, rest...);
  });
  return base::has_word(listed, "cl_khr_depth_images");
}

bool shares_depth(cl_platform_id platform) {
  const auto get_devices = api::Wrapper::next().clGetDeviceIDs;
  cl_uint count = 0;
  if (get_devices(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS || count == 0) return false;
  std::vector<cl_device_id> devices(count);
  refuse_on_error(get_devices(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr));
  return all_share_depth(devices);
}

bool shares_depth(cl_context context) {
  return all_share_depth(ask<cl_device_id>([=](auto... rest) {
    return api::Wrapper::next().clGetContextInfo(context, CL_CONTEXT_DEVICES, rest...);
  }));
}

std::span<const cl_image_format> depth_stencil_formats(cl_context context, cl_mem_flags flags,
                                                       cl_mem_object_type type) {
  static constexpr cl_image_format formats[] = {{CL_DEPTH_STENCIL, CL_UNORM_INT24},
                                                {CL_DEPTH_STENCIL, CL_FLOAT}};
  const bool is_2d = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  if ((flags & CL_MEM_READ_ONLY) == 0 || !is_2d || !shares_depth(context)) return {};
  return formats;
}

void answer_depth_stencil_info(const Query& mirror, cl_image_format format, cl_image_info name,
                               const Answer& answer) {
  if (name == CL_IMAGE_FORMAT) return answer.give(std::vector{format});
  if (name != CL_IMAGE_ELEMENT_SIZE && name != CL_IMAGE_ROW_PITCH && name != CL_IMAGE_SLICE_PITCH)
    return refuse_on_error(mirror(answer.capacity, answer.value, answer.size));
  // Beside a float, the stencil has a word of its own.
  auto bytes = ask<size_t>(mirror);
  for (size_t& count : bytes) count *= format.image_channel_data_type == CL_FLOAT ? 2 : 1;
  answer.give(bytes);
}

}  // namespace ocltst::glshare
