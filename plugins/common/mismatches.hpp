// Tells a wrong edge value, which is a minor failure, from a wrong ordinary one.
#pragma once

#include <cmath>
#include <functional>
#include <string>

#include <ocltst/sdk/checks.hpp>
#include <ocltst/sdk/lane_bits.hpp>
#include <ocltst/sdk/wanted.hpp>

#include "value.hpp"

namespace clc {

// A floating-point zero, denormal, infinity or NaN.
inline bool is_edge(Type type, Wide lane) {
  if (!type.is_float()) return false;
  const double size = std::abs(ocltst::real_of(type, lane));
  return size < ocltst::format_of(type).least_normal || !std::isfinite(size);
}

// Where zero is right, only the other zero is a matter of edges.
inline bool is_edge_result(Type type, Wide expected, Wide actual) {
  return is_edge(type, expected) &&
         (ocltst::real_of(type, expected) != 0 || ocltst::real_of(type, actual) == 0);
}

// For a reproducer: a lane where a read put it, and the bits of the least and the most that it may be.
struct WrongLane {
  Type type;
  const void* actual;
  uint64_t least;
  uint64_t most = least;
};

// Puts off the first wrong edge value until all the ordinary ones have been seen to be right.
class Mismatches {
 public:
  explicit Mismatches(ocltst::Checks& test) : test_(test) {}

  // `fail` ends the sub-test. What it refers to must last until report().
  void add(bool is_at_edge, std::function<void()> fail) {
    if (!is_at_edge) return fail();
    if (!first_at_edge_) first_at_edge_ = std::move(fail);
  }
  void add(bool is_at_edge, std::string why, ocltst::Where where = ocltst::Where::current()) {
    add(is_at_edge, [&test = test_, text = std::move(why), where] { test.fail(text, where); });
  }
  void add(bool is_at_edge, std::string why, WrongLane lane, ocltst::Where where = ocltst::Where::current()) {
    add(is_at_edge, [&test = test_, text = std::move(why), lane, where] {
      ocltst::tell_wanted(test, lane.type, lane.actual, lane.least, lane.most);
      test.fail(text, where);
    });
  }

  void report() {
    if (!first_at_edge_) return;
    test_.set_severity(ocltst::Severity::kMinor);
    first_at_edge_();
  }

 private:
  ocltst::Checks& test_;
  std::function<void()> first_at_edge_;
};

}  // namespace clc
