#include "function_test.hpp"

namespace {

using Point = std::array<Exact, 4>;

constexpr std::array kOnlyFloat{kFloat};

Point point_of(const Value& value) {
  Point point{};
  for (size_t i = 0; i < value.type.lanes; ++i) point[i] = value_of(value.type, value.lane(i));
  return point;
}

Exact dot_of(const Point& p, const Point& q) { return p[0] * q[0] + p[1] * q[1] + p[2] * q[2] + p[3] * q[3]; }

// The limit of dot and cross: `epsilons` times the square of the largest operand. For doubles the table names
// the epsilon of float, which looks like a slip.
Near within_epsilons(const Place& at, Exact value, size_t epsilons) {
  const Type type = at.arguments[0].type.lane();
  Exact largest = 0;
  for (const Value& argument : at.arguments) {
    for (const Exact each : point_of(argument)) largest = std::max(largest, std::abs(each));
  }
  const Exact scale = largest * largest * epsilons;
  return {value, scale * ulp_at(type == kDouble ? kFloat : type, 1), scale * ulp_at(type, 1)};
}

Wanted dot_product(const Place& at) {
  const Exact value = dot_of(point_of(at.arguments[0]), point_of(at.arguments[1]));
  return within_epsilons(at, value, 2 * at.arguments[0].type.lanes - 1);
}

Wanted cross_product(const Place& at) {
  if (at.lane == 3) return Near{0};
  const Point p = point_of(at.arguments[0]), q = point_of(at.arguments[1]);
  const size_t i = (at.lane + 1) % 3, j = (at.lane + 2) % 3;
  return within_epsilons(at, p[i] * q[j] - p[j] * q[i], 3);
}

// In ulps: a constant, and so many for each lane.
struct Limit {
  double fixed, per_lane;
};
using Limits = std::array<Limit, 3>;  // Of half, float and double.

constexpr Limits kLengthLimits{{{0.25, 0.5}, {2.75, 0.5}, {5.5, 1}}};
constexpr Limits kDistanceLimits{{{0, 2}, {2.5, 2}, {5.5, 2}}};
constexpr Limits kNormalizeLimits{{{1, 1}, {2, 1}, {4.5, 1}}};
constexpr Limits only_of_float(Limit limit) { return {{{}, limit, {}}}; }

Near within_ulps(const Place& at, Exact value, const Limits& limits) {
  const Type type = at.arguments[0].type;
  const Limit limit = limits[std::countr_zero(type.lane_size) - 1];
  return {value, (limit.fixed + limit.per_lane * type.lanes) * ulp_at(type, value)};
}

// Of one point, or between two.
Reference length_within(const Limits& limits) {
  return [=](const Place& at) {
    Point p = point_of(at.arguments[0]);
    const Point q = at.arguments.size() > 1 ? point_of(at.arguments[1]) : Point{};
    for (size_t i = 0; i < p.size(); ++i) p[i] -= q[i];
    return within_ulps(at, std::sqrt(dot_of(p, p)), limits);
  };
}

// With the cases of "Additional Requirements Beyond C99 TC2".
Reference direction_within(const Limits& limits) {
  return [=](const Place& at) -> Wanted {
    Point p = point_of(at.arguments[0]);
    if (p == Point{}) return Near{0};
    if (std::ranges::any_of(p, [](Exact each) { return std::isinf(each); })) {
      for (Exact& each : p) each = std::isinf(each) ? std::copysign(1, each) : 0 * each;
    }
    return within_ulps(at, p[at.lane] / std::sqrt(dot_of(p, p)), limits);
  };
}

// Some lanes are 0, but never all.
void points_between_powers(std::span<Value> arguments, int least, int most, ocltst::Random& random) {
  for (Value& value : arguments) {
    const auto lane = [&] { return real_between_powers(value.type, least, most, random); };
    fill_lanes(value, [&] { return random.next() % 8 ? lane() : 0; });
    value.set_lane(random.next() % value.type.lanes, lane());
  }
}

void moderate_points(std::span<Value> arguments, size_t /*item*/, ocltst::Random& random) {
  points_between_powers(arguments, -3, 4, random);
}

// Points of any size whose differences and distances are normal numbers, which their squares often are not.
void extreme_points(std::span<Value> arguments, size_t item, ocltst::Random& random) {
  const ocltst::RealFormat format = ocltst::format_of(arguments[0].type);
  const int least = std::ilogb(format.least_normal) + (arguments.size() > 1 ? format.digits : 0);
  const int most = std::ilogb(format.largest) - 4;
  const int power = item % 4 == 0 ? least : item % 4 == 1 ? most : random.between(least, most);
  points_between_powers(arguments, power, power + 3, random);
}

// One lane is `special`, and the others are that or one of `others`. Each has either sign.
Draw points_with(double special, std::vector<double> others = {}) {
  others.push_back(special);
  return [=](std::span<Value> arguments, size_t /*item*/, ocltst::Random& random) {
    Value& x = arguments[0];
    const auto lane = [&](double real) {
      return ocltst::nearest_bits(x.type, random.next() % 2 ? real : -real);
    };
    fill_lanes(x, [&] { return lane(others[random.next() % others.size()]); });
    x.set_lane(random.next() % x.type.lanes, lane(special));
  };
}

struct Signature {
  size_t arity;
  bool gives_vector;
  Widths widths;
};

constexpr Widths kPointWidths{1, 2, 3, 4}, kSpaceWidths{3, 4};
constexpr Signature kOfPoint{1, false, kPointWidths}, kOfPoints{2, false, kPointWidths};
constexpr Signature kToPoint{1, true, kPointWidths}, kAcross{2, true, kSpaceWidths};

CallsOf geometric(const char* name, const Signature& signature, const Reference& reference,
                  const Draw& draw = moderate_points) {
  // The embedded profile has no limit for any of these.
  const auto in_full_profile = [=](const Place& at) { return at.device.embedded ? Open{} : reference(at); };
  return at_widths(signature.widths, [=](Type type) {
    return Call{call_text(name, signature.arity), signature.gives_vector ? type : type.lane(),
                std::vector(signature.arity, type), in_full_profile, draw};
  });
}

constexpr const char* kGeometricRule =
    "OpenCL C, sections 6.15.5 and 7.4: each geometric function gives its defined result within its limit.";

std::string rule_of(std::string_view label) {
  // The first that the label starts with.
  constexpr std::pair<std::string_view, const char*> kRequirements[] = {
      {"dot", "dot of n lanes is within (2n - 1) * epsilon * max * max, where max is its largest operand"},
      {"cross", "each lane of cross is within 3 * epsilon * max * max, where max is its largest operand"},
      {"length",
       "length of n lanes is within 2.75 + 0.5n ulp for floats, 5.5 + n for doubles and 0.25 + 0.5n for "
       "halves"},
      {"distance",
       "distance of n lanes is within 2.5 + 2n ulp for floats, 5.5 + 2n for doubles and 2n for halves"},
      {"normalize_zero", "normalize returns a vector of zeros as it is"},
      {"normalize_infinity", "normalize takes each infinite lane for 1 or -1, and the others then for 0"},
      {"normalize_nan", "normalize gives a NaN in every lane if any lane is one"},
      {"normalize",
       "normalize of n lanes is within 2 + n ulp for floats, 4.5 + n for doubles and 1 + n for halves"},
      {"fast_length", "fast_length of n lanes is within 8191.5 + n ulp"},
      {"fast_distance", "fast_distance of n lanes is within 8191.5 + 2n ulp"},
      {"fast_normalize",
       "fast_normalize of n lanes is within 8192 + n ulp, and returns a vector of zeros as it is"}};
  for (const auto& [start, requirement] : kRequirements) {
    const bool is_edge_case = start.starts_with("normalize_");
    if (label.starts_with(start))
      return fmt::format("OpenCL C, sections 6.15.5 and {}: {}.", is_edge_case ? "7.5.1" : "7.4",
                         requirement);
  }
  return "";
}

// The limits hold also where a square would overflow or underflow, but for the fast functions, which are
// defined by their squares.
std::vector<Function> geometric_functions() {
  const Reference length = length_within(kLengthLimits), distance = length_within(kDistanceLimits);
  const Reference direction = direction_within(kNormalizeLimits);
  const Reference fast_direction = direction_within(only_of_float({8192, 1}));
  std::vector<Function> functions{
      {"dot", kReals, geometric("dot", kOfPoints, dot_product)},
      {"cross", kReals, geometric("cross", kAcross, cross_product)},
      {"length", kReals, geometric("length", kOfPoint, length)},
      {"length_extreme", kReals, geometric("length", kOfPoint, length, extreme_points)},
      {"distance", kReals, geometric("distance", kOfPoints, distance)},
      {"distance_extreme", kReals, geometric("distance", kOfPoints, distance, extreme_points)},
      {"normalize", kReals, geometric("normalize", kToPoint, direction)},
      {"normalize_extreme", kReals, geometric("normalize", kToPoint, direction, extreme_points)},
      {"fast_length", kOnlyFloat,
       geometric("fast_length", kOfPoint, length_within(only_of_float({8191.5, 1})))},
      {"fast_distance", kOnlyFloat,
       geometric("fast_distance", kOfPoints, length_within(only_of_float({8191.5, 2})))},
      {"fast_normalize", kOnlyFloat, geometric("fast_normalize", kToPoint, fast_direction)},
      {"fast_normalize_zero", kOnlyFloat,
       geometric("fast_normalize", kToPoint, fast_direction, points_with(0))},
      {"normalize_zero", kReals, geometric("normalize", kToPoint, direction, points_with(0))},
      {"normalize_infinity", kReals,
       geometric("normalize", kToPoint, direction, points_with(INFINITY, {0, 3}))},
      {"normalize_nan", kReals,
       geometric("normalize", kToPoint, direction, points_with(NAN, {0, 3, INFINITY}))},
  };
  for (Function& function : functions) function.rule = rule_of(function.label);
  return functions;
}

constexpr bool all_but_half(Type lane) { return lane != kHalf; }

const ocltst::Register<TestOfTable<geometric_functions, all_but_half>> geometric_test(
    "Geometric", {.rule = kGeometricRule});
const ocltst::Register<TestOfTable<geometric_functions, only_half>> geometric_half_test(
    "GeometricHalf", {.rule = kGeometricRule});

}  // namespace
