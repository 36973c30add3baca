#include <fmt/core.h>

#include <algorithm>
#include <array>

#include <ocltst/api/table.hpp>
#include <ocltst/campaigns/mutations.hpp>
#include <ocltst/common/allocations.hpp>

namespace ocltst::campaigns {
namespace {

using api::Effect;
using Proof = Mutation::Proof;

// The versions of a function do the same, so the first row speaks for all. A worker may have rows that this
// process lacks, and those count as having no effects.
const api::Function& row_for(const CalledFunction& function) {
  static const api::Function unknown;
  const api::Function* row = api::find_function(function.name);
  return row ? *row : unknown;
}

bool is_command(const CalledFunction& function) { return row_for(function).is_command(); }
bool gives_address(const CalledFunction& function) { return row_for(function).does(Effect::gives_address); }
bool allocates_svm(const CalledFunction& function) {
  return common::allocates(row_for(function)) && function.allows("corrupt");
}

// With no errcode_ret there is no error to hide, unless NULL is the function's only way to fail.
bool has_failed(const CalledFunction& function) {
  return std::ranges::any_of(function.errors, [&](const std::string& error) {
    return error != "NULL" || allocates_svm(function) || gives_address(function);
  });
}

bool runs_kernel(const CalledFunction& function) {
  const api::Function& row = row_for(function);
  return function.allows("drop") && (row.does(Effect::launches) || row.does(Effect::runs_host_code));
}

bool reads(const CalledFunction& function) { return is_command(function) && function.allows("corrupt"); }

// It changes the device's memory, or takes data from an address, which may be the host's.
bool writes(const CalledFunction& function) {
  const api::Function& row = row_for(function);
  if (!row.is_command() || !function.allows("drop") || row.does(Effect::maps) || runs_kernel(function))
    return false;
  return std::ranges::any_of(row.effects.accesses, [&](const api::Access& access) {
    return row.parameters[access.position].type == api::Type::host ? access.reads : access.writes;
  });
}

// A dropped marker would be replaced by a marker, and a recorded barrier by a barrier. Of the other
// functions, only an extension's can go missing without the next call failing.
bool has_other_effect(const CalledFunction& function) {
  const api::Function& row = row_for(function);
  if (!function.allows("drop") || runs_kernel(function) || writes(function)) return false;
  if (row.is_command()) return !row.does(row.does(Effect::records) ? Effect::barrier : Effect::marker);
  return !row.slot && !row.does(Effect::finalizes) && !function.allows("corrupt");
}

const api::Function* callback_of(const CalledFunction& function) {
  const api::Function& row = row_for(function);
  const auto position = row.position_of(api::Part::callback);
  return position ? api::row_of(row.parameters[*position]) : nullptr;
}

bool gives_status(const CalledFunction& function) {
  const api::Function* callback = callback_of(function);
  return function.allows("mute") && function.allows("corrupt") && callback &&
         callback->position_of(api::Part::status);
}
bool can_be_early(const CalledFunction& function) { return function.allows("early"); }
// One that is about no object need never come, as a context's for errors; or it is a native kernel.
bool can_be_lost(const CalledFunction& function) {
  const api::Function* callback = callback_of(function);
  return function.allows("mute") &&
         (!callback || (!callback->parameters.empty() && callback->parameters[0].is_handle()));
}

struct Kind {
  const char* name;
  const char* settings;
  Proof proof;
  bool (*fits)(const CalledFunction&);  // Null for a wrong answer.
};

constexpr std::array mutation_table = {
    Kind{"error-hidden", "action=succeed", Proof::any, has_failed},
    Kind{"kernel-not-run", "action=drop", Proof::no_error, runs_kernel},
    Kind{"bit-flipped", "action=corrupt", Proof::no_error, reads},
    Kind{"data-inverted", "action=corrupt,how=invert", Proof::no_error, reads},
    Kind{"write-dropped", "action=drop", Proof::no_error, writes},
    Kind{"callback-status", "action=corrupt", Proof::no_error, gives_status},
    Kind{"callback-early", "action=early", Proof::no_error, can_be_early},
    Kind{"call-dropped", "action=drop", Proof::no_error, has_other_effect},
    Kind{"pointer-misaligned", "action=corrupt", Proof::no_error, allocates_svm},
    Kind{"answer-zero", "action=corrupt,how=zero", Proof::by_a_check, nullptr},
    Kind{"answer-inverted", "action=corrupt,how=invert", Proof::by_a_check, nullptr},
    Kind{"answer-off-by-one", "action=corrupt", Proof::by_a_check, nullptr},
    Kind{"answer-size", "action=corrupt,how=size", Proof::by_a_check, nullptr},
    Kind{"function-missing", "action=error", Proof::any, gives_address},
    // Last, since noticing it means waiting.
    Kind{"callback-lost", "action=mute", Proof::no_error, can_be_lost},
};

// The info queries, then the functions that answer in another way, such as clGetHostTimer.
std::vector<AskedQuery> questions_in(const FaultNotes& notes) {
  std::vector<AskedQuery> questions = notes.queries;
  for (const CalledFunction& function : notes.functions) {
    if (!function.allows("corrupt") || is_command(function) || gives_status(function) ||
        allocates_svm(function))
      continue;
    if (std::ranges::count(notes.queries, function.name, &AskedQuery::function) == 0)
      questions.push_back({function.name});
  }
  return questions;
}

Mutation mutation_of(const Kind& kind, const std::string& function, const std::string& query = "") {
  return {kind.name, query.empty() ? function : function + " " + query,
          fmt::format("fault:call={}{}{},{}", function, query.empty() ? "" : ",query=", query, kind.settings),
          kind.proof};
}

}  // namespace

const std::vector<std::string>& mutation_kinds() {
  static const auto names = [] {
    std::vector<std::string> all(mutation_table.size());
    std::ranges::transform(mutation_table, all.begin(), &Kind::name);
    return all;
  }();
  return names;
}

std::vector<Mutation> mutations_for(const FaultNotes& notes) {
  std::vector<Mutation> mutations;
  for (auto kind = mutation_table.begin(); kind != mutation_table.end();) {
    if (kind->fits) {
      for (const CalledFunction& function : notes.functions) {
        if (kind->fits(function)) mutations.push_back(mutation_of(*kind, function.name));
      }
      ++kind;
      continue;
    }
    // A test asks what it is about after its set-up has asked the rest, so each question gets every wrong
    // answer before an earlier one gets any.
    const auto wrong_answers = kind;
    kind = std::find_if(kind, mutation_table.end(), [](const Kind& other) { return other.fits != nullptr; });
    for (const auto& [function, query] : questions_in(notes)) {
      for (auto answer = wrong_answers; answer != kind; ++answer)
        mutations.push_back(mutation_of(*answer, function, query));
    }
  }
  return mutations;
}

}  // namespace ocltst::campaigns
