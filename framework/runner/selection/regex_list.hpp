#pragma once

#include <re2/set.h>

#include <string>
#include <vector>

#include "list_file.hpp"

namespace ocltst::runner {

// Regular expressions that may match anywhere in an id, in any letter case. All are tried in one pass.
class RegexList {
 public:
  // Throws a message that names the file and line. `entries` must outlive it.
  explicit RegexList(const std::vector<Entry>& entries);

  bool is_empty() const { return entries_.empty(); }
  const std::vector<Entry>& entries() const { return entries_; }

  // In the order of the list.
  std::vector<const Entry*> matching(const std::string& id) const;

 private:
  void refuse_catch_alls() const;

  const std::vector<Entry>& entries_;
  re2::RE2::Set set_;
};

}  // namespace ocltst::runner
