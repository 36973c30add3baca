#include "unknown_functions.hpp"

#include <algorithm>
#include <cctype>

namespace ocltst::capture {

const UnknownFunctions::Rows& UnknownFunctions::rows_for(std::string_view name) {
  std::string in_a_row(name);
  std::ranges::replace_if(in_a_row, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  if (in_a_row.empty() || std::isdigit(static_cast<unsigned char>(in_a_row[0])) != 0)
    in_a_row.insert(0, "cl");
  const std::lock_guard lock(mutex_);
  const auto [entry, is_new] = rows_.try_emplace(in_a_row);
  Rows& rows = entry->second;
  if (is_new) {
    rows.shown = api::parse_row(in_a_row + "() -> void");
    rows.shown.id = api::row_count() + rows_.size();
    rows.called = rows.shown;
    rows.called.result.type = api::Type::uint64;
    rows.called.parameters.assign(api::max_parameters, rows.called.result);
  }
  return rows;
}

void* UnknownFunctions::watched(std::string_view name, void* address, api::CallHandler handler) {
  return api::make_thunk(rows_for(name).called, address, handler);
}

const api::Function& UnknownFunctions::shown(const std::string& name) { return rows_for(name).shown; }

}  // namespace ocltst::capture
