// The sub-group and work-group functions of OpenCL C, with their host references.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <ocltst/clc/value.hpp>

// What one work-item brings to a call.
struct Member {
  bool active = true;
  clc::Value x;
  uint32_t n = 0;  // An index, a mask or a distance.
};

// One call by a sub-group or a work-group.
struct Meeting {
  std::vector<Member> members;
  size_t max_size = 0;
  size_t cluster_size = 0;
};

// For each member. Nothing where the result is undefined.
using Results = std::vector<std::optional<clc::Value>>;

inline constexpr clc::Type kBallot = clc::kUint.vector(4);

struct Function {
  // The types of x. The first two stand for int and uint4.
  enum Takes { kPredicate, kBits, kIntegerScalars, kScalars, kVectors };
  enum Gives { kSame, kTruth, kCount, kBallotBits };
  // The values of x that are defined, exact in any order, and likely to show a fault.
  enum Values {
    kAny,
    kTerms,
    kFactors,
    kMostlyOnes,
    kMostlyZeros,
    kTruths,
    kAnyTruths,
    kNearlyEqual,
    kBallots,
    kOneBallot
  };
  // The same for n. The first two are constants.
  enum Index { kZero, kOne, kOneMember, kEachMember, kEachXor, kEachUp, kEachDown, kOneDistance };

  clc::Type result(clc::Type type) const;
  bool is_of_work_group() const { return name.starts_with("work_group"); }

  std::string name;
  std::string arguments;  // In the terms of calls.cl.
  std::function<Results(const Meeting&)> reference;
  Takes takes = kScalars;
  Gives gives = kSame;
  Values values = kAny;
  Index index = kZero;
  std::string variant{};    // Tells two rows of one function apart.
  std::string extension{};  // None for the core functions, which a whole team must reach.
};

using Functions = std::vector<Function>;

Functions core_functions();
Functions ballot_functions();
Functions vote_functions();
Functions non_uniform_arithmetic();
Functions non_uniform_logic();
Functions clustered_reductions();
Functions shuffles();
Functions relative_shuffles();
Functions rotations();
Functions work_group_functions();
// For one, two and three dimensions.
Functions work_group_broadcasts();
Functions work_group_arithmetic();
