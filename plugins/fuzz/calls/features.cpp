#include "features.hpp"

namespace ocltst::fuzz::calls {

const Features& every_feature() {
  static const Features every = [] {
    Features names{"copy",        "fill",         "map",           "kernel",        "migrate",
                   "touch_svm",   "migrate_svm",  "rectangle",     "pitch",         "discard",
                   "open_map",    "non_blocking", "copy_host_ptr", "use_host_ptr",  "alloc_host_ptr",
                   "padded_host", "access_flags", "one_channel",   "queues",        "out_of_order",
                   "profiling",   "flush",        "event",         "marker",        "barrier",
                   "user_event",  "host_wait",    "event_status",  "early_release", "command_buffer",
                   "replay",      "split_pixel",  "mixed_copy"};
    for (const TypeRow& row : type_rows().subspan(1)) names.emplace(row.feature);
    return names;
  }();
  return every;
}

Features features_of(const Object& object) {
  Features used;
  if (object.type != Type::kBuffer) used.emplace(row_of(object.type).feature);
  if (object.host == HostPointer::kCopy || object.host == HostPointer::kAllocAndCopy)
    used.emplace("copy_host_ptr");
  if (object.host == HostPointer::kAlloc || object.host == HostPointer::kAllocAndCopy)
    used.emplace("alloc_host_ptr");
  if (object.host == HostPointer::kUse) used.emplace("use_host_ptr");
  if (object.padding != 0) used.emplace("padded_host");
  if (object.restricted) used.emplace("access_flags");
  if (object.released_early) used.emplace("early_release");
  if (object.is_image() && formats()[object.format].lanes == 1) used.emplace("one_channel");
  return used;
}

Features features_of(const Sequence& sequence, const Step& step) {
  static constexpr std::string_view kOfAction[] = {"",       "",        "copy",      "fill",   "map",
                                                   "kernel", "migrate", "touch_svm", "replay", "flush"};
  Features used{std::string(kOfAction[static_cast<size_t>(step.action)])};
  used.erase("");
  if (step.action == Action::kMigrate && sequence.is_svm(step.to)) used.emplace("migrate_svm");
  if (step.migration == Migration::kDiscard || step.use == HostUse::kReplace) used.emplace("discard");
  if (step.rectangle) used.emplace("rectangle");
  if (step.to.row_pitch != 0 || step.from.row_pitch != 0) used.emplace("pitch");
  if (step.action == Action::kCopy && sequence.is_image(step.to) != sequence.is_image(step.from)) {
    used.emplace("mixed_copy");
    const size_t offset = (sequence.is_image(step.to) ? step.from : step.to).origin[0];
    const size_t pixel = sequence.region_in_bytes(step)[0] / step.region[0];
    if (offset % pixel != 0) used.emplace("split_pixel");
  }
  if (step.open_for != 0) used.emplace("open_map");
  if (step.recorded) used.emplace("command_buffer");
  const bool can_block =
      step.action == Action::kWrite || step.action == Action::kRead || step.action == Action::kMap;
  if (can_block && !step.blocking) used.emplace("non_blocking");
  return used;
}

std::string feature_of(Means means) {
  static constexpr const char* kOfMeans[] = {"", "event", "marker", "barrier", "user_event", "host_wait"};
  return kOfMeans[static_cast<size_t>(means)];
}

}  // namespace ocltst::fuzz::calls
