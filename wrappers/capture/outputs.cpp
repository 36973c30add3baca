#include "outputs.hpp"

#include <ocltst/common/extents/extents.hpp>

namespace ocltst::capture {

using api::Effect;
using api::Part;

std::shared_ptr<Outputs::Memory> Outputs::memory_at(api::Word object_or_address) const {
  const auto allocation = addresses_.allocation_at(object_or_address);
  const auto found = memories_.find(allocation ? allocation->start : object_or_address);
  return found == memories_.end() ? nullptr : found->second;
}

Outputs::Visit Outputs::mapped_by(const api::Call& call) const {
  const auto& parameters = call.function.parameters;
  const auto named = std::ranges::find(parameters, api::Type::mem, &api::Parameter::type);
  const auto memory = memory_at(named != parameters.end() ? call.arguments[named - parameters.begin()]
                                                          : call.argument(Part::pointer));
  if (!memory) return {};
  const auto map = memory->family->maps.find(call.argument(Part::pointer));
  return {{memory, call.function.does(Effect::unmaps) && map != memory->family->maps.end() && map->second}};
}

Outputs::Visit Outputs::touched_by(const api::Call& call) const {
  const api::Function& function = call.function;
  Uses uses = reach_.of(call);
  Visit visit;
  const std::lock_guard lock(mutex_);
  if (function.does(Effect::maps) || function.does(Effect::unmaps)) return mapped_by(call);
  for (const auto& [key, memory] : memories_) {
    if (!uses.is_unlimited) break;
    uses.listed.push_back({.named = key});
  }
  const bool runs_kernels = function.does(Effect::launches) || function.does(Effect::runs_recorded);
  for (const Use& use : uses.listed) {
    const auto memory = memory_at(use.named);
    if (!memory) continue;
    Touch touch{memory, use.writes && !(function.does(Effect::launches) && memory->is_read_only), use.part};
    if (memory->extent.storage != Storage::object && use.size)
      touch.part = {use.named - memory->extent.object, *use.size};
    const Shape& shape = memory->extent.shape;
    if (runs_kernels || shape.is_image() ||
        (touch.part && touch.part->size > shape.size - touch.part->offset))
      touch.part.reset();
    const auto same = std::ranges::find(visit, memory, &Touch::memory);
    if (same == visit.end()) {
      visit.push_back(touch);
    } else {
      *same = {memory, same->writes || touch.writes};
    }
  }
  return visit;
}

bool Outputs::may_wait(const CapturedCall& captured) const {
  const auto is_held = [&](api::Word queue) { return gates_.hold(queue); };
  return !captured.is_nested && !is_held(captured.queue()) &&
         std::ranges::none_of(common::awaited_queues(captured.call, api::Wrapper::own()), is_held);
}

bool Outputs::is_at_rest(Family& family) {
  std::erase_if(family.unfinished, [](const Event& event) { return status_of(event) <= CL_COMPLETE; });
  return family.unfinished.empty() && family.maps.empty();
}

bool Outputs::store(const CapturedCall& captured, Extent extent, Moment moment,
                    std::optional<ByteRange> part) const {
  api::Word queue = captured.queue();
  if (queue == 0) {
    const std::lock_guard lock(mutex_);
    const auto found = default_queues_.find(captured.call.argument(Part::command_buffer));
    if (found != default_queues_.end()) queue = found->second;
  }
  extent.offset = part ? part->offset : 0;
  extent.moment = moment;
  const uint64_t size = part ? part->size : extent.shape.size;
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (!read_extent(extent, {bytes.get(), size}, reinterpret_cast<cl_command_queue>(queue),
                   api::Wrapper::own()) ||
      addresses_.are_in({bytes.get(), size}))
    return false;
  captured.attach(Role::extent, extent);
  captured.attach(Role::contents, 0, {bytes.get(), size});
  return true;
}

Outputs::Visit Outputs::before(CapturedCall& captured) {
  const api::Function& function = captured.call.function;
  if (!function.does(Effect::enqueues) || function.does(Effect::acquires) ||
      function.does(Effect::hands_back))
    return {};
  Visit visit = touched_by(captured.call);
  captured.wants_event |= !visit.empty();
  if (visit.empty() || !may_wait(captured)) return visit;
  for (const Touch& touch : visit) {
    Memory& memory = *touch.memory;
    Family& family = *memory.family;
    std::unique_lock lock(mutex_);
    const uint64_t writes = family.writes;
    if (!is_at_rest(family) || (memory.writes_when_stored == writes && !family.is_host_visible)) continue;
    const Moment moment = family.has_contents && !family.is_host_visible ? Moment::found : Moment::start;
    lock.unlock();
    const bool is_stored = store(captured, memory.extent, moment);
    lock.lock();
    memory.writes_when_stored = is_stored ? std::optional(writes) : std::nullopt;
  }
  return visit;
}

void Outputs::follow_maps(const api::Call& call, Family& family) {
  if (call.function.does(Effect::maps)) {
    const api::Word pointer =
        call.function.result.type == api::Type::mapped ? call.result : call.argument(Part::pointer);
    family.maps.emplace(pointer, call.argument(Part::flags) != CL_MAP_READ);
  } else if (const auto map = family.maps.find(call.argument(Part::pointer));
             call.function.does(Effect::unmaps) && map != family.maps.end()) {
    family.maps.erase(map);
  }
}

void Outputs::after(const CapturedCall& captured, const Visit& visit) {
  if (captured.call.status() != CL_SUCCESS) return;
  follow_objects(captured.call);
  if (visit.empty()) return;
  cl_event event = captured.event.get();
  const bool is_complete = event && !captured.is_nested && !gates_.hold(captured.queue()) &&
                           api::Wrapper::own().clWaitForEvents(1, &event) == CL_SUCCESS;
  for (const Touch& touch : visit) {
    Memory& memory = *touch.memory;
    Family& family = *memory.family;
    std::unique_lock lock(mutex_);
    follow_maps(captured.call, family);
    if (!is_complete && event) family.unfinished.push_back(captured.event);
    const bool was_stored = memory.writes_when_stored == family.writes;
    const uint64_t writes = family.writes += touch.writes ? 1 : 0;
    family.has_contents |= touch.writes;
    const bool is_readable = is_complete && is_at_rest(family);
    lock.unlock();
    if (was_stored && !touch.writes) continue;
    const bool is_stored =
        touch.writes && is_readable &&
        store(captured, memory.extent, Moment::left, was_stored ? touch.part : std::nullopt);
    if (!is_stored) {
      Extent missed = memory.extent;
      missed.moment = Moment::missed;
      captured.attach(Role::extent, missed);
    }
    lock.lock();
    memory.writes_when_stored = is_stored ? std::optional(writes) : std::nullopt;
  }
}

void Outputs::add_object(const api::Call& call) {
  const auto shape = shape_of(reinterpret_cast<cl_mem>(call.result), api::Wrapper::own());
  cl_mem_flags flags = 0;
  api::Word parent = 0;
  const auto ask = [&](cl_mem_info name, auto& answer) {
    api::Wrapper::own().clGetMemObjectInfo(reinterpret_cast<cl_mem>(call.result), name, sizeof answer,
                                           &answer, nullptr);
  };
  ask(CL_MEM_FLAGS, flags);
  if (const auto* image = call.pointer<const cl_image_desc>(Part::description))
    parent = reinterpret_cast<api::Word>(image->buffer);
  if (call.argument(Part::region) != 0) parent = call.arguments[0];
  if (parent == 0 && (flags & CL_MEM_USE_HOST_PTR) != 0) parent = call.argument(Part::host);
  const std::lock_guard lock(mutex_);
  const auto above = memory_at(parent);
  memories_.erase(call.result);
  if (!shape) return;
  const bool has_contents = call.argument(Part::host) != 0 || call.function.does(Effect::shares);
  memories_[call.result] = std::make_shared<Memory>(
      Memory{.extent = {.object = call.result, .shape = *shape},
             .family = above ? above->family : std::make_shared<Family>(Family{.has_contents = has_contents}),
             .is_read_only = (flags & CL_MEM_READ_ONLY) != 0});
}

void Outputs::follow_objects(const api::Call& call) {
  const api::Function& function = call.function;
  reach_.follow(call);
  if (function.result.type == api::Type::mem) return add_object(call);
  const std::lock_guard lock(mutex_);
  if (const auto made = common::allocates(function) ? addresses_.allocation_at(call.result) : std::nullopt) {
    const Extent extent{.object = made->start,
                        .shape = {made->size, CL_MEM_OBJECT_BUFFER},
                        .storage = storage_made_by(function)};
    memories_[made->start] = std::make_shared<Memory>(
        Memory{extent, std::make_shared<Family>(Family{.is_host_visible = made->is_host_visible})});
  }
  if (function.result.type == api::Type::handle) default_queues_[call.result] = common::queue_of(call);
  for (size_t position = 0; position < function.parameters.size(); ++position) {
    const api::Parameter& parameter = function.parameters[position];
    if (parameter.out || (parameter.type != api::Type::mem && parameter.type != api::Type::svm)) continue;
    for (const api::Word named : call.words_in(position)) {
      const auto found = memories_.find(named);
      if (found == memories_.end()) continue;
      Memory& memory = *found->second;
      if (function.does(Effect::acquires)) ++memory.family->writes;
      if (parameter.lifetime == api::Lifetime::retained) ++memory.references;
      if (parameter.lifetime == api::Lifetime::released && --memory.references == 0) memories_.erase(found);
    }
  }
}

}  // namespace ocltst::capture
