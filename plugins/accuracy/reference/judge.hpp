// Whether one result is allowed, by the exact reference.
#pragma once

#include "functions.hpp"

namespace accuracy {

// What a device says of its arithmetic in one precision.
struct Arithmetic {
  Precision precision = Precision::kFloat;
  bool embedded = false;
  bool flushes = false;
  bool toward_zero = false;
  bool has_inf_nan = true;
};

struct Verdict {
  bool allowed = true;
  double ulps = 0;  // Infinite where a prescribed value is wrong.
};

class Judge {
 public:
  Judge(const Function& function, Arithmetic arithmetic);

  const Function& function() const { return function_; }
  const Arithmetic& arithmetic() const { return arithmetic_; }
  double limit() const;

  Verdict operator()(const Arguments& at, double actual) const;

  // Call it before a thread that has judged ends.
  static void free_thread_caches();

 private:
  bool allowed_if_flushed(Arguments at, size_t from, bool any_flushed, double actual) const;
  Verdict as_given(const Arguments& at, double actual) const;
  Verdict against(long double reference, const Arguments& at, double actual) const;
  bool prescribed(long double reference, const Arguments& at) const;
  bool is_rounded(long double reference, double actual) const;
  double ulps_between(long double reference, double actual) const;
  double nearest(long double value) const;

  const Function& function_;
  Arithmetic arithmetic_;
  int digits_;
  int largest_exponent_;
  long double smallest_normal_;
};

}  // namespace accuracy
