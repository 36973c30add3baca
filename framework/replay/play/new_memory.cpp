#include "new_memory.hpp"

#include <ocltst/common/extents/extents.hpp>

namespace ocltst::replay {

void fill_new_object(const Script& script, const Step& step, api::Call& call, char byte,
                     std::string& contents) {
  const auto host = call.function.position_of(Part::host);
  const auto flags = call.function.position_of(Part::flags);
  if (!host || !flags || step.result == none || call.arguments[*host] != 0) return;
  const Variable& object = script.variables[step.result];
  if (object.parent != none) return;
  contents.assign(object.size * (object.image_type != 0 ? sizeof(cl_float4) : 1), byte);
  call.arguments[*host] = reinterpret_cast<api::Word>(contents.data());
  call.arguments[*flags] |= CL_MEM_COPY_HOST_PTR;
}

void fill_new_allocation(const api::Call& call, char byte, cl_device_id device,
                         const cl_icd_dispatch& driver) {
  const api::Function& function = call.function;
  if (function.result.type != api::Type::svm || call.result == 0 ||
      function.parameters[0].type != api::Type::context)
    return;
  // The program's queues may be held back.
  cl_command_queue queue = driver.clCreateCommandQueue(call.pointer<_cl_context>(0), device, 0, nullptr);
  if (!queue) return;
  capture::write_extent({.object = call.result, .storage = capture::storage_made_by(function)},
                        std::string(call.argument(Part::size), byte), queue, driver);
  driver.clReleaseCommandQueue(queue);
}

}  // namespace ocltst::replay
