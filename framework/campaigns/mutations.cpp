#include <fmt/core.h>

#include <algorithm>
#include <array>

#include <ocltst/api/table.hpp>
#include <ocltst/campaigns/mutations.hpp>

namespace ocltst::campaigns {
namespace {

using Proof = Mutation::Proof;

bool mentions_any(const std::string& name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words,
                             [&](std::string_view word) { return name.find(word) != std::string::npos; });
}

bool is_command(const CalledFunction& function) { return function.name.starts_with("clEnqueue"); }

bool gives_address(const CalledFunction& function) {
  return function.name.starts_with("clGetExtensionFunctionAddress");
}
bool allocates_svm(const CalledFunction& function) { return function.name == "clSVMAlloc"; }

// With no errcode_ret there is no error to hide, unless NULL is the function's only way to fail.
bool has_failed(const CalledFunction& function) {
  return std::ranges::any_of(function.errors, [&](const std::string& error) {
    return error != "NULL" || allocates_svm(function) || gives_address(function);
  });
}

bool runs_kernel(const CalledFunction& function) {
  return is_command(function) && function.allows("drop") && mentions_any(function.name, {"Kernel", "Task"});
}

bool reads(const CalledFunction& function) { return is_command(function) && function.allows("corrupt"); }

bool writes(const CalledFunction& function) {
  return is_command(function) && function.allows("drop") &&
         mentions_any(function.name, {"Write", "Fill", "Copy", "Memcpy"});
}

// A dropped marker would be replaced by a marker. Of the other functions, only an extension's can go missing
// without the next call failing.
bool has_other_effect(const CalledFunction& function) {
  if (!function.allows("drop") || runs_kernel(function) || writes(function)) return false;
  if (is_command(function)) return !mentions_any(function.name, {"Marker"});
  const api::Function* row = api::find_function(function.name);
  return row && !row->slot && !function.allows("corrupt");
}

bool gives_status(const CalledFunction& function) {
  return function.allows("early") && function.allows("corrupt");
}
bool can_be_early(const CalledFunction& function) { return function.allows("early"); }
// The callback of a context is for errors, and a native kernel's is the kernel.
bool can_be_lost(const CalledFunction& function) {
  return function.allows("mute") && !mentions_any(function.name, {"CreateContext", "NativeKernel"});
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
