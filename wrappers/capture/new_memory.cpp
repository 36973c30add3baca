#include "new_memory.hpp"

#include <ocltst/api/wrapper.hpp>

#include "host_bytes.hpp"

namespace ocltst::capture {
namespace {

constexpr std::array<size_t, 3> image_origin{};
constexpr cl_uint4 zero_pattern{};

cl_command_queue own_queue(cl_context context) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  size_t size = 0;
  driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, nullptr, &size);
  std::vector<cl_device_id> devices(size / sizeof(cl_device_id));
  if (devices.empty()) return nullptr;
  driver.clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices.data(), nullptr);
  return driver.clCreateCommandQueue(context, devices[0], 0, nullptr);
}

// OpenCL 1.1 has no fills, but neither has it objects that the host may not write.
void clear_object(const CapturedCall& captured, cl_command_queue queue) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  auto* const object = reinterpret_cast<cl_mem>(captured.call.result);
  const bool must_fill = (captured.argument("flags") & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)) != 0;
  const api::HostRows rows = api::host_rows(captured.call, driver);
  const Zeros zeros(must_fill ? 0 : rows.span());
  if (!zeros.data()) return;
  if (captured.argument("image_format") == 0) {
    must_fill
        ? driver.clEnqueueFillBuffer(queue, object, &zero_pattern, 1, 0, rows.width, 0, nullptr, nullptr)
        : driver.clEnqueueWriteBuffer(queue, object, CL_TRUE, 0, rows.width, zeros.data(), 0, nullptr,
                                      nullptr);
  } else {
    size_t width = 0;
    driver.clGetImageInfo(object, CL_IMAGE_WIDTH, sizeof width, &width, nullptr);
    const std::array<size_t, 3> region{width, rows.height, rows.depth};
    must_fill ? driver.clEnqueueFillImage(queue, object, &zero_pattern, image_origin.data(), region.data(), 0,
                                          nullptr, nullptr)
              : driver.clEnqueueWriteImage(queue, object, CL_TRUE, image_origin.data(), region.data(), 0, 0,
                                           zeros.data(), 0, nullptr, nullptr);
  }
  driver.clFinish(queue);
}

}  // namespace

void clear_new_memory(const CapturedCall& captured) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  const auto* image = reinterpret_cast<const cl_image_desc*>(captured.argument("image_desc"));
  if (captured.call.result == 0 || captured.argument("host_ptr") != 0 || (image && image->buffer)) return;
  // An extension's properties may name memory that has contents.
  if (const auto* properties = reinterpret_cast<const api::Word*>(captured.argument("properties"));
      properties && *properties != 0)
    return;
  cl_command_queue queue = own_queue(reinterpret_cast<cl_context>(captured.argument("context")));
  if (!queue) return;
  if (captured.call.function.result.type == api::Type::svm) {
    driver.clEnqueueSVMMemFill(queue, reinterpret_cast<void*>(captured.call.result), &zero_pattern, 1,
                               captured.argument("size"), 0, nullptr, nullptr);
    driver.clFinish(queue);
  } else {
    clear_object(captured, queue);
  }
  driver.clReleaseCommandQueue(queue);
}

}  // namespace ocltst::capture
