#include "launch.hpp"

#include "driver.hpp"
#include "uses.hpp"

namespace ocltst::memcheck {
namespace {

// A multiple of any device's alignment for sub-buffers.
constexpr uint64_t guard_unit = 4096;

uint64_t guard_for(uint64_t size) {
  return std::max(std::clamp<uint64_t>(size, 16 << 10, 64 << 10), size / 32);
}

void check_argument(const Argument& argument, size_t index, const Launch& launch) {
  const auto refuse = [&](std::string_view why) {
    throw Obstacle(fmt::format("argument {} {}", index, why));
  };
  const Memory* memory = argument.memory.get();
  if (!memory) {
    const bool names_memory = argument.is_address || launch.traits->parameters[index].is_pointer;
    if (names_memory && argument.word() != 0) refuse("points to memory whose bounds are not known");
  } else if (memory->references == 0) {
    refuse("has been released");
  } else if (memory->is_opaque) {
    refuse("is a pipe, or an image with levels or samples");
  } else if (memory->storage->context != launch.context) {
    refuse("belongs to another context");
  }
}

void add_to(Region& region, const MemoryPtr& source, size_t index) {
  region.bytes.end = std::max(region.bytes.end, source->bytes.end);
  region.arguments.push_back(index);
  if (std::ranges::count(region.sources, source) == 0) region.sources.push_back(source);
  if (source->is_pointer() != region.is_pointer())
    throw Obstacle("it is given SVM and a buffer that lies in it");
}

void describe(Region& region, const Launch& launch, uint64_t guard) {
  region.unwritten = region.storage->unwritten & region.bytes;
  ByteSet writable;
  for (const size_t index : region.arguments) {
    const kernel_source::Parameter& parameter = launch.traits->parameters[index];
    const Memory& memory = *launch.arguments[index].memory;
    const bool is_alike = index == region.arguments[0] ||
                          (region.kind == parameter.element && region.element == element_size(parameter));
    region.kind = is_alike ? parameter.element : kernel_source::Element::unknown;
    region.element = is_alike ? element_size(parameter) : 1;
    region.is_const &= parameter.is_read_only;
    if (!memory.is_read_only) writable = writable | memory.bytes;
    if (!memory.is_image())
      region.guard =
          ((guard != 0 ? guard : guard_for(region.bytes.size())) + guard_unit - 1) / guard_unit * guard_unit;
  }
  // A size that counts numbers, and not bytes, is a common mistake.
  const uint64_t size = region.bytes.size();
  uint64_t reach = region.element;
  for (const size_t items : launch.global)
    reach = std::min(reach * std::min<uint64_t>(items, UINT32_MAX), 8 * size);
  if (region.guard != 0 && reach > size) region.excess = reach - size;
  region.read_only = ByteSet(region.bytes) - writable;
}

}  // namespace

MemoryPtr source_of(const MemoryPtr& memory) {
  return memory->is_image() && memory->parent ? source_of(memory->parent) : memory;
}

void Launch::read_range(const api::Call& call) {
  const auto sizes = [&](api::Part part) {
    const auto words = words_of(call, part);
    return words.size() > 3 ? std::vector<size_t>() : std::vector<size_t>(words.begin(), words.end());
  };
  if (call.function.position_of(api::Part::global_size)) {
    offset = sizes(api::Part::global_offset);
    global = sizes(api::Part::global_size);
    local = sizes(api::Part::local_size);
  } else if (call.function.slot) {
    global = local = {1};
  }
}

void Launch::take_arguments(const Kernel& kernel, uint64_t guard) {
  std::vector<size_t> by_place;
  for (size_t index = 0; index < traits->parameters.size(); ++index) {
    const auto found = kernel.arguments.find(index);
    if (found == kernel.arguments.end())
      throw Obstacle(fmt::format("argument {} was not seen to be set", index));
    const Argument& argument = arguments.emplace_back(found->second);
    check_argument(argument, index, *this);
    if (!argument.memory) continue;
    operands[index] = operand_of(argument, index, traits.get());
    by_place.push_back(index);
  }
  std::ranges::stable_sort(by_place, {},
                           [&](size_t index) { return source_of(arguments[index].memory)->bytes.begin; });
  for (const size_t index : by_place) {
    const MemoryPtr source = source_of(arguments[index].memory);
    const auto shared = std::ranges::find_if(regions, [&](const Region& region) {
      return region.storage == source->storage && region.bytes.overlaps(source->bytes);
    });
    add_to(shared != regions.end() ? *shared : regions.emplace_back(Region{source->storage, source->bytes}),
           source, index);
  }
  for (Region& region : regions) describe(region, *this, guard);
}

uint64_t Launch::content_size() const {
  uint64_t size = 0;
  for (const Region& region : regions) size += region.bytes.size();
  return size;
}

const Operand& Launch::operand_at(size_t region, uint64_t copied) const {
  const Region& found = regions[region];
  const uint64_t stored =
      found.in_storage(std::clamp(copied, found.content().begin, found.content().end - 1));
  const auto holder = std::ranges::find_if(found.arguments, [&](size_t index) {
    return arguments[index].memory->bytes.overlaps({stored, stored + 1});
  });
  return operands.at(holder != found.arguments.end() ? *holder : found.arguments[0]);
}

}  // namespace ocltst::memcheck
