// OpenCL C 3.0, "Relative Error as ULPs" and "Edge Case Behavior": each math function is within its limit,
// and gives the prescribed results.
#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include <ocltst/clc/types.hpp>

#include "pipeline.hpp"
#include "reference/plot.hpp"

namespace accuracy {
namespace {

constexpr uint64_t kAllFloats = uint64_t{1} << 32;
constexpr size_t kParts = 16;

struct Case {
  bool takes_one_float() const { return precision == Precision::kFloat && function->arity == 1; }
  // A vector's sample is in no order, since lanes of unlike sizes can disturb each other.
  bool spreads() const { return part || (takes_one_float() && width == 1); }
  clc::Type lane() const { return precision == Precision::kFloat ? clc::kFloat : clc::kDouble; }

  std::string label;
  const Function* function;
  Precision precision;
  size_t width;
  std::optional<size_t> part{};  // Of all floats.
};

bool exists_in(const Function& function, Precision precision) {
  return precision == Precision::kFloat || function.limits.doubles != kUntested;
}

std::vector<Case> list_cases(std::initializer_list<size_t> widths, bool all_floats) {
  std::vector<Case> cases;
  const auto add = [&](Case whole) {
    whole.label = fmt::format("{}-{}{}", whole.function->name, whole.lane().name(),
                              whole.width > 1 ? std::to_string(whole.width) : "");
    if (!all_floats || !whole.takes_one_float()) return cases.push_back(whole);
    for (size_t part = 0; part < kParts; ++part) {
      cases.push_back(
          {fmt::format("{}-part{}", whole.label, part), whole.function, whole.precision, whole.width, part});
    }
  };
  for (const Function& function : functions()) {
    for (const Precision precision : {Precision::kFloat, Precision::kDouble}) {
      if (!exists_in(function, precision)) continue;
      for (const size_t width : widths) add({"", &function, precision, width});
    }
  }
  return cases;
}

// 0 stands for the default.
uint64_t parse_inputs(const ocltst::Param<std::string>& inputs) {
  if (!inputs.given()) return 0;
  if (*inputs == "all") return 1 << 20;  // For the functions that have too many.
  uint64_t count = 0;
  const char* end = inputs->data() + inputs->size();
  if (std::from_chars(inputs->data(), end, count).ptr != end || count == 0 || count > kAllFloats) {
    throw std::invalid_argument(
        fmt::format("--param inputs={}: give all, or a number from 1 to {}", *inputs, kAllFloats));
  }
  return count;
}

std::string read_prelude(const ocltst::Param<std::string>& path) {
  if (!path.given()) return "";
  try {
    const std::string text = ocltst::read_text_file(*path);
    if (text.empty()) throw std::runtime_error("the file is empty");
    return text + "\n";
  } catch (const std::runtime_error& error) {
    throw std::invalid_argument(fmt::format("--param prelude={}: {}", *path, error.what()));
  }
}

std::string call_of(const Function& function) {
  if (!function.expression.empty()) return std::string(function.expression);
  const char* arguments[] = {"x", function.has(kIntegerY) ? "x, TO_INT(y)" : "x, y", "x, y, z"};
  return fmt::format("{}({})", function.name, arguments[function.arity - 1]);
}

// Compiling costs more than the default sample, so there a kernel holds several functions. Not all, since one
// that breaks the compiler takes the others with it. Those that store through a pointer often do.
size_t kernel_of(const Function& function) {
  constexpr size_t kFunctionsInKernel = 16;
  if (function.expression.find('&') != std::string_view::npos) return 0;
  return 1 + (&function - functions().data()) / kFunctionsInKernel;
}

class MathTest : public ocltst::Test {
 protected:
  explicit MathTest(std::initializer_list<size_t> widths)
      : subject{this, "function", list_cases(widths, *inputs == "all")} {}

 private:
  Param<std::string> inputs{this, "inputs", ""};
  Param<std::string> prelude_path{this, "prelude", ""};
  Param<bool> denorms_are_zero{this, "denorms_are_zero", false};
  Param<size_t> threads{this, "threads", std::max(1U, std::thread::hardware_concurrency()), 1, 1024};
  uint64_t sample_size = parse_inputs(inputs);
  std::string prelude = read_prelude(prelude_path);
  Axis<Case> subject;

  // By --build-options.
  static bool is_added_to_builds(std::string_view option) {
    const char* added = std::getenv("OCLTST_BUILD_OPTIONS");
    return added != nullptr && std::string_view(added).find(option) != std::string_view::npos;
  }

  bool may_flush() const { return *denorms_are_zero || is_added_to_builds("-cl-denorms-are-zero"); }

  void run() override {
    for (const char* option : {"-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations",
                               "-cl-finite-math-only", "-cl-no-signed-zeros"}) {
      require(!is_added_to_builds(option), fmt::format("these limits do not hold under {}", option));
    }
    if (subject->precision == Precision::kDouble) require_doubles();
    const Judge judge(*subject->function, arithmetic());
    require(judge.limit() != kUntested, "the embedded profile allows any value");
    if (!prelude.empty())
      warn("the kernel starts with " + *prelude_path + ", which may replace the driver's function");

    const Tally tally =
        Pipeline(*this, judge, apply_kernel(), subject->width * calls_in_item(), batches(judge))
            .run(*threads);
    if (failed()) return;

    const Finding worst = tally.worst();
    const std::string description = tally.describe(worst);
    Judge::free_thread_caches();
    if (worst.verdict.ulps > 0 || !worst.verdict.allowed)
      attach("error.svg", plot(tally, judge.limit(), subject->label));
    // Figures are printed, and the default run's hundreds would bury its failures.
    if (sample_size > 0 && std::isfinite(worst.verdict.ulps))
      measure("worst error", worst.verdict.ulps, "ulp", ocltst::Better::kLower);
    if (tally.wrong() > 0) {
      fail(fmt::format("{} of {}{} results are wrong ({}); the worst: {}", tally.wrong(),
                       tally.seen_enough() ? "the first " : "", tally.judged(), describe_limit(judge.limit()),
                       description));
    }
    log(fmt::format("the worst of {} results: {}", tally.judged(), description));
    expect(tally.judged() > 0);
  }

  static std::string describe_limit(double limit) {
    if (limit == kUnlimited) return "only special values are defined";
    return limit == kRounded ? "they must be correctly rounded" : fmt::format("the limit is {} ulp", limit);
  }

  Arithmetic arithmetic() {
    const cl_device_fp_config config = subject->precision == Precision::kFloat
                                           ? device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>()
                                           : device().getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>();
    // The embedded profile relaxes only floats, and nothing else excuses a missing capability.
    const bool relaxed = subject->precision == Precision::kFloat && is_embedded_profile();
    return {.precision = subject->precision,
            .embedded = relaxed,
            .flushes = may_flush() || (config & CL_FP_DENORM) == 0,
            .toward_zero = relaxed && (config & CL_FP_ROUND_TO_NEAREST) == 0,
            .has_inf_nan = !relaxed || (config & CL_FP_INF_NAN) != 0};
  }

  // Several calls side by side let a CPU overlap them, which in a long run is worth the longer build.
  size_t calls_in_item() const {
    return subject->width == 1 && (subject->part || sample_size >= 1 << 22) ? 8 : 1;
  }

  cl::Kernel apply_kernel() {
    std::string cases;
    if (sample_size > 0) {
      cases = fmt::format("default: result = {};", call_of(*subject->function));
    } else {
      for (const Function& function : functions()) {
        if (!exists_in(function, subject->precision)) continue;
        if (kernel_of(function) != kernel_of(*subject->function)) continue;
        cases += fmt::format("\\\n  case {}: result = {}; break;", &function - functions().data(),
                             call_of(function));
      }
    }
    const auto source = fmt::format(
        "{}#define LANE {}\n#define BITS {}\n#define WIDTH {}\n#define CALLS {}\n#define CASES {}\n{}",
        prelude, subject->lane().name(), clc::unsigned_of(subject->lane()).name(), subject->width,
        calls_in_item(), cases, ocltst::embedded_source("apply.cl"));
    cl::Kernel apply =
        kernel(program_from_source(source, may_flush() ? "-cl-denorms-are-zero" : ""), "apply");
    apply.setArg(4, static_cast<cl_uint>(subject->function - functions().data()));
    return apply;
  }

  // The edge values, and then the sample.
  Batches batches(const Judge& judge) {
    const Case& tried = *subject;
    const bool fast = has_fast_reference(judge);
    uint64_t total = sample_size > 0 ? sample_size : fast ? 8192 : 512;
    if (tried.spreads()) total = tried.part ? kAllFloats : std::bit_ceil(std::max<uint64_t>(total, kBlock));
    const auto shift = static_cast<uint32_t>(32 - std::countr_zero(total));
    if (tried.part) total /= kParts;
    const uint64_t first = tried.part.value_or(0) * total;
    // Large enough to hide a launch and a transfer, and small enough to share out and to stay in a cache.
    const size_t size = std::min<uint64_t>(total, !fast ? 1 << 12 : tried.spreads() ? 1 << 19 : 1 << 16);
    const uint64_t seed = rng().next();
    Inputs edges = edge_inputs(*tried.function, tried.precision);
    if (tried.part) {
      edges.count -= std::erase_if(edges.listed, [&](const Arguments& at) {
        return std::bit_cast<uint32_t>(static_cast<float>(at[0])) / total != *tried.part;
      });
    }

    return {1 + (total + size - 1) / size, std::max(size, edges.count), [=](size_t batch) {
              if (batch == 0) return edges;
              const uint64_t start = (batch - 1) * size;
              const size_t count = std::min<uint64_t>(size, total - start);
              if (!tried.spreads())
                return random_inputs(*tried.function, tried.precision, count, seed + batch);
              return Inputs{
                  .count = count,
                  .spread = Spread{static_cast<uint32_t>(first + start), shift, static_cast<uint32_t>(seed)}};
            }};
  }
};

struct Scalar : MathTest {
  Scalar() : MathTest({1}) {}
};
OCLTST_TEST(Scalar, .timeout = 600);

struct Vector4 : MathTest {
  Vector4() : MathTest({4}) {}
};
OCLTST_TEST(Vector4, .timeout = 600);

struct OtherVectors : MathTest {
  OtherVectors() : MathTest({2, 3, 8, 16}) {}
};
OCLTST_TEST(OtherVectors, .tags = {"slow"}, .timeout = 600);

}  // namespace
}  // namespace accuracy
