// The exact reference, from MPFR.
#pragma once

#include <mpfr.h>

#include "functions.hpp"

namespace accuracy {

Exact exact(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t));
Exact exact(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t));
Exact exact(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t));
Exact exact(int (*function)(mpfr_ptr, mpfr_srcptr, long, mpfr_rnd_t));

}  // namespace accuracy
