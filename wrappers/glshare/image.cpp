#include "image.hpp"

#include "depth.hpp"
#include "refusal.hpp"

namespace ocltst::glshare {
namespace {

constexpr std::array<size_t, 3> image_origin{};

}  // namespace

cl_mem GlImage::create_mirror(const cl_icd_dispatch& driver, cl_context context, cl_mem_flags flags) const {
  refuse_unless(format_.cl.image_channel_order != CL_DEPTH || shares_depth(context),
                CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  refuse_unless(!format_.shown || flags == CL_MEM_READ_ONLY, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  cl_image_desc shape{.image_type = type_, .image_width = region_[0]};
  cl_int error = CL_SUCCESS;
  switch (type_) {
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      shape.buffer = driver.clCreateBuffer(context, flags, size(), nullptr, &error);
      refuse_on_error(error);
      break;
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      shape.image_array_size = region_[1];
      break;
    case CL_MEM_OBJECT_IMAGE2D:
      shape.image_height = region_[1];
      break;
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      shape.image_height = region_[1];
      shape.image_array_size = region_[2];
      break;
    case CL_MEM_OBJECT_IMAGE3D:
      shape.image_height = region_[1];
      shape.image_depth = region_[2];
      break;
    default:
      break;
  }
  cl_mem image = driver.clCreateImage(context, flags, &format_.cl, &shape, nullptr, &error);
  if (shape.buffer != nullptr) driver.clReleaseMemObject(shape.buffer);  // The image keeps it.
  refuse_unless(error != CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  refuse_on_error(error);
  return image;
}

cl_int GlImage::read_cl(const cl_icd_dispatch& driver, const Command& command, std::byte* bytes) const {
  return driver.clEnqueueReadImage(command.queue, command.mirror, CL_FALSE, image_origin.data(),
                                   region_.data(), 0, 0, bytes, 1, &command.after, command.done);
}

cl_int GlImage::write_cl(const cl_icd_dispatch& driver, const Command& command,
                         const std::byte* bytes) const {
  return driver.clEnqueueWriteImage(command.queue, command.mirror, CL_FALSE, image_origin.data(),
                                    region_.data(), 0, 0, bytes, 1, &command.after, command.done);
}

}  // namespace ocltst::glshare
