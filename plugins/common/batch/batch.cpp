#include "batch.hpp"

#include <algorithm>
#include <utility>

#include <ocltst/clc/conversions.hpp>
#include <ocltst/clc/device.hpp>
#include <ocltst/clc/mismatches.hpp>
#include <ocltst/sdk/wanted.hpp>

namespace clc {
namespace {

constexpr size_t kGroupSize = 32;

// Judges the lanes of one call's results.
class LaneJudge {
 public:
  LaneJudge(ocltst::Test& test, Mismatches& mismatches, const Call& call)
      : test_(test), mismatches_(mismatches), call_(call), type_(call.result.lane()) {}

  void judge(const Place& at, const uint8_t* lane) {
    const Wanted wanted = call_.reference(at);
    if (const auto* bits = std::get_if<Wide>(&wanted)) judge_bits(at, lane, *bits);
    if (const auto* near = std::get_if<Near>(&wanted)) judge_near(at, lane, *near);
  }

  size_t judged = 0;
  std::string oddity;

 private:
  void judge_bits(const Place& at, const uint8_t* lane, Wide expected) {
    ++judged;
    const uint64_t actual = ocltst::load_lane(type_, lane);
    if (actual == bits_of(type_, expected) || (is_nan(type_, actual) && is_nan(type_, expected))) return;
    const auto fail = [&test = test_, type = type_, lane, expected,
                       what = describe(at, literal(Value::filled(type_, expected)), actual)] {
      ocltst::tell_wanted(test, type, lane, bits_of(type, expected));
      test.expect_equal(std::span(lane, type.size()), pack(type, {expected}), what);
    };
    mismatches_.add(is_at_edge(at, expected, actual), fail);
  }

  void judge_near(const Place& at, const uint8_t* lane, const Near& near) {
    const ocltst::RealFormat format = ocltst::format_of(type_);
    const Exact magnitude = std::abs(near.value);
    const bool is_finite = std::isfinite(near.value);
    if (is_finite ? magnitude + near.error > format.largest : !at.device.holds(type_, near.value)) return;
    ++judged;
    const uint64_t bits = ocltst::load_lane(type_, lane);
    const Exact actual = value_of(type_, bits), error = std::abs(actual - near.value);
    if (actual == near.value || error <= near.advised || (std::isnan(actual) && std::isnan(near.value)))
      return;
    if (actual == 0 && magnitude - near.error < format.least_normal && !at.device.has(type_, CL_FP_DENORM))
      return;
    const auto within = [&](Exact limit) {
      return describe(at, fmt::format("{:.17g} within {:.3g}", near.value, limit), bits);
    };
    if (!(error <= near.error)) {
      const auto bound = [&](Exact side) {
        return ocltst::nearest_bits(type_, static_cast<double>(near.value + (is_finite ? side : 0)));
      };
      return mismatches_.add(is_at_edge(at, rounded(type_, near.value), bits), within(near.error),
                             {type_, lane, bound(-near.error), bound(near.error)});
    }
    if (oddity.empty()) oddity = within(near.advised);
  }

  // An edge value in another lane counts only if the result shows that it has spread, as in normalize.
  bool is_at_edge(const Place& at, Wide expected, Wide actual) const {
    const bool has_spread = is_edge(type_, actual);
    for (const Value& argument : at.arguments) {
      for (size_t i = 0; i < argument.type.lanes; ++i) {
        const bool counts = has_spread || argument.type.lanes == 1 || i == at.lane;
        if (counts && is_edge(argument.type.lane(), argument.lane(i))) return true;
      }
    }
    return is_edge_result(type_, expected, actual);
  }

  std::string describe(const Place& at, std::string_view expected, uint64_t actual) const {
    std::string text = call_.text;
    for (size_t a = 0; a < at.arguments.size(); ++a)
      text += fmt::format("\n  {} = {}", kArgumentNames[a], literal(at.arguments[a]));
    return fmt::format("{}\n  work-item {}, lane {} of {}: expected {}, got {}{}", text, at.item, at.lane,
                       call_.result.name(), expected, literal(Value::filled(type_, actual)),
                       type_.is_float() ? fmt::format(" = {:.17g}", value_of(type_, actual)) : "");
  }

  ocltst::Test& test_;
  Mismatches& mismatches_;
  const Call& call_;
  Type type_;
};

}  // namespace

Batch::Batch(std::vector<Call> calls) : calls_(std::move(calls)) {
  const auto take_room = [&](size_t& bytes, Type type) {
    if (std::ranges::count(lane_types_, type.lane()) == 0) lane_types_.push_back(type.lane());
    return std::exchange(bytes, bytes + type.size());
  };
  for (const Call& call : calls_) {
    offsets_.push_back({take_room(result_bytes_, call.result), {}});
    for (const Type& type : call.parameters)
      offsets_.back().arguments.push_back(take_room(argument_bytes_, type));
  }
}

void Batch::run(ocltst::Test& test, const cl::Kernel& kernel, size_t items) const {
  const size_t group_size = std::bit_floor(std::min(kGroupSize, test.largest_group(kernel)));
  const Arithmetic device = arithmetic_of(test);
  const ocltst::Bytes in = draw_arguments(test.rng(), items);
  const auto out = test.poisoned_buffer(items * result_bytes_);

  test.launch(kernel, {.global = items, .local = group_size}, out, test.hold(test.buffer_from(in)));

  const ocltst::Bytes results = test.read(out);
  Mismatches mismatches(test);
  for (size_t c = 0; c < calls_.size(); ++c) {
    const Type result = calls_[c].result;
    LaneJudge judge(test, mismatches, calls_[c]);
    std::vector<Value> arguments = blank_arguments(c);
    for (size_t item = 0; item < items; ++item) {
      for (size_t a = 0; a < arguments.size(); ++a) {
        const Type type = arguments[a].type;
        arguments[a] = Value::load(type, &in[items * offsets_[c].arguments[a] + item * type.size()]);
      }
      const uint8_t* lanes = &results[items * offsets_[c].result + item * result.size()];
      for (size_t lane = 0; lane < result.lanes; ++lane)
        judge.judge({arguments, lane, item, items, group_size, device}, lanes + lane * result.lane_size);
    }
    if (!judge.oddity.empty()) test.warn(judge.oddity);
    if (judge.judged == 0) mismatches.report();
    test.require(judge.judged > 0, "the device is held to no result of " + calls_[c].text);
  }
  mismatches.report();
  test.expect(!calls_.empty(), "there are calls");
}

ocltst::Bytes Batch::draw_arguments(ocltst::Random& random, size_t items) const {
  ocltst::Bytes bytes = ocltst::poisoned(items * std::max<size_t>(argument_bytes_, 1));
  for (size_t c = 0; c < calls_.size(); ++c) {
    std::vector<Value> arguments = blank_arguments(c);
    for (size_t item = 0; item < items; ++item) {
      calls_[c].draw(arguments, item, random);
      for (size_t a = 0; a < arguments.size(); ++a)
        arguments[a].store(&bytes[items * offsets_[c].arguments[a] + item * arguments[a].type.size()]);
    }
  }
  return bytes;
}

std::vector<Value> Batch::blank_arguments(size_t call) const {
  std::vector<Value> arguments;
  for (const Type& type : calls_[call].parameters) arguments.push_back({type});
  return arguments;
}

}  // namespace clc
