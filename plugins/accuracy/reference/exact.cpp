#include "exact.hpp"

#include <cmath>

namespace accuracy {
namespace {

using Operation = std::function<int(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr)>;

// `operation` rounds toward zero, and gives nonzero if that was inexact.
Exact rounded_to_odd(Operation operation) {
  return [operation = std::move(operation)](const Arguments& at, Precision) {
    constexpr int kBits = 64;
    MPFR_DECL_INIT(x, 53);
    MPFR_DECL_INIT(y, 53);
    MPFR_DECL_INIT(z, 53);
    MPFR_DECL_INIT(result, kBits);
    mpfr_set_d(x, at[0], MPFR_RNDN);
    mpfr_set_d(y, at[1], MPFR_RNDN);
    mpfr_set_d(z, at[2], MPFR_RNDN);
    if (operation(result, x, y, z) != 0 && mpfr_min_prec(result) < kBits) {
      (mpfr_signbit(result) ? mpfr_nextbelow : mpfr_nextabove)(result);
    }
    // Far outside the range of doubles, only the side matters.
    constexpr mpfr_exp_t kFar = 4000;
    if (mpfr_regular_p(result) && std::abs(mpfr_get_exp(result)) > kFar) {
      mpfr_set_exp(result, mpfr_get_exp(result) < 0 ? -kFar : kFar);
    }
    return mpfr_get_ld(result, MPFR_RNDZ);
  };
}

}  // namespace

Exact exact(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) {
  return rounded_to_odd([=](auto to, auto x, auto, auto) { return function(to, x, MPFR_RNDZ); });
}

Exact exact(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return rounded_to_odd([=](auto to, auto x, auto y, auto) { return function(to, x, y, MPFR_RNDZ); });
}

Exact exact(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return rounded_to_odd([=](auto to, auto x, auto y, auto z) { return function(to, x, y, z, MPFR_RNDZ); });
}

Exact exact(int (*function)(mpfr_ptr, mpfr_srcptr, long, mpfr_rnd_t)) {
  return rounded_to_odd(
      [=](auto to, auto x, auto y, auto) { return function(to, x, mpfr_get_si(y, MPFR_RNDZ), MPFR_RNDZ); });
}

}  // namespace accuracy
