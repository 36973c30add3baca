// The memory around each command, in a capture with outputs.
#include <fmt/core.h>

#include "loader.hpp"

namespace ocltst::replay {

void Loader::add_snapshot(const trace::Attachment& attachment) {
  std::vector<Snapshot>& snapshots = snapshots_[attachment.call];
  if (static_cast<capture::Role>(attachment.role) == capture::Role::extent) {
    const auto extent = trace::load<capture::Extent>(attachment.data.bytes);
    const auto found = memories_.find(extent.object);
    snapshots.push_back({found == memories_.end() ? none : found->second, none, extent});
  } else if (!snapshots.empty() && snapshots.back().data == none) {
    snapshots.back().data = operands_.add_data(attachment.data);
  }
}

// The player hands the sizes to the driver.
bool Loader::fits_its_object(const Snapshot& snapshot) const {
  const capture::Extent& extent = snapshot.extent;
  const capture::Shape& shape = extent.shape;
  const Variable& object = script_.variables[snapshot.object];
  if (extent.moment > capture::Moment::missed ||
      (object.type == api::Type::mem) != (extent.storage == capture::Storage::object))
    return false;
  if (extent.moment == capture::Moment::missed) return true;
  const uint64_t size = script_.size_of(snapshot.data);
  if (!shape.is_image())
    return object.image_type == 0 && shape.size == object.size && size <= shape.size &&
           extent.offset <= shape.size - size;
  const auto region = api::region_of(shape.description());
  return object.size == region[0] * region[1] * region[2] && object.size != 0 && size == shape.size &&
         size % object.size == 0 && size != 0 && extent.offset == 0;
}

void Loader::hand_out_snapshots() {
  for (const auto& [call, index] : commands_) {
    Step& command = script_.steps[index];
    command.has_changed_source = changed_sources_.contains(call);
    auto entry = snapshots_.extract(call);
    if (!entry) continue;
    for (const Snapshot& snapshot : entry.mapped()) {
      // The object is not replayed, or the capture ends here.
      if (snapshot.object == none ||
          (snapshot.data == none && snapshot.extent.moment != capture::Moment::missed))
        continue;
      if (!fits_its_object(snapshot))
        script_.refuse(
            fmt::format("is damaged: call {} has an output that does not fit its object", command.number));
      command.snapshots.push_back(snapshot);
    }
  }
}

}  // namespace ocltst::replay
