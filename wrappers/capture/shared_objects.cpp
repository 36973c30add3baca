#include "shared_objects.hpp"

#include <ocltst/api/value_types.hpp>
#include <ocltst/common/extents/extents.hpp>

namespace ocltst::capture {
namespace {

using api::Part;

bool imports_memory(const api::Call& call) {
  for (const auto* word = call.pointer<const api::Word>(Part::properties); word && *word != 0; ++word) {
    const auto key = static_cast<int64_t>(*word++);
    if (api::is_foreign_handle(key)) return true;
    for (const auto end = api::end_of_values(key); end && *word != *end;) ++word;
  }
  return false;
}

}  // namespace

void attach_shape(const CapturedCall& captured) {
  const api::Function& function = captured.call.function;
  if (function.result.type != api::Type::mem ||
      !(function.does(api::Effect::shares) || imports_memory(captured.call)))
    return;
  if (const auto shape = shape_of(reinterpret_cast<cl_mem>(captured.call.result), api::Wrapper::own()))
    captured.attach(Role::shape, *shape);
}

void read_shared_objects(const CapturedCall& captured, Arrivals& arrivals) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  auto* const queue = reinterpret_cast<cl_command_queue>(captured.queue());
  const auto* objects = captured.call.pointer<const cl_mem>(Part::objects);
  if (!queue || !objects) return;
  // The barriers keep the reads in their place in a queue that is out of order.
  if (driver.clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr) != CL_SUCCESS) return;
  const auto wait_count = static_cast<cl_uint>(captured.words(Part::wait_list).size());
  const auto* wait_list = captured.call.pointer<const cl_event>(Part::wait_list);
  for (size_t index = 0; index < captured.words(Part::objects).size(); ++index) {
    const auto shape = shape_of(objects[index], driver);
    if (!shape) continue;
    auto arrival = std::make_shared<Arrival>(captured.id, Role::shared, index);
    arrival->own_memory = std::make_unique<char[]>(shape->size);
    char* memory = arrival->own_memory.get();
    arrival->bytes = {memory, shape->size};
    constexpr size_t origin[3] = {};
    cl_event event = nullptr;
    const cl_int status = shape->type == CL_MEM_OBJECT_BUFFER
                              ? driver.clEnqueueReadBuffer(queue, objects[index], CL_FALSE, 0, shape->size,
                                                           memory, wait_count, wait_list, &event)
                              : driver.clEnqueueReadImage(queue, objects[index], CL_FALSE, origin,
                                                          api::region_of(shape->description()).data(), 0, 0,
                                                          memory, wait_count, wait_list, &event);
    arrival->event = own_event(event);
    if (status == CL_SUCCESS) arrivals.add(std::move(arrival));
  }
  driver.clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr);
}

}  // namespace ocltst::capture
