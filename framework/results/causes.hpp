// The failures of a run, grouped by cause.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <ocltst/results/records.hpp>

namespace ocltst::results {

struct Cause {
  struct Member {
    std::string id;
    std::string device;
    Status status = Status::fail;
    double seconds = 0;
  };

  const std::string& key() const { return example.cause; }

  Severity severity = Severity::minor;  // The worst of its failures.
  // The one that shows it best, whatever order they came in: one that no baseline or list of flakes knows if
  // there is any, then the most severe, then the first in its test.
  Result example;
  std::vector<Member> members;  // In the order in which they came.
  uint64_t known = 0;           // How many of them are expected failures or known flakes.
};

class Causes {
 public:
  // Passes over a result that is no failure.
  void add(const Result& result);

  // The most severe first, then those with the most failures, then by key. Good until the next `add`.
  std::vector<const Cause*> by_severity() const;

 private:
  std::map<std::string, Cause> causes_;
};

}  // namespace ocltst::results
