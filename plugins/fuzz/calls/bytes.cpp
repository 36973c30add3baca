#include "bytes.hpp"

namespace ocltst::fuzz::calls {

Bytes ramp(size_t size, uint8_t first, size_t period) {
  Bytes bytes(size);
  for (size_t i = 0; i < std::min(size, period); ++i) bytes[i] = (first + i) % kModulus;
  for (size_t done = period; done < size; done *= 2)
    std::copy_n(bytes.data(), std::min(done, size - done), bytes.data() + done);
  return bytes;
}

BoxPlace host_place_of(const Object& object) {
  if (!object.is_image()) return {{object.padding, 0, 0}};
  const size_t row_pitch = (object.extent[0] + object.padding) * object.unit();
  const size_t spare_rows = row_of(object.type).dimensions == 3 ? object.padding : 0;
  return {{}, row_pitch, row_pitch * (object.extent[1] + spare_rows)};
}

size_t host_size_of(const Object& object) {
  return object.is_image() ? host_place_of(object).slice_pitch * object.extent[2]
                           : object.padding + object.bytes();
}

Contents::Contents(const Sequence& sequence) : sequence_(sequence), roots_(sequence.objects.size()) {
  for (size_t i = 0; i < roots_.size(); ++i) {
    const Object& object = sequence.objects[i];
    if (object.parent != kNone) continue;
    roots_[i].assign(object.bytes(), kUnknown);
    if (!object.has_host_data()) continue;
    copy_box(ramp(host_size_of(object), object.value).data(), host_place_of(object), roots_[i].data(), {},
             {object.row_pitch(), object.extent[1], object.extent[2]});
  }
}

Bytes Contents::host_array(const Step& step) const {
  const Triple region = sequence_.region_in_bytes(step);
  const BoxPlace place = sequence_.place_of(step.action == Action::kWrite ? step.from : step.to);
  // Whole slices, and a byte past them that must stay as it is.
  const size_t size = place.offset_of_row(region, 0, region[2]) + 1;
  if (step.action == Action::kWrite) return ramp(size - 1, step.value);
  Bytes bytes(size, kPoison);
  copy_box(gather(step, step.from).data(), {}, bytes.data(), place, region);
  return bytes;
}

Bytes Contents::region_of(const Step& step) const { return gather(step, step.to); }

Bytes Contents::gather(const Step& step, const Side& side) const {
  const Triple region = sequence_.region_in_bytes(step);
  Bytes bytes(region[0] * region[1] * region[2]);
  copy_box(roots_[sequence_.root_of(side.object)].data(), sequence_.place_of(side), bytes.data(), {}, region);
  return bytes;
}

void Contents::scatter(const Step& step, const Bytes& bytes) {
  copy_box(bytes.data(), {}, roots_[sequence_.root_of(step.to.object)].data(), sequence_.place_of(step.to),
           sequence_.region_in_bytes(step));
}

void Contents::apply(const Step& step) {
  if (step.to.object == kNone) return;
  const Object& target = sequence_.objects[step.to.object];
  Bytes& root = roots_[sequence_.root_of(step.to.object)];
  const Triple region = sequence_.region_in_bytes(step);
  const size_t size = region[0] * region[1] * region[2];
  switch (step.action) {
    case Action::kWrite:
      copy_box(host_array(step).data(), sequence_.place_of(step.from), root.data(),
               sequence_.place_of(step.to), region);
      break;
    case Action::kCopy:
      scatter(step, gather(step, step.from));
      break;
    case Action::kFill:
      scatter(step, ramp(size, step.value, target.is_image() ? target.unit() : step.pattern_size));
      break;
    case Action::kKernel: {
      Bytes bytes = gather(step, step.from.object == kNone ? step.to : step.from);
      for (uint8_t& byte : bytes) byte = byte == kUnknown ? kUnknown : (byte + step.value) % kModulus;
      scatter(step, bytes);
      break;
    }
    case Action::kMigrate:
      if (step.migration == Migration::kDiscard) root.assign(root.size(), kUnknown);
      break;
    default:
      if (step.use != HostUse::kRead) scatter(step, ramp(size, step.value));
  }
}

}  // namespace ocltst::fuzz::calls
