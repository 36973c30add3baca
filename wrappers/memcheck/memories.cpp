#include "memories.hpp"

#include <cstring>

#include <ocltst/api/host_rows.hpp>
#include <ocltst/common/allocations.hpp>
#include <ocltst/common/queries.hpp>

#include "driver.hpp"

namespace ocltst::memcheck {
namespace {

void describe_allocation(Memory& memory, const api::Call& call) {
  const common::Allocation allocation = common::allocation_made_by(call, driver());
  memory.extent.storage = capture::storage_made_by(call.function);
  memory.name = memory.extent.storage == capture::Storage::svm ? "svm" : "usm";
  memory.extent.shape.size = allocation.size;
  memory.bytes.end = allocation.size;
  memory.is_read_only = (call.argument(api::Part::flags) & CL_MEM_READ_ONLY) != 0;
  Storage& storage = *memory.storage;
  if (call.function.parameters[0].type == api::Type::context) storage.context = call.pointer<_cl_context>(0);
  storage.has_atomics = (call.argument(api::Part::flags) & CL_MEM_SVM_ATOMICS) != 0;
  storage.is_host_visible = allocation.is_host_visible;
  storage.host_address = allocation.is_host_visible ? allocation.start : 0;
  if (!allocation.is_host_visible) storage.unwritten = memory.bytes;
}

void describe_image(Memory& memory, const api::Call& call) {
  auto* const image = reinterpret_cast<cl_mem>(memory.handle);
  const auto* description = call.pointer<const cl_image_desc>(api::Part::description);
  const auto [width, height, depth] = api::region_of(memory.extent.shape.description());
  const auto pixel = ask<size_t>(driver().clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
  size_t row = width * pixel;
  if (description && description->buffer && height > 1)
    row = std::max(row, ask<size_t>(driver().clGetImageInfo, image, CL_IMAGE_ROW_PITCH));
  memory.name = "image";
  memory.pitches = {pixel, row, row * height};
  memory.bytes.end = api::HostRows{width * pixel, height, depth, row, row * height}.span();
  memory.is_opaque = memory.bytes.empty() || (description && description->num_mip_levels > 1) ||
                     ask<cl_uint>(driver().clGetImageInfo, image, CL_IMAGE_NUM_SAMPLES) > 1;
}

void describe_object(Memory& memory, const api::Call& call) {
  auto* const object = reinterpret_cast<cl_mem>(memory.handle);
  const auto shape = capture::shape_of(object, driver());
  memory.extent.shape = shape.value_or(memory.extent.shape);
  memory.name = shape ? "buffer" : "pipe";
  memory.bytes.end = memory.extent.shape.size;
  memory.is_opaque = !shape;
  if (memory.is_image()) describe_image(memory, call);
  const cl_mem_flags flags = call.argument(api::Part::flags);
  memory.is_read_only = (flags & CL_MEM_READ_ONLY) != 0;
  Storage& storage = *memory.storage;
  storage.context = ask<cl_context>(driver().clGetMemObjectInfo, object, CL_MEM_CONTEXT);
  if ((flags & CL_MEM_USE_HOST_PTR) != 0 && !memory.is_image())
    storage.host_address = call.argument(api::Part::host);
  // An extension's properties may name memory that has contents.
  const auto* properties = call.pointer<const api::Word>(api::Part::properties);
  if (call.argument(api::Part::host) != 0 || (properties && *properties != 0) ||
      call.function.does(api::Effect::shares) || call.function.does(api::Effect::foreign)) {
    storage.last_write = memory.made;
  } else if (!memory.is_opaque) {
    storage.unwritten = memory.bytes;
  }
}

}  // namespace

MemoryPtr describe_memory(const api::Call& call, const Origin& origin) {
  auto memory = std::make_shared<Memory>();
  memory->handle = memory->extent.object = call.result;
  memory->made = origin;
  memory->storage = std::make_shared<Storage>();
  common::allocates(call.function) ? describe_allocation(*memory, call) : describe_object(*memory, call);
  return memory;
}

MemoryPtr Memories::make_host() {
  auto host = std::make_shared<Memory>();
  host->storage = std::make_shared<Storage>();
  return host;
}

// Gives it the storage of what it is a part of.
void Memories::place(Memory& memory, const api::Call& call) {
  const auto* image = call.pointer<const cl_image_desc>(api::Part::description);
  const auto* region = call.pointer<const cl_buffer_region>(api::Part::region);
  const api::Word address = memory.storage->host_address;
  memory.parent = object(image ? reinterpret_cast<api::Word>(image->buffer) : region ? call.arguments[0] : 0);
  const MemoryPtr whole = memory.parent ? memory.parent : allocation(address);
  if (!whole) {
    if (address != 0) lent_.assign(address, memory.bytes.size(), memory.storage);
    return;
  }
  const uint64_t offset = region ? region->origin : memory.parent ? 0 : address - whole->handle;
  memory.bytes = {whole->bytes.begin + offset, whole->bytes.begin + offset + memory.bytes.size()};
  memory.storage = whole->storage;
  memory.is_opaque |= whole->is_opaque;
  if ((call.argument(api::Part::flags) & (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY)) == 0)
    memory.is_read_only |= whole->is_read_only;
  if (memory.parent) ++memory.parent->references;
}

void Memories::add(const MemoryPtr& memory, const api::Call& call) {
  memory->name = fmt::format("{}#{}", memory->name, ++numbers_[memory->name]);
  if (memory->is_pointer()) return allocations_.assign(memory->handle, memory->bytes.size(), memory);
  place(*memory, call);
  objects_.add(memory);
}

void Memories::release(const MemoryPtr& memory) {
  if (memory->is_pointer()) {
    memory->references = 0;
    if (allocation(memory->handle) == memory) allocations_.erase(memory->handle);
  } else if (objects_.release(memory)) {
    const auto* lent = lent_.find(memory->storage->host_address);
    if (memory->parent) return release(memory->parent);
    if (lent && lent->value.lock() == memory->storage) lent_.erase(lent->start);
  }
}

MemoryPtr Memories::allocation(api::Word address) const {
  const auto* found = allocations_.find(address);
  return found ? found->value : nullptr;
}

bool Memories::has_address_in(std::string_view bytes) const {
  const auto all = allocations_.all();
  if (all.empty()) return false;
  const Range bounds{all.front().start, all.back().start + all.back().size};
  for (size_t at = 0; at + sizeof(api::Word) <= bytes.size(); at += sizeof(api::Word)) {
    api::Word word = 0;
    std::memcpy(&word, bytes.data() + at, sizeof word);
    // It may point just past the end.
    if (word >= bounds.begin && word <= bounds.end && allocations_.find(word - 1, 2)) return true;
  }
  return false;
}

bool Memories::may_device_write(api::Word address, uint64_t size) const {
  if (const auto* found = allocations_.find(address, size))
    return !found->value->storage->is_host_visible || found->value->storage->was_written_by_command;
  const auto* lent = lent_.find(address, size);
  const auto storage = lent ? lent->value.lock() : nullptr;
  return storage && storage->was_written_by_command;
}

void Memories::assume_written(bool only_allocations) {
  const auto mark = [](const MemoryPtr& memory) {
    memory->storage->unwritten = {};
    memory->storage->was_written_by_command = true;
  };
  for (const auto& range : allocations_.all()) mark(range.value);
  if (only_allocations) return;
  for (const auto& [handle, memory] : objects_.all()) mark(memory);
}

}  // namespace ocltst::memcheck
