#pragma once

#include <set>
#include <string>
#include <vector>

#include <ocltst/results/records.hpp>

namespace ocltst::runner {

// What the codes of wrappers' notes say against calling a whole run, or program, a success.
class WrapperDoubts {
 public:
  void add(const results::Code& said);
  // For the user. Empty if there is none.
  std::vector<std::string> reasons() const;

 private:
  // Of wrappers, as typed.
  std::set<std::string> armed_;
  std::set<std::string> fired_;
  std::set<std::string> undecided_;
};

}  // namespace ocltst::runner
