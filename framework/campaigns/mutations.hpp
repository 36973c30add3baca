// The silent faults of `ocltst mutate`, and which of them fit a sub-test.
#pragma once

#include <string>
#include <vector>

#include <ocltst/campaigns/fault_notes.hpp>

namespace ocltst::campaigns {

struct Mutation {
  // What a failure under the fault must look like, to show that one of the test's own checks noticed it.
  enum class Proof {
    any,       // Anything short of a crash.
    no_error,  // No call fails that did not before: any test stops at a CL error.
    // Answers also steer a test's set-up, which may then throw, hang or complain though the test checks
    // nothing.
    by_a_check,
  };

  std::string kind;     // Such as "kernel-not-run".
  std::string target;   // The function, and the query if there is one.
  std::string wrapper;  // As after --wrap.
  Proof proof = Proof::no_error;

  std::string name() const { return kind + " " + target; }
};

const std::vector<std::string>& mutation_kinds();

// For a sub-test whose untouched run left `notes`. Those most likely to be noticed, and cheaply, come first.
std::vector<Mutation> mutations_for(const FaultNotes& notes);

}  // namespace ocltst::campaigns
