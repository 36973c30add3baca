#include "sequence.hpp"

#include <algorithm>

namespace ocltst::fuzz::calls {
namespace {

bool lies_inside(const Sequence& sequence, const Step& step, const Side& side) {
  const Triple bytes = sequence.region_in_bytes(step);
  const BoxPlace place = sequence.place_of(side);
  if (sequence.is_image(side)) {
    const Triple& extent = sequence.objects[side.object].extent;
    return std::ranges::all_of(
        Triple{0, 1, 2}, [&](size_t axis) { return side.origin[axis] + step.region[axis] <= extent[axis]; });
  }
  const size_t row = place.row_step(bytes);
  const size_t slice = place.slice_step(bytes);
  if (row < bytes[0] || slice < row * bytes[1] || slice % row != 0) return false;
  return side.object == kNone ||
         place.end(bytes) <= sequence.base_of(side.object) + sequence.objects[side.object].bytes();
}

// One command may name two objects over the same bytes only if they are one, and the regions are apart.
bool sides_are_apart(const Sequence& sequence, const Step& step) {
  if (step.to.object != step.from.object) {
    const auto accesses = sequence.accesses_of(step);
    const bool siblings = sequence.objects[step.to.object].type == Type::kSubBuffer &&
                          sequence.objects[step.from.object].type == Type::kSubBuffer;
    return accesses[0].root != accesses[1].root || (siblings && !accesses[0].conflicts_with(accesses[1]));
  }
  if (sequence.is_image(step.to)) {
    return std::ranges::any_of(Triple{0, 1, 2}, [&](size_t axis) {
      const auto [low, high] = std::minmax(step.to.origin[axis], step.from.origin[axis]);
      return low + step.region[axis] <= high;
    });
  }
  const BoxPlace to = sequence.place_of(step.to);
  const BoxPlace from = sequence.place_of(step.from);
  // The versions of the specification disagree on the overlap of boxes that cross the end of a row or a
  // slice.
  const auto wraps = [&](const Side& side) {
    const size_t row = to.row_step(step.region);
    return step.rectangle && (side.origin[0] + step.region[0] > row ||
                              (side.origin[1] + step.region[1]) * row > to.slice_step(step.region));
  };
  return to.row_pitch == from.row_pitch && to.slice_pitch == from.slice_pitch && !wraps(step.to) &&
         !wraps(step.from) &&
         (to.end(step.region) <= from.offset_of_row(step.region, 0, 0) ||
          from.end(step.region) <= to.offset_of_row(step.region, 0, 0));
}

bool has_a_function(const Sequence& sequence, const Step& step) {
  const bool images = sequence.is_image(step.to) || sequence.is_image(step.from);
  const bool two_images = sequence.is_image(step.to) && sequence.is_image(step.from);
  const bool svm = sequence.is_svm(step.to) || sequence.is_svm(step.from);
  if (step.rectangle && (images || svm)) return false;
  if (!step.rectangle && !images && step.region[1] * step.region[2] != 1) return false;
  if (step.recorded && svm) return false;
  switch (step.action) {
    case Action::kCopy:
      if (two_images)
        return sequence.objects[step.to.object].format == sequence.objects[step.from.object].format;
      return sequence.is_svm(step.to) == sequence.is_svm(step.from);
    case Action::kFill:
      return images ||
             (step.to.origin[0] % step.pattern_size == 0 && step.region[0] % step.pattern_size == 0);
    case Action::kKernel:
      if (step.from.object == kNone) return !images;
      return !two_images && sequence.objects[step.to.object].type != Type::kImage3d;
    case Action::kTouch:
      return sequence.objects[step.to.object].type == Type::kFineSvm;
    default:
      return true;
  }
}

}  // namespace

std::span<const TypeRow> type_rows() {
#define IMAGE(type) CL_MEM_OBJECT_##type, "CL_MEM_OBJECT_" #type
  static constexpr TypeRow kRows[] = {
      {},
      {"sub_buffer"},
      {"svm_buffer"},
      {"coarse_svm"},
      {"fine_svm"},
      {"image_1d", IMAGE(IMAGE1D), 1},
      {"image_1d_array", IMAGE(IMAGE1D_ARRAY), 2},
      {"image_2d", IMAGE(IMAGE2D), 2},
      {"image_2d_array", IMAGE(IMAGE2D_ARRAY), 3},
      {"image_3d", IMAGE(IMAGE3D), 3},
      {"view_1d", IMAGE(IMAGE1D_BUFFER), 1},
      {"view_2d", IMAGE(IMAGE2D), 2},
  };
#undef IMAGE
  return kRows;
}

std::span<const Format> formats() {
#define FORMAT(order, type) {order, type}, #order ", " #type
  static constexpr Format kFormats[] = {
      {FORMAT(CL_RGBA, CL_UNSIGNED_INT8), 4, 1},  {FORMAT(CL_RGBA, CL_UNSIGNED_INT16), 4, 2},
      {FORMAT(CL_RGBA, CL_UNSIGNED_INT32), 4, 4}, {FORMAT(CL_R, CL_UNSIGNED_INT8), 1, 1},
      {FORMAT(CL_R, CL_UNSIGNED_INT16), 1, 2},
  };
#undef FORMAT
  return kFormats;
}

size_t Object::row_pitch() const {
  const size_t step = type == Type::kImage2dView ? kPitchAlignment : 1;
  return (extent[0] + step - 1) / step * step * unit();
}

size_t Sequence::root_of(size_t object) const {
  return objects[object].parent == kNone ? object : root_of(objects[object].parent);
}

size_t Sequence::base_of(size_t object) const {
  return object == kNone ? 0 : objects[object].offset + base_of(objects[object].parent);
}

bool Sequence::uses(size_t object) const {
  const auto leads_to_it = [&](size_t named) {
    while (named != kNone && named != object) named = objects[named].parent;
    return named == object;
  };
  return std::ranges::any_of(
      steps, [&](const Step& step) { return leads_to_it(step.to.object) || leads_to_it(step.from.object); });
}

Triple Sequence::region_in_bytes(const Step& step) const {
  const Side& image = is_image(step.to) ? step.to : step.from;
  return {step.region[0] * (is_image(image) ? objects[image.object].unit() : 1), step.region[1],
          step.region[2]};
}

BoxPlace Sequence::place_of(const Side& side) const {
  BoxPlace place{side.origin, side.row_pitch, side.slice_pitch};
  if (is_image(side)) {
    const Object& image = objects[side.object];
    place.origin[0] *= image.unit();
    place.row_pitch = image.row_pitch();
    place.slice_pitch = image.row_pitch() * image.extent[1];
  }
  place.origin[0] += base_of(side.object);
  return place;
}

std::vector<Access> Sequence::accesses_of(const Step& step) const {
  std::vector<Access> accesses;
  const auto add = [&](size_t object, bool writes) {
    if (object == kNone) return;
    const size_t root = root_of(object);
    const size_t whole = step.action == Action::kMap || step.action == Action::kMigrate ? root : object;
    accesses.push_back({root, base_of(whole), base_of(whole) + objects[whole].bytes(), writes});
  };
  const bool on_host = step.action == Action::kMap || step.action == Action::kTouch;
  add(step.to.object, !on_host || step.use != HostUse::kRead);
  add(step.from.object, false);
  return accesses;
}

bool Sequence::is_valid(const Object& object) const {
  if (object.parent == kNone) return true;
  const Object& parent = objects[object.parent];
  if (object.offset + object.bytes() > parent.bytes()) return false;
  switch (object.type) {
    case Type::kSvmBuffer:
      return parent.is_svm();
    case Type::kSubBuffer:
      return parent.type == Type::kBuffer || parent.type == Type::kSvmBuffer;
    case Type::kImage1dView:
      return parent.is_buffer() && objects[root_of(object.parent)].type == Type::kBuffer &&
             objects[root_of(object.parent)].padding == 0;
    default:
      return parent.type == Type::kBuffer && parent.padding == 0;
  }
}

bool Sequence::is_valid(const Step& step) const {
  if (step.to.object == kNone && step.from.object == kNone) return true;
  if (!has_a_function(*this, step)) return false;
  if (!lies_inside(*this, step, step.to) || !lies_inside(*this, step, step.from)) return false;
  return step.to.object == kNone || step.from.object == kNone || sides_are_apart(*this, step);
}

bool Sequence::is_valid() const {
  for (size_t i = 0; i < objects.size(); ++i) {
    if (uses(i) && !is_valid(objects[i])) return false;
  }
  return std::ranges::all_of(steps, [&](const Step& step) { return is_valid(step); });
}

}  // namespace ocltst::fuzz::calls
