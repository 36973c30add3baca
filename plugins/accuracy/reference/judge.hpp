// Whether one result is allowed, by the exact reference.
#pragma once

#include <optional>
#include <string>

#include "functions.hpp"
#include "relaxed.hpp"

namespace accuracy {

struct Verdict {
  bool allowed = true;
  double ulps = 0;  // Infinite where a prescribed value is wrong.
};

class Judge {
 public:
  Judge(const Function& function, Arithmetic arithmetic);

  const Function& function() const { return function_; }
  const Arithmetic& arithmetic() const { return arithmetic_; }
  // In ulps. Relaxed math may allow more.
  double limit() const;
  std::string describe_limit() const;
  // The whole rule, with its section. Empty if the result is up to the device.
  std::string rule() const;
  // Whether the specification requires it.
  bool is_binding() const;

  Verdict operator()(const Arguments& at, double actual) const;
  // Nothing unless relaxed math allows the result whatever its error in ulps. A near `reference` will do.
  std::optional<Verdict> if_relaxed_allows(const Arguments& at, double actual, long double reference) const;

  // Whether a wrong result is only that of an edge value: a zero, a denormal, an infinity or a NaN.
  bool is_at_edge(const Arguments& at, double actual) const;

  // Call it before a thread that has judged ends.
  static void free_thread_caches();

 private:
  bool allowed_if_flushed(Arguments at, size_t from, bool any_flushed, double actual) const;
  Verdict as_given(const Arguments& at, double actual) const;
  Verdict against(long double reference, const Arguments& at, double actual) const;
  bool prescribed(long double reference, const Arguments& at) const;
  bool is_rounded(long double reference, double actual) const;
  double ulps_between(long double reference, double actual) const;
  bool all_finite(const Arguments& at, long double reference) const;
  double nearest(long double value) const;

  const Function& function_;
  Arithmetic arithmetic_;
  const RelaxedRule* rule_ = nullptr;
  int digits_;
  int largest_exponent_;
  long double smallest_normal_;
};

}  // namespace accuracy
