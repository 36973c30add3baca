#include "new_memory.hpp"

#include <ocltst/api/wrapper.hpp>
#include <ocltst/common/queries.hpp>

#include "host_bytes.hpp"

namespace ocltst::capture {
namespace {

using api::Part;

constexpr std::array<size_t, 3> image_origin{};
constexpr cl_uint4 zero_pattern{};

cl_command_queue own_queue(cl_context context) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  const auto devices = common::devices_of(context, driver);
  return devices.empty() ? nullptr : driver.clCreateCommandQueue(context, devices[0], 0, nullptr);
}

// OpenCL 1.1 has no fills, but neither has it objects that the host may not write.
void clear_object(const CapturedCall& captured, cl_command_queue queue) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  auto* const object = reinterpret_cast<cl_mem>(captured.call.result);
  const bool must_fill =
      (captured.call.argument(Part::flags) & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)) != 0;
  const api::HostRows rows = api::host_rows(captured.call, driver);
  const Zeros zeros(must_fill ? 0 : rows.span());
  if (!zeros.data()) return;
  if (captured.call.argument(Part::format) == 0) {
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

// An extension's allocation need not be one that the core's fill takes.
void clear_allocation(const api::Call& call, cl_command_queue queue) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  std::vector<decltype(driver.clEnqueueSVMMemFill)> fills;
  if (storage_made_by(call.function) == Storage::usm) {
    cl_device_id device = nullptr;
    driver.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
    for (const char* name : {"clEnqueueMemFillINTEL", "clEnqueueSVMMemFillARM"})
      fills.push_back(
          reinterpret_cast<decltype(fills)::value_type>(common::extension_function(device, name, driver)));
  } else {
    fills.push_back(driver.clEnqueueSVMMemFill);
  }
  for (const auto fill : fills) {
    if (fill && fill(queue, reinterpret_cast<void*>(call.result), &zero_pattern, 1, call.argument(Part::size),
                     0, nullptr, nullptr) == CL_SUCCESS)
      break;
  }
  driver.clFinish(queue);
}

}  // namespace

void clear_new_memory(const CapturedCall& captured) {
  const api::Call& call = captured.call;
  const bool is_object = call.function.result.type == api::Type::mem;
  const auto* image = call.pointer<const cl_image_desc>(Part::description);
  if (call.result == 0 || call.argument(Part::host) != 0 || (image && image->buffer)) return;
  // An extension's properties may name memory that has contents.
  const auto* properties = call.pointer<const api::Word>(Part::properties);
  if ((is_object && properties && *properties != 0) || call.function.parameters[0].type != api::Type::context)
    return;
  cl_command_queue queue = own_queue(call.pointer<_cl_context>(0));
  if (!queue) return;
  is_object ? clear_object(captured, queue) : clear_allocation(call, queue);
  api::Wrapper::own().clReleaseCommandQueue(queue);
}

}  // namespace ocltst::capture
