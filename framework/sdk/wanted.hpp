// For a test that judges by itself. Just before it fails, it says what would have been right, so that a
// reproducer can demand that. The checks do so on their own.
#pragma once

#include <ocltst/sdk/detail/instance.hpp>

namespace ocltst {

// The lane at `actual`, where a read or a map put it, should be a number between those with these bits. A NaN
// stands for every NaN.
void tell_wanted(Instance& test, ElementType lane, const void* actual, uint64_t least, uint64_t most);

inline void tell_wanted(Instance& test, ElementType lane, const void* actual, uint64_t bits) {
  tell_wanted(test, lane, actual, bits, bits);
}

// The same, for the numbers on both sides of `right` for which `is_right` holds. All are given as bits.
void tell_wanted_around(Instance& test, ElementType lane, const void* actual, uint64_t right,
                        const std::function<bool(uint64_t)>& is_right);

// The last callback that was registered and has not come should have.
void tell_wanted_callback(Instance& test);

}  // namespace ocltst
