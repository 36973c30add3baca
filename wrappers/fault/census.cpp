#include "census.hpp"

#include <ocltst/api/names.hpp>

#include "callbacks.hpp"
#include "plan.hpp"
#include "rows.hpp"

namespace ocltst::fault {
namespace {

// Less those that fit any call.
std::string fitting_actions(const api::Call& call) {
  std::string list;
  for (const Action action : {Action::error, Action::drop, Action::corrupt, Action::mute, Action::early}) {
    const bool needs_callback = action == Action::mute || action == Action::early;
    if (!applies_to(action, call.function) || (needs_callback && !has_callback(call))) continue;
    list.append(list.empty() ? "" : "+").append(action_names[static_cast<size_t>(action)]);
  }
  return " action=" + (list.empty() ? "none" : list);
}

}  // namespace

void Census::count(const api::Call& call, bool is_match) {
  const std::lock_guard lock(mutex_);
  const auto add = [&](const std::string& detail) {
    Entry& entry = entries_[call.function.name + detail];
    entry = {entry.count + 1, ++clock_};
  };
  add(fitting_actions(call));
  if (is_match) add(" matched");
  const auto status = call.status();
  if (status != CL_SUCCESS) {
    add(" error=" + (status ? api::error_name(*status) : "NULL"));
  } else if (const auto query = query_position(call.function)) {
    const auto name = static_cast<int64_t>(call.arguments[*query]);
    add(" query=" + api::enum_name(call.function.parameters[*query].group, name));
  }
}

std::vector<std::string> Census::take() {
  const std::lock_guard lock(mutex_);
  std::map<uint64_t, std::string> in_order;
  for (const auto& [what, entry] : entries_)
    in_order[entry.last_seen] = std::to_string(entry.count) + " " + what;
  entries_.clear();
  std::vector<std::string> lines;
  lines.reserve(in_order.size());
  for (auto& [last_seen, line] : in_order) lines.push_back(std::move(line));
  return lines;
}

}  // namespace ocltst::fault
