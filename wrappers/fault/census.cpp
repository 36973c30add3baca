#include "census.hpp"

#include <ocltst/api/names.hpp>

#include "callbacks.hpp"
#include "rows.hpp"

namespace ocltst::fault {

void Census::count(const api::Call& call) {
  const std::lock_guard lock(mutex_);
  const auto add = [&](const std::string& detail) {
    Entry& entry = entries_[call.function.name + detail];
    entry = {entry.count + 1, ++clock_};
  };
  add("");
  const auto status = call.status();
  if (status != CL_SUCCESS) {
    add(" error=" + (status ? api::error_name(*status) : "NULL"));
  } else if (const auto query = query_position(call.function)) {
    const auto name = static_cast<int64_t>(call.arguments[*query]);
    add(" query=" + api::enum_name(call.function.parameters[*query].group, name));
  }
  if (has_callback(call)) add(" callback");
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
