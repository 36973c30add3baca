// Calls one function in one type, and compares each work-item's result with the reference.
#pragma once

#include <span>

#include <ocltst/clc/mismatches.hpp>

#include "functions.hpp"
#include "group_test.hpp"

struct Call {
  std::string label;
  Function function;
  clc::Type type;
  std::string extension;  // That the function needs in this type.
};

using Calls = std::vector<Call>;

// Each function in each of the types that it takes. One with a fixed type counts as taking uint.
Calls calls_of(const Functions& functions, std::span<const clc::Type> types);

struct Circumstances {
  bool diverges = false;   // The call is in a branch that only some take.
  bool one_value = false;  // The compiler can see that all bring the same value.
  size_t cluster_size = 4;
  size_t required_size = 0;
};

class CallTest : public GroupTest {
 protected:
  // One program holds all `neighbours`, of which `call` is one. A shape with no ranges has the largest
  // groups.
  void expect_right(const Call& call, const Calls& neighbours, Shape shape, const Circumstances& how = {});

 private:
  cl::Kernel kernel_for(const Call& call, const Calls& neighbours, const Circumstances& how);
  std::vector<Meeting> draw_meetings(const Call& call, const std::vector<Team>& teams,
                                     const Circumstances& how);
  // Gives the number of defined results.
  size_t compare(const Call& call, const Team& team, const Meeting& meeting, const ocltst::Bytes& results,
                 clc::Mismatches& mismatches);
};
