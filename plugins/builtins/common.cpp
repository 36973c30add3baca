#include <numbers>

#include <ocltst/clc/built_ins.hpp>

#include "function_test.hpp"

namespace {

// `shape` has a letter for each argument: v for the call's type, and s for its scalar.
Function common_function(const char* name, std::string_view shape, std::string_view result,
                         const std::function<Reference(Type)>& reference,
                         const Draw& draw = edges_then_random) {
  const bool has_scalar = shape.find('s') != shape.npos;
  return {fmt::format("{}{}", name, has_scalar ? "_scalar" : ""),
          kReals,
          at_widths(has_scalar ? kVectorWidths : kAllWidths,
                    [=](Type type) {
                      std::vector<Type> parameters;
                      for (const char letter : shape)
                        parameters.push_back(letter == 's' ? type.lane() : type);
                      return Call{call_text(name, shape.size()), type, parameters, reference(type), draw};
                    }),
          110,
          "",
          fmt::format("OpenCL C, sections {} and 7.4: {} gives {}.", name[0] == 'f' ? "6.15.2" : "6.15.4",
                      name, result)};
}

Function exact_function(const char* name, std::string_view shape, std::string_view result) {
  return common_function(name, shape, result,
                         [=](Type type) { return like_built_in(name, shape.size(), type); });
}

// fmin(fmax(x, y), z), so also for infinities, and for an x that is no number.
Reference clamped(Type type) {
  return
      [=, raise = find_built_in("fmax", 2, type), lower = find_built_in("fmin", 2, type)](const Place& at) {
        const Outcome raised = raise->lane({type, at[0], at[1], 0, at.device});
        if (!raised || !(value_of(type, at[1]) <= value_of(type, at[2]))) return Wanted();
        return if_defined(lower->lane({type, *raised, at[2], 0, at.device}));
      };
}

std::function<Reference(Type)> scaled_by(Exact factor) {
  return [=](Type type) {
    return [=](const Place& at) -> Wanted {
      const Exact x = value_of(type, at[0]);
      if (!at.device.holds(type, x)) return Open{};
      return Near{x * factor, 2 * ulp_at(type, x * factor)};
    };
  };
}

// The limits of mix and smoothstep are for float. Where none is given, the formula still is: so the result
// may be off by what a few roundings of values up to `largest` explain, and by no less than that of a float.
Near within_limit(Type type, Exact value, Exact limit_of_float, Exact largest) {
  return {value, std::max(limit_of_float, 16 * ulp_at(type, largest))};
}

Reference mixed(Type type) {
  return [=](const Place& at) {
    const Exact x = value_of(type, at[0]), y = value_of(type, at[1]);
    return within_limit(type, x + (y - x) * value_of(type, at[2]), 1e-3, std::max(std::abs(x), std::abs(y)));
  };
}

// From 0 to 1, which are as likely as any.
double fraction(ocltst::Random& random) { return std::clamp(random.between(-8, 136), 0, 128) / 128.0; }

void blend(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  moderate_reals(arguments, item, random);
  const double noise = item % 2 ? 1 : random.between(0.5, 1.0);
  fill_lanes(arguments[2], [&] { return rounded(arguments[2].type, fraction(random) * noise); });
}

Reference smoothed(Type type) {
  return [=](const Place& at) {
    const Exact low = value_of(type, at[0]), high = value_of(type, at[1]);
    const Exact t = std::clamp<Exact>((value_of(type, at[2]) - low) / (high - low), 0, 1);
    return within_limit(type, t * t * (3 - 2 * t), 1e-5, 1);
  };
}

// Edges in order, and a value that is below, on, between or above them.
void around_edges(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  moderate_reals(arguments, item, random);
  const Type type = arguments[0].type;
  const auto real = [&](size_t argument, size_t i) { return value_of(type, arguments[argument].lane(i)); };
  for (size_t i = 0; i < type.lanes; ++i)
    arguments[1].set_lane(i, rounded(type, real(0, i) + std::abs(real(1, i))));
  for (size_t i = 0; i < arguments[2].type.lanes && item % 4 != 0; ++i)
    arguments[2].set_lane(i, rounded(type, std::lerp(real(0, i), real(1, i), Exact{fraction(random)})));
}

// With the two math functions that also take a scalar beside a vector.
std::vector<Function> common_functions() {
  constexpr auto kClamped = "exactly fmin(fmax(x, minval), maxval)";
  constexpr auto kLesser = "exactly the lesser of its arguments",
                 kGreater = "exactly the greater of its arguments";
  constexpr auto kStep = "0 if x is below the edge, and otherwise 1";
  constexpr auto kMixed = "x + (y - x) * a, for floats within 1e-3";
  constexpr auto kSmooth =
      "t * t * (3 - 2 * t) of x's clamped place t between the edges, for floats within 1e-5";
  constexpr Exact kDegreesInRadian = 180 / std::numbers::pi_v<Exact>;
  return {common_function("clamp", "vvv", kClamped, clamped),
          common_function("clamp", "vss", kClamped, clamped),
          exact_function("min", "vv", kLesser),
          exact_function("min", "vs", kLesser),
          exact_function("max", "vv", kGreater),
          exact_function("max", "vs", kGreater),
          exact_function("step", "vv", kStep),
          exact_function("step", "sv", kStep),
          exact_function("sign", "v", "1, -1 or a zero of the sign of x, and 0 for a NaN"),
          common_function("degrees", "v", "x * 180 / pi within 2 ulp", scaled_by(kDegreesInRadian)),
          common_function("radians", "v", "x * pi / 180 within 2 ulp", scaled_by(1 / kDegreesInRadian)),
          common_function("mix", "vvv", kMixed, mixed, blend),
          common_function("mix", "vvs", kMixed, mixed, blend),
          common_function("smoothstep", "vvv", kSmooth, smoothed, around_edges),
          common_function("smoothstep", "ssv", kSmooth, smoothed, around_edges),
          exact_function("fmin", "vs", "the lesser of each lane and the scalar, or the one that is no NaN"),
          exact_function("fmax", "vs", "the greater of each lane and the scalar, or the one that is no NaN")};
}
const ocltst::Register<TestOfTable<common_functions>> common_test(
    "Common", {.rule = "OpenCL C, sections 6.15.4 and 7.4: each common function gives its defined result "
                       "within its limit, also with a scalar beside a vector."});

}  // namespace
