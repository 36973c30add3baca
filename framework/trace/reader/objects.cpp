#include "objects.hpp"

namespace ocltst::trace {
namespace {

std::string_view kind_of(api::Type type, std::string_view group) {
  // In the order of Type.
  constexpr std::string_view handles[] = {"platform", "device", "context", "queue",   "mem",
                                          "program",  "kernel", "event",   "sampler", "handle"};
  if (type == api::Type::mapped) return "map";
  if (type == api::Type::svm) return "svm";
  const bool has_kinds = type == api::Type::handle || type == api::Type::mem;
  return has_kinds && !group.empty() ? group : handles[static_cast<size_t>(type)];
}

}  // namespace

Object Objects::next_of(std::string_view kind) {
  auto count = counts_.find(kind);
  if (count == counts_.end()) count = counts_.emplace(kind, 0).first;
  return {count->first, ++count->second};
}

Object Objects::find_or_add(api::Type type, std::string_view group, api::Word address) {
  Entry& entry = entries_[static_cast<size_t>(type)][address];
  if (!entry.object) entry.object = next_of(kind_of(type, group));
  return entry.object;
}

Object Objects::find(api::Type type, api::Word address) const {
  const auto& entries = entries_[static_cast<size_t>(type)];
  const auto found = entries.find(address);
  return found == entries.end() ? Object() : found->second.object;
}

bool Objects::is_alive(api::Type type, api::Word address) const {
  const auto& entries = entries_[static_cast<size_t>(type)];
  const auto found = entries.find(address);
  return found != entries.end() && found->second.references > 0;
}

Object Objects::create(api::Type type, std::string_view group, api::Word address) {
  Entry& entry = entries_[static_cast<size_t>(type)][address];
  if (entry.is_expected) {
    entry.is_expected = false;
  } else {
    entry = {next_of(kind_of(type, group))};
  }
  return entry.object;
}

void Objects::expect(api::Type type, api::Word address) {
  Entry& entry = entries_[static_cast<size_t>(type)][address];
  if (!entry.object || entry.references <= 0) entry = {next_of(kind_of(type, "")), 1, true};
}

void Objects::count_reference(api::Type type, api::Word address, int change) {
  auto& entries = entries_[static_cast<size_t>(type)];
  const auto found = entries.find(address);
  if (found == entries.end()) return;
  found->second.references += change;
  if (found->second.references <= 0) found->second.is_expected = false;
}

Object Objects::label_kernel(api::Word address, std::string_view name) {
  auto& kernels = entries_[static_cast<size_t>(api::Type::kernel)];
  const auto found = kernels.find(address);
  if (found == kernels.end()) return {};
  found->second.object.label = *labels_.emplace(name).first;
  return found->second.object;
}

}  // namespace ocltst::trace
