#include "hold.hpp"

namespace ocltst::memcheck {

Hold::Hold(cl_command_queue queue, std::span<const api::Word> awaited, const Launch& launch) {
  constexpr std::string_view what = "holding it back";
  for (const api::Word handle : awaited) {
    require(driver().clRetainEvent(reinterpret_cast<cl_event>(handle)), what);
    events_.emplace_back(reinterpret_cast<cl_event>(handle));
  }
  for (const Region& region : launch.regions) {
    for (const size_t index : region.arguments) {
      const Memory& memory = *launch.arguments[index].memory;
      if (memory.is_pointer()) continue;
      require(driver().clRetainMemObject(reinterpret_cast<cl_mem>(memory.handle)), what);
      objects_.emplace_back(reinterpret_cast<cl_mem>(memory.handle));
    }
  }
  require(driver().clRetainProgram(launch.program), what);
  program_.reset(launch.program);
  cl_event marker = nullptr;
  require(driver().clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker), what);
  events_.emplace_back(marker);
  cl_int status = CL_SUCCESS;
  cl_event gate = driver().clCreateUserEvent(launch.context, &status);
  require(status, what);
  gate_.reset(gate);
  require(driver().clEnqueueBarrierWithWaitList(queue, 1, &gate, nullptr), what);
  driver().clFlush(queue);
}

void Hold::Opener::operator()(cl_event gate) const {
  driver().clSetUserEventStatus(gate, CL_COMPLETE);
  driver().clReleaseEvent(gate);
}

}  // namespace ocltst::memcheck
