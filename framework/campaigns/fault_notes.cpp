#include <algorithm>
#include <sstream>

#include <ocltst/base/text.hpp>
#include <ocltst/campaigns/fault_notes.hpp>
#include <ocltst/host/note_codes.hpp>

namespace ocltst::campaigns {
namespace {

// `line` is "COUNT FUNCTION KEY[=VALUE]".
void read_count(const std::string& line, FaultNotes& notes) {
  uint64_t count = 0;
  std::string name;
  std::string key;
  std::string value;
  std::istringstream words(line);
  std::getline(words >> count >> name >> std::ws, key, '=') >> value;

  auto function = std::ranges::find(notes.functions, name, &CalledFunction::name);
  if (function == notes.functions.end()) function = notes.functions.insert(function, {name});
  if (key == "matched") {
    function->matches = std::max(function->matches, count);
  } else if (key == "action") {
    for (const std::string_view action : base::pieces(value, "+")) function->actions.emplace_back(action);
  } else if (key == "error") {
    function->errors.push_back(value);
  } else if (key == "query") {
    notes.queries.push_back({name, value});
  }
}

}  // namespace

bool CalledFunction::allows(std::string_view action) const {
  return std::ranges::count(actions, action) != 0;
}

FaultNotes::FaultNotes(const std::vector<results::Statement>& statements, std::string_view fault) {
  for (const results::Statement& statement : statements) {
    if (statement.source != fault) continue;
    if (statement.code == api::codes::counted) {
      read_count(statement.data, *this);
    } else if (statement.code == api::codes::injected && injection.empty()) {
      std::istringstream data(statement.data);
      std::getline(data >> injected_call >> std::ws, injection);
    }
  }
  std::ranges::reverse(queries);
}

std::string FaultNotes::error_absent_from(const FaultNotes& other) const {
  for (const CalledFunction& function : functions) {
    const auto same = std::ranges::find(other.functions, function.name, &CalledFunction::name);
    for (const std::string& error : function.errors) {
      if (same == other.functions.end() || std::ranges::count(same->errors, error) == 0) {
        return function.name + " returned " + error;
      }
    }
  }
  return "";
}

}  // namespace ocltst::campaigns
