// cl_khr_gl_depth_images, over a driver that has cl_khr_depth_images. Functions throw Refusal.
#pragma once

#include "queries.hpp"

namespace ocltst::glshare {

// For a platform or a context, whether each of its devices can.
bool shares_depth(cl_device_id device);
bool shares_depth(cl_platform_id platform);
bool shares_depth(cl_context context);

// What clGetSupportedImageFormats gives besides the driver's formats, in a context that shares with GL.
std::span<const cl_image_format> depth_stencil_formats(cl_context context, cl_mem_flags flags,
                                                       cl_mem_object_type type);

// clGetImageInfo for an image of `format`, whose mirror holds a float for each texel.
void answer_depth_stencil_info(const Query& mirror, cl_image_format format, cl_image_info name,
                               const Answer& answer);

}  // namespace ocltst::glshare
