#include "extents.hpp"

#include <ocltst/common/queries.hpp>

namespace ocltst::capture {
namespace {

constexpr std::array<size_t, 3> first_pixel{};

class ExtentCopier {
 public:
  ExtentCopier(const Extent& extent, size_t size, cl_command_queue queue, const cl_icd_dispatch& driver)
      : extent_(extent), size_(size), queue_(queue), driver_(driver) {}

  bool copy(void* host, bool to_host) const {
    if (extent_.storage != Storage::object) return copy_allocation(host, to_host) == CL_SUCCESS;
    cl_mem_flags flags = 0;
    driver_.clGetMemObjectInfo(object(), CL_MEM_FLAGS, sizeof flags, &flags, nullptr);
    if ((flags & (CL_MEM_HOST_NO_ACCESS | (to_host ? CL_MEM_HOST_WRITE_ONLY : CL_MEM_HOST_READ_ONLY))) != 0)
      return copy_by_way_of_buffer(host, to_host);
    if (!extent_.shape.is_image()) return copy_buffer(object(), extent_.offset, host, to_host);
    return (to_host
                ? driver_.clEnqueueReadImage(queue_, object(), CL_TRUE, first_pixel.data(), region().data(),
                                             0, 0, host, 0, nullptr, nullptr)
                : driver_.clEnqueueWriteImage(queue_, object(), CL_TRUE, first_pixel.data(), region().data(),
                                              0, 0, host, 0, nullptr, nullptr)) == CL_SUCCESS &&
           is_done(to_host);
  }

 private:
  cl_mem object() const { return reinterpret_cast<cl_mem>(extent_.object); }
  std::array<size_t, 3> region() const { return api::region_of(extent_.shape.description()); }
  // A blocking write may return before the device has the data.
  bool is_done(bool to_host) const { return to_host || driver_.clFinish(queue_) == CL_SUCCESS; }

  bool copy_buffer(cl_mem buffer, size_t offset, void* host, bool to_host) const {
    return (to_host ? driver_.clEnqueueReadBuffer(queue_, buffer, CL_TRUE, offset, size_, host, 0, nullptr,
                                                  nullptr)
                    : driver_.clEnqueueWriteBuffer(queue_, buffer, CL_TRUE, offset, size_, host, 0, nullptr,
                                                   nullptr)) == CL_SUCCESS &&
           is_done(to_host);
  }

  cl_int copy_allocation(void* host, bool to_host) const {
    auto copier = driver_.clEnqueueSVMMemcpy;
    if (extent_.storage == Storage::usm) {
      cl_device_id device = nullptr;
      driver_.clGetCommandQueueInfo(queue_, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
      copier = reinterpret_cast<decltype(copier)>(
          common::extension_function(device, "clEnqueueMemcpyINTEL", driver_));
    }
    auto* const memory = reinterpret_cast<void*>(extent_.object + extent_.offset);
    return copier ? copier(queue_, CL_TRUE, to_host ? host : memory, to_host ? memory : host, size_, 0,
                           nullptr, nullptr)
                  : CL_INVALID_OPERATION;
  }

  bool copy_on_device(cl_mem buffer, bool to_buffer) const {
    cl_int status = CL_SUCCESS;
    if (!extent_.shape.is_image()) {
      status = driver_.clEnqueueCopyBuffer(queue_, to_buffer ? object() : buffer,
                                           to_buffer ? buffer : object(), to_buffer ? extent_.offset : 0,
                                           to_buffer ? 0 : extent_.offset, size_, 0, nullptr, nullptr);
    } else if (to_buffer) {
      status = driver_.clEnqueueCopyImageToBuffer(queue_, object(), buffer, first_pixel.data(),
                                                  region().data(), 0, 0, nullptr, nullptr);
    } else {
      status = driver_.clEnqueueCopyBufferToImage(queue_, buffer, object(), 0, first_pixel.data(),
                                                  region().data(), 0, nullptr, nullptr);
    }
    return status == CL_SUCCESS && driver_.clFinish(queue_) == CL_SUCCESS;
  }

  bool copy_by_way_of_buffer(void* host, bool to_host) const {
    cl_context context = nullptr;
    driver_.clGetCommandQueueInfo(queue_, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, nullptr);
    cl_mem buffer = driver_.clCreateBuffer(context, 0, size_, nullptr, nullptr);
    if (!buffer) return false;
    const bool has_copied = to_host ? copy_on_device(buffer, true) && copy_buffer(buffer, 0, host, true)
                                    : copy_buffer(buffer, 0, host, false) && copy_on_device(buffer, false);
    driver_.clReleaseMemObject(buffer);
    return has_copied;
  }

  const Extent& extent_;
  size_t size_;
  cl_command_queue queue_;
  const cl_icd_dispatch& driver_;
};

}  // namespace

std::optional<Shape> shape_of(cl_mem object, const cl_icd_dispatch& driver) {
  cl_mem_object_type type = 0;
  if (!object || driver.clGetMemObjectInfo(object, CL_MEM_TYPE, sizeof type, &type, nullptr) != CL_SUCCESS ||
      type == CL_MEM_OBJECT_PIPE)
    return std::nullopt;
  Shape shape{.type = type};
  if (!shape.is_image()) {
    driver.clGetMemObjectInfo(object, CL_MEM_SIZE, sizeof shape.size, &shape.size, nullptr);
    return shape;
  }
  const auto ask = [&](cl_image_info name, auto& answer) {
    driver.clGetImageInfo(object, name, sizeof answer, &answer, nullptr);
  };
  cl_image_format format{};
  ask(CL_IMAGE_FORMAT, format);
  shape.channel_order = format.image_channel_order;
  shape.channel_type = format.image_channel_data_type;
  ask(CL_IMAGE_WIDTH, shape.width);
  ask(CL_IMAGE_HEIGHT, shape.height);
  ask(CL_IMAGE_DEPTH, shape.depth);
  ask(CL_IMAGE_ARRAY_SIZE, shape.array_size);
  ask(CL_IMAGE_ELEMENT_SIZE, shape.size);
  for (const size_t extent : api::region_of(shape.description())) shape.size *= extent;
  return shape;
}

bool read_extent(const Extent& extent, std::span<char> bytes, cl_command_queue queue,
                 const cl_icd_dispatch& driver) {
  return ExtentCopier(extent, bytes.size(), queue, driver).copy(bytes.data(), true);
}

bool write_extent(const Extent& extent, std::string_view bytes, cl_command_queue queue,
                  const cl_icd_dispatch& driver) {
  return ExtentCopier(extent, bytes.size(), queue, driver).copy(const_cast<char*>(bytes.data()), false);
}

}  // namespace ocltst::capture
