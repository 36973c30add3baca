#include <bit>
#include <cfloat>
#include <cmath>
#include <optional>

#include "kernel_test.hpp"

namespace {

// Holds every value of every scalar type.
using Exact = long double;
static_assert(LDBL_MANT_DIG >= 64);

struct Target {
  std::string label;
  Lane lane;
  bool saturates;
  cl_uint number;  // In conversions.cl.
};

std::vector<Target> conversion_targets() {
  std::vector<Target> targets;
  for (const Lane& lane : kAllLanes) {
    targets.push_back({fmt::format("to_{}", lane.label), lane, false, cl_uint(targets.size())});
    if (!lane.is_float())
      targets.push_back({targets.back().label + "_sat", lane, true, cl_uint(targets.size())});
  }
  return targets;
}

Exact value_of(const Lane& lane, Wide stored) {
  if (!lane.is_float()) return stored;
  return lane.size() == 4 ? std::bit_cast<float>(uint32_t(stored)) : std::bit_cast<double>(uint64_t(stored));
}

Wide nearest_in(const Lane& lane, Exact value) {
  if (!lane.is_float()) return lane.wrap(Wide(value));
  return lane.size() == 4 ? std::bit_cast<uint32_t>(float(value)) : std::bit_cast<uint64_t>(double(value));
}

Exact round_to_integer(Exact value, std::string_view rounding) {
  if (rounding == "_rte") return std::nearbyint(value);
  if (rounding == "_rtp") return std::ceil(value);
  return rounding == "_rtn" ? std::floor(value) : std::trunc(value);
}

template <class Real>
Exact round_to(Exact value, std::string_view rounding) {
  const Real nearest = value;
  const bool down = rounding == "_rtn" || (rounding == "_rtz" && value > 0);
  const bool up = rounding == "_rtp" || (rounding == "_rtz" && value < 0);
  if (down && nearest > value) return std::nextafter(nearest, Real(-INFINITY));
  if (up && nearest < value) return std::nextafter(nearest, Real(INFINITY));
  return nearest;
}

// OpenCL C, "Explicit Conversions": each rounding mode, around every limit and tie. Results that are
// implementation-defined are not judged.
class ConversionTest : public KernelTest {
 protected:
  Axis<Lane> from{this, "from", kAllLanes};
  Axis<Target> to{this, "to", conversion_targets()};

  void convert_at(size_t width) {
    require_type(from->type);
    require_type(to->lane.type);
    if (width == 3) require_c_version(110);
    floats = device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>();
    const auto in = inputs();
    const auto out = poisoned_buffer(kRoundings.size() * kValueCount * to->lane.size());
    const auto options = fmt::format("{} -D FROM={} -D WIDTH={}", type_options(), from->label, width);

    launch(kernel("conversions.cl", "convert_all", options), kValueCount / width, out,
           buffer_from(from->pack(in)), to->number);

    const auto results = to->lane.unpack(read(out));
    size_t judged = 0;
    std::string oddity;
    for (size_t i = 0; i < results.size(); ++i) {
      const char* rounding = kRoundings[i / kValueCount];
      const Exact value = value_of(*from, in[i % kValueCount]), actual = value_of(to->lane, results[i]);
      const auto expected = reference(value, rounding);
      if (!expected) continue;
      ++judged;
      if (std::isnan(*expected) ? std::isnan(actual) : results[i] == nearest_in(to->lane, *expected))
        continue;
      oddity = fmt::format("convert_{}{}{}(({}){:.21g}): expected {:.21g}, got {:.21g}",
                           to->lane.vector_name(width), to->saturates ? "_sat" : "", rounding, from->label,
                           value, *expected, actual);
      // Before OpenCL 3.1 a NaN only "should" saturate to 0, and the conformance tests take any result.
      if (!std::isnan(value) || !to->saturates || has_version(3, 1)) fail(oddity);
    }
    if (!oddity.empty()) warn(oddity);
    expect(judged > 0, "some results are defined");
  }

 private:
  cl_device_fp_config floats = 0;

  std::vector<Wide> inputs() {
    std::vector<Wide> values;
    const auto add_with_neighbours = [&](Exact value) {
      for (const Exact sign : {1, -1}) {
        for (const int step : {-1, 0, 1})
          values.push_back(from->wrap(nearest_in(*from, sign * value) + step));
      }
    };
    for (const Exact small : {0.0, 0.5, 1.0, 1.5, 2.5}) add_with_neighbours(small);
    for (const int power : {7, 8, 15, 16, 23, 24, 25, 31, 32, 40, 52, 53, 54, 62, 63, 64}) {
      const Exact edge = std::ldexp(Exact{1}, power);
      for (const Exact near : {0.0, -0.5, -1.0, 0.5}) add_with_neighbours(edge + near);
      // Half-way between two floats, and between two doubles.
      for (const Exact part : {0x1p-24, 0x3p-24, 0x1p-53, 0x3p-53}) add_with_neighbours(edge + edge * part);
    }
    if (from->is_float()) {
      for (const Exact far : {0x1p-149, 0x1p-126, 0x1.fffffep127, 0x1.ffffffp127, 1e300, HUGE_VAL}) {
        add_with_neighbours(far);
      }
    }
    while (values.size() < kValueCount) {
      const int power = rng().between(-2, to->lane.bits());
      values.push_back(from->is_float() ? nearest_in(*from, std::ldexp(rng().between(-1.0, 1.0), power))
                                        : from->draw(rng()));
    }
    return values;
  }

  bool device_holds(const Lane& lane, Exact value) const {
    if (!lane.is_float() || lane.size() == 8) return true;
    if (!(std::abs(value) <= FLT_MAX)) return floats & CL_FP_INF_NAN;
    return value == 0 || std::abs(value) >= FLT_MIN || (floats & CL_FP_DENORM);
  }

  std::optional<Exact> reference(Exact value, std::string_view rounding) const {
    const Lane& lane = to->lane;
    if (!device_holds(*from, value) || !device_holds(lane, value)) return std::nullopt;
    if (lane.is_float() && lane.size() == 8) return round_to<double>(value, rounding);
    if (lane.is_float()) {
      const bool truncates = rounding.empty() && !(floats & CL_FP_ROUND_TO_NEAREST);
      return round_to<float>(value, truncates ? "_rtz" : rounding);
    }
    const Exact whole = round_to_integer(value, rounding), least = lane.least(), most = lane.most();
    if (to->saturates) return std::isnan(whole) ? 0 : std::clamp(whole, least, most);
    if (whole >= least && whole <= most) return whole;
    if (from->is_float() || lane.is_signed()) return std::nullopt;
    return lane.wrap(Wide(whole));
  }
};

class Convert : public ConversionTest {
  void run() override { convert_at(1); }
};
OCLTST_TEST(Convert);

// Four lanes. ConvertEveryVector has the other widths.
class ConvertVector : public ConversionTest {
  void run() override { convert_at(4); }
};
OCLTST_TEST(ConvertVector);

class ConvertEveryVector : public ConversionTest {
  Axis<size_t> width{this, "width", {2, 3, 8, 16}};

  void run() override { convert_at(*width); }
};
OCLTST_TEST(ConvertEveryVector, .tags = {"slow"});

}  // namespace
