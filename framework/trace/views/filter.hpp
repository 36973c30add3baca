// Which events to show. An event must pass each kind of test that is given, by any one of its patterns.
#pragma once

#include <set>
#include <unordered_set>

#include <ocltst/trace/reader/events.hpp>

namespace ocltst::trace {

struct FilterOptions {
  // Each may be a list with commas.
  std::vector<std::string> functions;  // Names or globs, in any letter case.
  std::vector<std::string> ignored;    // The same, to leave out.
  std::vector<std::string> handles;    // buffer#3, or a kernel's name.
  std::vector<std::string> threads;    // 2 or t2.
  bool only_failed = false;
};

class Filter {
 public:
  // Throws std::runtime_error, for the user.
  explicit Filter(const FilterOptions& options);

  // If so, passes() is true of every event. If not, it is false of every Entered.
  bool passes_all() const;
  void start_file();
  bool passes(const Event& event);

  // After reading: throws if a pattern named nothing in the API or the traces, which is likely a slip.
  void refuse_unknown_names() const;

 private:
  bool passes_function(const api::Function& function);
  bool passes_thread(uint32_t thread);
  bool names_handle(const Value& value);
  bool passes_call(const Call& call);

  std::vector<std::string> functions_;
  std::vector<std::string> ignored_;
  std::vector<std::string> handles_;
  std::set<uint32_t> threads_;
  bool only_failed_;

  std::vector<std::optional<bool>> verdicts_;  // By the function's id in the current file.
  std::unordered_set<uint64_t> awaited_;       // Calls that passed, whose executions then do.
  std::set<std::string> functions_seen_;
  std::set<std::string> handles_found_;
  uint32_t last_thread_ = 0;
};

}  // namespace ocltst::trace
