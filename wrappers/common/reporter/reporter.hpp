// Turns mistakes into notes, and keeps one that is made in a loop from flooding the output.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include <ocltst/api/wrapper.hpp>

namespace ocltst::common {

class Reporter {
 public:
  // The note reads "MISTAKE: DETAILS". `function` is the one to blame.
  void report(api::NoteKind kind, std::string_view mistake, const api::Function& function,
              const std::string& details, std::string_view data = {});
  // For what may or may not be a mistake.
  void report_undecided(std::string_view mistake, const api::Function& function, const std::string& details);

  // Says how many were left out, and starts afresh.
  void finish();

 private:
  std::map<std::tuple<api::NoteKind, std::string_view, std::string_view>, size_t> counts_;
};

}  // namespace ocltst::common
