// Draws objects and steps freely, and keeps those that are valid and within the seed's features.
#include "generate.hpp"

#include <algorithm>
#include <bit>

#include "features.hpp"

namespace ocltst::fuzz::calls {
namespace {

class Composer {
 public:
  Composer(uint64_t seed, const Features& offered) : dice_(seed, "calls") {
    // A few features at a time meet each other more often than all at once. Each takes one throw, offered or
    // not, so that to steer away from one leaves the rest of the mix.
    const uint64_t share = dice_.pick<uint64_t>({45, 65, 85});
    for (const std::string& feature : every_feature()) {
      if (dice_.percent(share) && offered.contains(feature)) features_.insert(feature);
    }
    for (unsigned& weight : weights_) weight *= dice_.pick({1U, 2U, 4U});
    scale_ = std::array<size_t, 4>{40, 600, 5000, 150000}[dice_.weighted({3, 6, 6, 1})];
    blocking_share_ = dice_.pick<uint64_t>({0, 10, 40});
    recording_share_ = dice_.pick<uint64_t>({10, 40});
  }

  Sequence compose() && {
    sequence_.releases_handles_early = maybe("early_release", 50);
    add_queues();
    for (size_t left = dice_.between<size_t>(1, 4); left > 0; --left) add_root();
    for (size_t left = dice_.below(9); left > 0; --left) add_child();
    for (size_t i = 0; i < sequence_.objects.size(); ++i) {
      const Object& object = sequence_.objects[i];
      if (object.parent == kNone && !object.has_host_data() && dice_.percent(85))
        add_whole(Action::kWrite, i);
    }
    const size_t count = sequence_.steps.size() + dice_.between<size_t>(6, 40);
    while (sequence_.steps.size() < count) add_step();
    for (size_t i = 0; i < sequence_.objects.size(); ++i) {
      const Object& object = sequence_.objects[i];
      // Some objects stay hidden from the host, so that their flags can say so.
      if (object.parent == kNone && (i == 0 || !object.restricted || dice_.percent(70)))
        add_whole(Action::kRead, i);
    }
    return std::move(sequence_);
  }

 private:
  static constexpr size_t kTries = 12;

  bool maybe(std::string_view feature, uint64_t chance) {
    return dice_.percent(chance) && features_.contains(feature);
  }
  bool allows(const Features& needed) const { return std::ranges::includes(features_, needed); }

  // From 1 to `most`: often an end, a few, or next to a power of two.
  size_t size_up_to(size_t most) {
    const size_t any = dice_.between<size_t>(1, most);
    switch (dice_.below(6)) {
      case 0:
        return most;
      case 1:
        return 1 + any % std::min<size_t>(most, 4);
      case 2:
        return std::clamp<size_t>(std::bit_floor(any) + dice_.below(3) - 1, 1, most);
      default:
        return any;
    }
  }
  size_t offset_up_to(size_t most) { return size_up_to(most + 1) - 1; }

  void add_queues() {
    sequence_.queues.resize(maybe("queues", 85) ? dice_.between<size_t>(2, 4) : 1);
    for (size_t i = 0; i < sequence_.queues.size(); ++i) {
      Queue& queue = sequence_.queues[i];
      queue.out_of_order = i != 0 && maybe("out_of_order", 60);
      queue.profiling = maybe("profiling", 25);
      queue.released_early = maybe("early_release", 40);
    }
  }

  Object draw_object(Type type) {
    Object object{type};
    object.released_early = maybe("early_release", 50);
    if (!object.is_image()) {
      object.extent[0] = size_up_to(scale_);
      return object;
    }
    // Images of one format can be copied to each other.
    if (dice_.one_in(3)) format_ = dice_.below(features_.contains("one_channel") ? formats().size() : 3);
    object.format = format_;
    const size_t dimensions = row_of(type).dimensions;
    const Triple most{dimensions == 1 ? 200U : scale_ > 600 ? 70U : 17U, 9, 4};
    for (size_t axis = 0; axis < dimensions; ++axis) object.extent[axis] = size_up_to(most[axis]);
    // A 3D image had to have two slices in OpenCL 1.1, and drivers differ on whether it still must.
    if (type == Type::kImage3d) object.extent[2] = std::max<size_t>(object.extent[2], 2);
    return object;
  }

  void add_root() {
    for (;;) {
      const Type type = dice_.percent(40)
                            ? Type::kBuffer
                            : dice_.pick({Type::kCoarseSvm, Type::kCoarseSvm, Type::kFineSvm, Type::kFineSvm,
                                          Type::kImage1d, Type::kImage1dArray, Type::kImage2d, Type::kImage2d,
                                          Type::kImage2dArray, Type::kImage3d});
      Object object = draw_object(type);
      if (!object.is_svm()) {
        object.host = static_cast<HostPointer>(dice_.weighted({4, 2, 3, 1, 1}));
        object.restricted = maybe("access_flags", 30);
      }
      if (object.has_host_data()) {
        object.value = dice_.below(kModulus);
        if (maybe("padded_host", 35)) object.padding = dice_.between<size_t>(1, 5);
      }
      if (!allows(features_of(object))) continue;
      sequence_.objects.push_back(object);
      return;
    }
  }

  void add_child() {
    const Type type = dice_.pick({Type::kSubBuffer, Type::kSubBuffer, Type::kSubBuffer, Type::kSvmBuffer,
                                  Type::kImage1dView, Type::kImage2dView});
    Object child = draw_object(type);
    child.parent = dice_.below(sequence_.objects.size());
    const size_t room = sequence_.objects[child.parent].bytes();
    if (type == Type::kSubBuffer)
      child.offset = dice_.below((room - 1) / kSubBufferAlignment + 1) * kSubBufferAlignment;
    if (type == Type::kImage2dView) {
      child.extent[1] = std::clamp<size_t>(room / child.row_pitch(), 1, child.extent[1]);
    } else {
      child.extent[0] = size_up_to(
          std::clamp<size_t>((room - child.offset) / child.unit(), 1, child.is_image() ? 2000 : room));
    }
    // Two buffers over the same SVM are undefined.
    const bool has_twin =
        type == Type::kSvmBuffer && std::ranges::count(sequence_.objects, child.parent, &Object::parent) != 0;
    if (!has_twin && sequence_.is_valid(child) && allows(features_of(child)))
      sequence_.objects.push_back(child);
  }

  void draw_ordering(Step& step) {
    if (dice_.one_in(2)) queue_ = dice_.below(sequence_.queues.size());
    step.queue = queue_;
    step.means = static_cast<Means>(dice_.weighted({3, 5, 2, 2, 1, 1}));
    if (!features_.contains(feature_of(step.means))) step.means = Means::kQueue;
    if (maybe("user_event", 12)) step.held_for = dice_.between<size_t>(1, 8);
    step.queried = maybe("event_status", 25);
    if (step.action == Action::kWrite || step.action == Action::kRead || step.action == Action::kMap)
      step.blocking = !maybe("non_blocking", 100 - blocking_share_);
  }

  void add_whole(Action action, size_t object) {
    Step step{.action = action, .region = sequence_.objects[object].extent};
    (action == Action::kRead ? step.from : step.to).object = object;
    if (action == Action::kWrite) step.value = dice_.below(kModulus);
    draw_ordering(step);
    sequence_.steps.push_back(step);
  }

  void draw_operands(Step& step) {
    // Commands dwell on one object, since their order on it is the point.
    if (dice_.one_in(3)) object_ = dice_.below(sequence_.objects.size());
    (step.action == Action::kRead ? step.from : step.to).object = object_;
    if (step.action == Action::kCopy || (step.action == Action::kKernel && dice_.percent(70))) {
      step.from.object = dice_.below(sequence_.objects.size());
      if (dice_.one_in(2)) std::swap(step.from, step.to);
    }
  }

  void draw_details(Step& step) {
    const Action action = step.action;
    if (action != Action::kRead && action != Action::kCopy && action != Action::kMigrate)
      step.value = dice_.below(kModulus);
    const bool transfers = action == Action::kWrite || action == Action::kRead || action == Action::kCopy;
    const auto is_plain = [&](const Side& side) {
      return !sequence_.is_image(side) && !sequence_.is_svm(side);
    };
    step.rectangle = transfers && is_plain(step.to) && is_plain(step.from) && maybe("rectangle", 50);
    if (action == Action::kFill && !sequence_.is_image(step.to))
      step.pattern_size = size_t{1} << dice_.below(8);
    if (action == Action::kMap || action == Action::kTouch)
      step.use = static_cast<HostUse>(dice_.weighted({3, 1, 2, 2}));
    if (action == Action::kMap && maybe("open_map", 50)) step.open_for = dice_.between<size_t>(1, 6);
    if (action == Action::kMigrate) step.migration = static_cast<Migration>(dice_.weighted({5, 5, 1}));
    if (action == Action::kCopy || action == Action::kFill || action == Action::kKernel) {
      const bool goes_on = !sequence_.steps.empty() && sequence_.steps.back().recorded;
      step.recorded = maybe("command_buffer", goes_on ? 85 : recording_share_);
    }
  }

  void draw_region(Step& step) {
    size_t room = SIZE_MAX;
    Triple most{SIZE_MAX, SIZE_MAX, SIZE_MAX};
    size_t unit = 0;
    for (const Side& side : {step.to, step.from}) {
      if (side.object == kNone) continue;
      const Object& object = sequence_.objects[side.object];
      if (object.is_image()) unit = object.unit();
      if (!object.is_image()) room = std::min(room, object.bytes());
      for (size_t axis = 0; axis < 3 && object.is_image(); ++axis)
        most[axis] = std::min(most[axis], object.extent[axis]);
    }
    if (unit == 0) most = step.rectangle ? Triple{room / 8, 5, 3} : Triple{room, 1, 1};
    room /= std::max(unit, step.pattern_size);
    for (const size_t axis : {2, 1, 0}) {
      step.region[axis] = size_up_to(std::max<size_t>(std::min(most[axis], room), 1));
      room /= step.region[axis];
    }
    step.region[0] *= step.pattern_size;
  }

  void draw_pitches(Side& side, const Triple& bytes, size_t unit, bool has_slices) {
    if (!maybe("pitch", 65)) return;
    side.row_pitch = bytes[0] + unit * dice_.below(9);
    if (has_slices && dice_.one_in(2)) side.slice_pitch = side.row_pitch * (bytes[1] + dice_.below(3));
  }

  void draw_place(const Step& step, Side& side) {
    const Triple bytes = sequence_.region_in_bytes(step);
    if (sequence_.is_image(side)) {
      for (size_t axis = 0; axis < 3; ++axis)
        side.origin[axis] = offset_up_to(sequence_.objects[side.object].extent[axis] - step.region[axis]);
      return;
    }
    const bool on_host = side.object == kNone;
    if (on_host && step.action != Action::kWrite && step.action != Action::kRead) return;
    if (on_host && (sequence_.is_image(step.to) || sequence_.is_image(step.from)))
      return draw_pitches(side, bytes, bytes[0] / step.region[0], bytes[2] > 1);
    if (step.rectangle) {
      draw_pitches(side, bytes, 1, true);
      side.origin[1] = dice_.below(3);
      side.origin[2] = dice_.below(2);
    }
    const size_t end = BoxPlace{side.origin, side.row_pitch, side.slice_pitch}.end(bytes);
    const size_t size = on_host ? end + 9 : std::max(end, sequence_.objects[side.object].bytes());
    const size_t unit =
        maybe("split_pixel", 50) ? step.pattern_size : step.pattern_size * bytes[0] / step.region[0];
    side.origin[0] = offset_up_to((size - end) / unit) * unit;
    if (!step.rectangle || dice_.one_in(3)) return;
    // The same place, as most programs would name it.
    const BoxPlace place{side.origin, side.row_pitch, side.slice_pitch};
    const size_t start = place.offset_of_row(bytes, 0, 0);
    const size_t row = place.row_step(bytes);
    const size_t slice = place.slice_step(bytes);
    side.origin = {start % row, start % slice / row, start / slice};
  }

  // A copy within one buffer needs equal pitches, which would seldom come about.
  static void move_along_slices(Step& step) {
    step.from = {step.to.object,
                 {0, 0, step.to.origin[2] >= step.region[2] ? 0 : step.to.origin[2] + step.region[2]},
                 step.to.row_pitch,
                 step.to.slice_pitch};
  }

  void add_step() {
    const auto action = static_cast<Action>(dice_.weighted(weights_));
    for (size_t tries = 0; tries < kTries; ++tries) {
      Step step{action};
      if (action != Action::kFlush && action != Action::kReplay) {
        draw_operands(step);
        draw_details(step);
        if (action != Action::kMigrate) {
          draw_region(step);
          draw_place(step, step.to);
          draw_place(step, step.from);
          if (step.rectangle && step.to.object == step.from.object) move_along_slices(step);
        }
      }
      draw_ordering(step);
      if (!sequence_.is_valid(step) || !allows(features_of(sequence_, step))) continue;
      sequence_.steps.push_back(step);
      return;
    }
  }

  Dice dice_;
  Features features_;
  // By action.
  std::array<unsigned, 10> weights_{4, 4, 7, 3, 4, 5, 2, 2, 2, 1};
  size_t scale_;
  uint64_t blocking_share_;
  uint64_t recording_share_;
  Sequence sequence_;
  // The last that were drawn.
  size_t format_ = 0;
  size_t queue_ = 0;
  size_t object_ = 0;
};

}  // namespace

Sequence generate_sequence(uint64_t seed, const Features& features) {
  return Composer(seed, features).compose();
}

}  // namespace ocltst::fuzz::calls
