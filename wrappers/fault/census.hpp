#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include <ocltst/api/call.hpp>

namespace ocltst::fault {

// Counts a sub-test's calls, from which a campaign learns which faults fit it.
class Census {
 public:
  // `call` has returned. `is_match` tells whether the fault could have picked it.
  void count(const api::Call& call, bool is_match);

  // Lines of the form "COUNT FUNCTION action=A+B|query=NAME|error=NAME|matched", in the order in which each
  // was last seen. The count starts again.
  std::vector<std::string> take();

 private:
  struct Entry {
    uint64_t count = 0;
    uint64_t last_seen = 0;
  };

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  uint64_t clock_ = 0;
};

}  // namespace ocltst::fault
