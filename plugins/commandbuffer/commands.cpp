#include "commands.hpp"

#include <algorithm>
#include <cstring>

namespace ocltst::commandbuffer {
namespace {

#define RECORD(function, ...) \
  [](Api& api, const Slot& slot, const Command& c) { api.function.checked(slot, __VA_ARGS__); }
#define OBJECTS c.from->object(), c.to->object()
#define FROM c.from_place.origin
#define TO c.to_place.origin

using enum Space;

constexpr Kind kKinds[] = {
    {"copy", kBuffer, kBuffer, Shape::kRange, RECORD(copy, OBJECTS, FROM[0], TO[0], c.region[0])},
    {"copy_rect", kBuffer, kBuffer, Shape::kRectangle,
     RECORD(copy_rect, OBJECTS, FROM.data(), TO.data(), c.region.data(), c.from_place.row_pitch,
            c.from_place.slice_pitch, c.to_place.row_pitch, c.to_place.slice_pitch)},
    {"buffer_to_image", kBuffer, kImage, Shape::kTexels,
     RECORD(buffer_to_image, OBJECTS, FROM[0], TO.data(), c.region.data())},
    {"copy_image", kImage, kImage, Shape::kTexels,
     RECORD(copy_image, OBJECTS, FROM.data(), TO.data(), c.region.data())},
    {"image_to_buffer", kImage, kBuffer, Shape::kTexels,
     RECORD(image_to_buffer, OBJECTS, FROM.data(), c.region.data(), TO[0])},
    {"fill", kNone, kBuffer, Shape::kRange,
     RECORD(fill, c.to->object(), c.pattern.data(), c.pattern.size(), TO[0], c.region[0])},
    {"fill_image", kNone, kImage, Shape::kTexels,
     RECORD(fill_image, c.to->object(), c.colour.data(), TO.data(), c.region.data())},
    {"kernel", kBuffer, kBuffer, Shape::kKernel,
     RECORD(launch, c.kernel(), 1, nullptr, &c.work_items, nullptr)},
    {"svm_copy", kSvm, kSvm, Shape::kRange,
     RECORD(svm_copy, c.to->svm + TO[0], c.from->svm + FROM[0], c.region[0])},
    {"svm_fill", kNone, kSvm, Shape::kRange,
     RECORD(svm_fill, c.to->svm + TO[0], c.pattern.data(), c.pattern.size(), c.region[0])},
};

#undef RECORD
#undef OBJECTS
#undef FROM
#undef TO

BoxPlace in_bytes(const Memory& memory, const BoxPlace& place) {
  if (memory.space != kImage) return place;
  const size_t row = memory.texels[0] * kWord;
  return {{place.origin[0] * kWord, place.origin[1], place.origin[2]}, row, row * memory.texels[1]};
}

// As `add` in commands.cl.
void add_on_host(const Command& c) {
  for (size_t i = 0; i < c.work_items; ++i) {
    cl_uint term = 0;
    cl_uint sum = 0;
    std::memcpy(&term, &c.from->expected[i * kWord], kWord);
    std::memcpy(&sum, &c.to->expected[i * kWord], kWord);
    for (cl_uint round = i == 0 ? c.rounds : 0; round > 0; --round)
      term = (term ^ term >> 7) * 0x9e3779b1U + 1;
    sum += term ^ c.salt;
    std::memcpy(&c.to->expected[i * kWord], &sum, kWord);
  }
}

}  // namespace

std::span<const Kind> kinds() { return kKinds; }

const Kind& kind_named(std::string_view label) { return *std::ranges::find(kKinds, label, &Kind::label); }

Command::Command(const Kind& of_kind, Memory* source, Memory& target, Bytes random)
    : kind(&of_kind), from(source), to(&target), region{kMemorySize, 1, 1}, pattern(std::move(random)) {
  if (kind->shape == Shape::kRectangle) region = {64, 16, 4};
  if (kind->shape == Shape::kTexels) region = (to->space == kImage ? to : from)->texels;
  std::copy_n(pattern.begin(), std::min(pattern.size(), colour.size()), colour.begin());
  std::memcpy(&salt, pattern.data(), std::min(pattern.size(), kWord));
}

Command& Command::narrow() {
  if (kind->shape == Shape::kRange) {
    const size_t unit = from != nullptr ? 1 : pattern.size();
    from_place.origin[0] = 101;
    to_place.origin[0] = 3 * unit;
    region[0] = from != nullptr ? 1001 : 27 * unit;
  } else if (kind->shape == Shape::kRectangle) {
    from_place = {{3, 1, 1}, 32, 256};
    to_place = {{5, 2, 3}, 40, 400};
    region = {17, 5, 3};
  } else if (kind->shape == Shape::kTexels) {
    for (size_t i = 0; i < region.size() && region[i] > 1; ++i) {
      from_place.origin[i] = 1;
      to_place.origin[i] = 2;
      region[i] -= 3;
    }
    if (kind->from == kBuffer) from_place.origin = {2 * kWord};
    if (kind->to == kBuffer) to_place.origin = {kWord};
  }
  return *this;
}

void Command::apply() const {
  if (kind->shape == Shape::kKernel) return add_on_host(*this);
  Triple bytes = region;
  if (kind->shape == Shape::kTexels) bytes[0] *= kWord;
  Memory repeated{kBuffer, "", Bytes(kMemorySize)};
  for (size_t i = 0; from == nullptr && i < kMemorySize; ++i)
    repeated.expected[i] = pattern[i % pattern.size()];
  copy_box((from != nullptr ? *from : repeated).expected.data(),
           from != nullptr ? in_bytes(*from, from_place) : BoxPlace(), to->expected.data(),
           in_bytes(*to, to_place), bytes);
}

}  // namespace ocltst::commandbuffer
