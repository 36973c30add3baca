#include <cmath>

#include <ocltst/sdk/lane_bits.hpp>
#include <ocltst/sdk/record.hpp>
#include <ocltst/sdk/wanted.hpp>

namespace ocltst {
namespace {

// A lane's place among all, in the order of their numbers.
uint64_t rank_of(ElementType lane, uint64_t bits) {
  if (lane.is_float() && (bits & lane.sign_bit()) != 0) return ~bits & lane.lane_mask();
  return lane.is_float() || lane.is_signed() ? bits ^ lane.sign_bit() : bits;
}

uint64_t bits_ranked(ElementType lane, uint64_t rank) {
  if (lane.is_float() && (rank & lane.sign_bit()) == 0) return ~rank & lane.lane_mask();
  return lane.is_float() || lane.is_signed() ? rank ^ lane.sign_bit() : rank;
}

// The most steps, up to `limit`, for which it holds.
uint64_t farthest(uint64_t limit, const std::function<bool(uint64_t)>& holds) {
  uint64_t reached = 0, stride = 1;
  for (; stride != 0 && stride <= limit - reached && holds(reached + stride); stride *= 2) reached += stride;
  while ((stride /= 2) > 0) {
    if (stride <= limit - reached && holds(reached + stride)) reached += stride;
  }
  return reached;
}

}  // namespace

void tell_wanted(Instance& test, ElementType lane, const void* actual, uint64_t least, uint64_t most) {
  detail::Record::of(&test).tell_expectation({.actual_value = actual,
                                              .value = &least,
                                              .value_size = static_cast<uint32_t>(lane.lane_size),
                                              .kind = lane.is_float()    ? OCLTST_WANTED_REAL
                                                      : lane.is_signed() ? OCLTST_WANTED_SIGNED
                                                                         : OCLTST_WANTED_UNSIGNED,
                                              .most = &most});
}

void tell_wanted_callback(Instance& test) {
  detail::Record::of(&test).tell_expectation({.kind = OCLTST_WANTED_CALLBACK});
}

void tell_wanted_around(Instance& test, ElementType lane, const void* actual, uint64_t right,
                        const std::function<bool(uint64_t)>& is_right) {
  const auto is_nan = [&](uint64_t bits) { return lane.is_float() && std::isnan(real_of(lane, bits)); };
  if (!is_right(right)) return;
  if (is_nan(right)) return tell_wanted(test, lane, actual, right);
  const auto is_right_at = [&](uint64_t rank) {
    return !is_nan(bits_ranked(lane, rank)) && is_right(bits_ranked(lane, rank));
  };
  const uint64_t rank = rank_of(lane, right);
  const uint64_t below = farthest(rank, [&](uint64_t steps) { return is_right_at(rank - steps); });
  const uint64_t above =
      farthest(lane.lane_mask() - rank, [&](uint64_t steps) { return is_right_at(rank + steps); });
  tell_wanted(test, lane, actual, bits_ranked(lane, rank - below), bits_ranked(lane, rank + above));
}

}  // namespace ocltst
