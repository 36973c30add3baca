#include "shrink.hpp"

#include <algorithm>
#include <bit>

namespace ocltst::fuzz::calls {
namespace {

using StepEdit = void (*)(Step&);
using ObjectEdit = void (*)(Object&);

void limit_region(Step& step, size_t most) {
  for (size_t& size : step.region) size = std::min(size, most);
  step.pattern_size = std::min(step.pattern_size, most);
}

void drop_pitches(Step& step) {
  for (Side* side : {&step.to, &step.from}) side->row_pitch = side->slice_pitch = 0;
}

void halve_origin(const Step& step, Side& side) {
  for (size_t& coordinate : side.origin) coordinate = coordinate / 2 / step.pattern_size * step.pattern_size;
}

void drop_ordering(Step& step) {
  step.queue = step.held_for = step.open_for = 0;
  step.means = Means::kQueue;
  step.queried = false;
}

// Each is tried on all steps at once, and later on each alone.
constexpr StepEdit kStepEdits[] = {
    drop_ordering,
    [](Step& step) {
      limit_region(step, 1);
      drop_pitches(step);
      step.to.origin = step.from.origin = {};
    },
    [](Step& step) { step.recorded = false; },
    [](Step& step) { step.held_for = 0; },
    [](Step& step) { step.queried = false; },
    [](Step& step) { step.means = Means::kQueue; },
    [](Step& step) { step.queue = 0; },
    [](Step& step) { step.open_for = 0; },
    [](Step& step) {
      step.blocking =
          step.action == Action::kWrite || step.action == Action::kRead || step.action == Action::kMap;
    },
    [](Step& step) {
      if (!step.rectangle) return;
      step.rectangle = false;
      step.region[1] = step.region[2] = 1;
      for (Side* side : {&step.to, &step.from}) *side = {side->object, {side->origin[0], 0, 0}};
    },
    drop_pitches,
    [](Step& step) { step.to.origin = step.from.origin = {}; },
    [](Step& step) { limit_region(step, 2); },
    [](Step& step) {
      step.use = HostUse::kRead;
      step.migration = Migration::kToDevice;
    },
    [](Step& step) {
      if (step.action == Action::kKernel) step.from = {};
    },
};

// Slow ways down, for what the bold ones cannot shrink.
constexpr StepEdit kHalvings[] = {
    [](Step& step) {
      for (size_t& size : step.region) size = (size + 1) / 2;
      step.pattern_size = std::min(step.pattern_size, step.region[0] & -step.region[0]);
    },
    [](Step& step) {
      halve_origin(step, step.to);
      halve_origin(step, step.from);
    },
};

constexpr ObjectEdit kObjectEdits[] = {
    [](Object& object) { object.released_early = false; },
    [](Object& object) { object.restricted = false; },
    [](Object& object) { object.padding = 0; },
    [](Object& object) {
      object.host = HostPointer::kAbsent;
      object.padding = 0;
    },
    [](Object& object) { object.host = object.has_host_data() ? HostPointer::kCopy : HostPointer::kAbsent; },
    [](Object& object) { object.offset = 0; },
    [](Object& object) { object.format = 0; },
    [](Object& object) {
      if (object.is_svm() || object.is_buffer()) object.type = Type::kBuffer;
      if (object.type == Type::kImage1dView) object.type = Type::kImage1d;
      if (object.type == Type::kImage2dView) object.type = Type::kImage2d;
      object.parent = kNone;
      object.offset = 0;
    },
};

void make_2d(Object& object) {
  if (!object.is_image() || object.parent != kNone) return;
  object.type = Type::kImage2d;
  object.extent[2] = 1;
}

void read_instead_of_map(Step& step) {
  if (step.action != Action::kMap || step.use != HostUse::kRead) return;
  step.action = Action::kRead;
  step.open_for = 0;
  std::swap(step.to, step.from);
}

// The least extent that holds what the steps do to an object.
Triple reach_of_steps(const Sequence& sequence, size_t index) {
  const Object& object = sequence.objects[index];
  Triple reach{1, 1, object.type == Type::kImage3d ? 2U : 1U};
  for (const Step& step : sequence.steps) {
    for (const Side& side : {step.to, step.from}) {
      if (side.object != index) continue;
      const size_t end = sequence.place_of(side).end(sequence.region_in_bytes(step));
      if (!object.is_image()) reach[0] = std::max(reach[0], end - sequence.base_of(index));
      for (size_t axis = 0; axis < 3 && object.is_image(); ++axis)
        reach[axis] = std::max(reach[axis], side.origin[axis] + step.region[axis]);
    }
  }
  return reach;
}

// Cuts each object down to what the steps and its children reach. Children come after their parents.
void fit_objects(Sequence& sequence) {
  for (size_t i = sequence.objects.size(); i-- > 0;) {
    if (!sequence.uses(i)) continue;
    Triple reach = reach_of_steps(sequence, i);
    for (size_t child = i + 1; child < sequence.objects.size(); ++child) {
      const Object& made = sequence.objects[child];
      if (made.parent == i && sequence.uses(child)) reach[0] = std::max(reach[0], made.offset + made.bytes());
    }
    sequence.objects[i].extent = reach;
  }
}

// Has the steps on a sub-buffer, or on a buffer over SVM, name its parent.
void bypass(Sequence& sequence, size_t index) {
  const Object& object = sequence.objects[index];
  if (object.parent == kNone || object.is_image()) return;
  for (Step& step : sequence.steps) {
    for (Side* side : {&step.to, &step.from}) {
      if (side->object != index) continue;
      side->object = object.parent;
      side->origin[0] += object.offset;
    }
  }
}

bool touches(const Sequence& sequence, const Step& step, size_t root) {
  return std::ranges::count(sequence.accesses_of(step), root, &Access::root) != 0;
}

void add_removals(const Sequence& sequence, std::vector<Edit>& edits) {
  for (size_t root = 0; root < sequence.objects.size(); ++root) {
    if (sequence.objects[root].parent != kNone) continue;
    edits.emplace_back([root](Sequence& changed) {
      std::erase_if(changed.steps, [&](const Step& step) { return touches(changed, step, root); });
    });
  }
  const size_t count = sequence.steps.size();
  for (size_t chunk = std::bit_floor(count / 2 + 1); chunk > 0; chunk /= chunk > 2 ? 4 : 2) {
    for (size_t end = count; end > 0; end -= std::min(end, chunk)) {
      edits.emplace_back([end, chunk](Sequence& changed) {
        changed.steps.erase(changed.steps.begin() + (end - std::min(end, chunk)),
                            changed.steps.begin() + end);
      });
    }
    if (chunk == 1) return;
  }
}

void edit_objects(Sequence& sequence, ObjectEdit edit, size_t only = kNone) {
  for (size_t i = 0; i < sequence.objects.size(); ++i) {
    if ((only == kNone || only == i) && sequence.uses(i)) edit(sequence.objects[i]);
  }
}

void edit_queues(Sequence& sequence, bool Queue::* property) {
  for (Queue& queue : sequence.queues) queue.*property = false;
}

}  // namespace

std::vector<Edit> edits_of(const Sequence& sequence) {
  std::vector<Edit> edits;
  add_removals(sequence, edits);
  edits.emplace_back([](Sequence& changed) {
    changed.releases_handles_early = false;
    edit_queues(changed, &Queue::released_early);
    edit_queues(changed, &Queue::profiling);
    edit_objects(changed, [](Object& object) { object.released_early = object.restricted = false; });
  });
  for (const StepEdit edit : kStepEdits)
    edits.emplace_back([edit](Sequence& changed) { std::ranges::for_each(changed.steps, edit); });
  edits.emplace_back(fit_objects);
  edits.emplace_back([](Sequence& changed) { changed.releases_handles_early = false; });
  for (const auto property : {&Queue::released_early, &Queue::profiling, &Queue::out_of_order})
    edits.emplace_back([property](Sequence& changed) { edit_queues(changed, property); });
  for (size_t i = 0; i < sequence.objects.size(); ++i) {
    edits.emplace_back([i](Sequence& changed) { bypass(changed, i); });
    for (const ObjectEdit edit : kObjectEdits)
      edits.emplace_back([i, edit](Sequence& changed) { edit_objects(changed, edit, i); });
  }
  for (size_t i = 0; i < sequence.steps.size(); ++i) {
    for (const auto list : {std::span<const StepEdit>(kStepEdits), std::span<const StepEdit>(kHalvings)}) {
      for (const StepEdit edit : list)
        edits.emplace_back([i, edit](Sequence& changed) { edit(changed.steps[i]); });
    }
  }
  edits.emplace_back(fit_objects);
  // One kind of image and one way to look at data, where any will do, so that one cause ends as one case.
  for (size_t i = 0; i < sequence.objects.size(); ++i)
    edits.emplace_back([i](Sequence& changed) { make_2d(changed.objects[i]); });
  for (size_t i = 0; i < sequence.steps.size(); ++i)
    edits.emplace_back([i](Sequence& changed) { read_instead_of_map(changed.steps[i]); });
  return edits;
}

}  // namespace ocltst::fuzz::calls
