#include "math_test.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include <ocltst/accuracy/reference/plot.hpp>

namespace accuracy {
namespace {

constexpr uint64_t kAllFloats = uint64_t{1} << 32;
constexpr size_t kParts = 16;

bool exists_in(const Function& function, Precision precision) {
  if (precision == Precision::kHalf) return function.limits.halves.full != kUntested;
  return precision == Precision::kFloat || function.limits.doubles != kUntested;
}

void add_case(std::vector<Case>& cases, Case whole, bool all_floats) {
  whole.label =
      fmt::format("{}-{}", whole.function->name, type_of(whole.precision).vector(whole.width).name());
  if (!all_floats || !whole.takes_one(Precision::kFloat)) return cases.push_back(whole);
  for (size_t part = 0; part < kParts; ++part) {
    cases.push_back(whole);
    cases.back().label += fmt::format("-part{}", part);
    cases.back().part = part;
  }
}

std::vector<Case> list_cases(const std::vector<Selection>& selections, bool all_floats) {
  std::vector<Case> cases;
  for (const Selection& selection : selections) {
    for (const Function* function : selection.functions) {
      for (const Precision precision : selection.precisions) {
        if (!exists_in(*function, precision)) continue;
        for (const size_t width : selection.widths)
          add_case(cases, {"", &selection, function, precision, width}, all_floats);
      }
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
// that crashes the compiler takes the others with it. Those that store through a pointer often do.
size_t kernel_of(const Selection& selection, size_t position) {
  constexpr size_t kFunctionsInKernel = 16;
  if (selection.functions[position]->expression.find('&') != std::string_view::npos) return 0;
  return 1 + position / kFunctionsInKernel;
}

size_t position_of(const Case& tried) {
  return std::ranges::find(tried.selection->functions, tried.function) - tried.selection->functions.begin();
}

bool relaxes(Option option) { return option == Option::kFastRelaxed || option == Option::kUnsafe; }

// By --build-options.
bool is_added_to_builds(std::string_view option) {
  const char* added = std::getenv("OCLTST_BUILD_OPTIONS");
  return added != nullptr && std::string_view(added).find(option) != std::string_view::npos;
}

// Under relaxed math an infinity in one lane may spoil the others, and so may the lanes that pad a vector.
Inputs fit_for(const Judge& judge, Inputs inputs, size_t width) {
  if (!judge.arithmetic().relaxed) return inputs;
  keep_constrained(judge, inputs);
  for (; inputs.count % width != 0; ++inputs.count) inputs.listed.push_back(inputs.listed.back());
  return inputs;
}

}  // namespace

std::vector<const Function*> all_of(const std::vector<Function>& table) {
  std::vector<const Function*> all(table.size());
  std::ranges::transform(table, all.begin(), [](const Function& function) { return &function; });
  return all;
}

MathTest::MathTest(std::vector<Selection> chosen)
    : sample_size(parse_inputs(inputs)),
      prelude(read_prelude(prelude_path)),
      selections(std::move(chosen)),
      subject{this, "function", list_cases(selections, *inputs == "all")} {}

void MathTest::run() {
  require_support();
  const Judge judge(*subject->function, arithmetic());
  require(judge.limit() != kUntested, "the embedded profile allows any value");
  set_rule(judge.rule());
  if (!prelude.empty())
    warn("the kernel starts with " + *prelude_path + ", which may replace the driver's function");

  Pipeline pipeline(*this, judge, apply_kernel(), subject->width * calls_in_item(), batches(judge));
  const Tally tally = pipeline.run(*threads);
  if (failed()) return;
  if (tally.wrong() > 0 && judge.is_binding()) pipeline.repeat_for_reproducer(tally.worst());
  report(judge, tally);
}

void MathTest::report(const Judge& judge, const Tally& tally) {
  const Finding worst = tally.worst();
  const std::string description = tally.describe(worst);
  Judge::free_thread_caches();
  if (worst.verdict.ulps > 0 || !worst.verdict.allowed)
    attach("error.svg", plot(tally, judge.limit(), subject->label));
  // Figures are printed, and the default run's hundreds would bury its failures.
  if (sample_size > 0 && std::isfinite(worst.verdict.ulps))
    measure("worst error", worst.verdict.ulps, "ulp", ocltst::Better::kLower);
  const auto counted = fmt::format("{} of {}{} results", tally.wrong(),
                                   tally.seen_enough() ? "the first " : "", tally.judged());
  const bool is_unwritten = tally.poisoned() > kBlock / 8;  // A few may be so by chance.
  set_cause(subject->function->name);
  if (worst.is_at_edge && !is_unwritten) set_severity(ocltst::Severity::kMinor);
  if (tally.wrong() > 0 && judge.is_binding())
    fail(fmt::format("{} are wrong ({}); the worst: {}", counted, judge.describe_limit(), description));
  if (is_unwritten) fail(fmt::format("{} results were never written", tally.poisoned()));
  if (tally.wrong() > 0)
    warn(fmt::format("{} are far off, though no limit is specified; the worst: {}", counted, description));
  log(fmt::format("the worst of {} results: {}", tally.judged(), description));
  expect(tally.judged() > 0);
}

void MathTest::require_support() {
  const Option option = subject->selection->option;
  for (const char* added : {"-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations", "-cl-finite-math-only",
                            "-cl-no-signed-zeros"}) {
    require(relaxes(option) || !is_added_to_builds(added),
            fmt::format("these limits do not hold under {}", added));
  }
  require_type(type_of(subject->precision));
  if (relaxes(option)) require_c_version(200);
  if (option == Option::kCorrectlyRounded) {
    require((device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
            "the device lacks CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT");
  }
}

// The option does not reach halves.
bool MathTest::may_flush() const {
  return subject->precision != Precision::kHalf &&
         (*denorms_are_zero || is_added_to_builds("-cl-denorms-are-zero"));
}

Arithmetic MathTest::arithmetic() {
  const Precision precision = subject->precision;
  const cl_device_fp_config config =
      precision == Precision::kFloat    ? device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>()
      : precision == Precision::kDouble ? device().getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>()
                                        : device().getInfo<CL_DEVICE_HALF_FP_CONFIG>();
  const bool embedded = precision != Precision::kDouble && is_embedded_profile();
  // Nothing else excuses a missing capability.
  const bool optional = embedded || precision == Precision::kHalf;
  return {.precision = precision,
          .embedded = embedded,
          .flushes = may_flush() || (config & CL_FP_DENORM) == 0,
          .toward_zero = optional && (config & CL_FP_ROUND_TO_NEAREST) == 0,
          .has_inf_nan = !optional || (config & CL_FP_INF_NAN) != 0,
          .relaxed = relaxes(subject->selection->option),
          .divides_correctly = subject->selection->option == Option::kCorrectlyRounded};
}

// Several calls side by side let a CPU overlap them, which in a long run is worth the longer build.
size_t MathTest::calls_in_item() const {
  return subject->width == 1 && (subject->part || sample_size >= 1 << 22) ? 8 : 1;
}

ocltst::Source MathTest::source(bool shared) {
  const Selection& selection = *subject->selection;
  std::string cases;
  for (size_t i = 0; shared && i < selection.functions.size(); ++i) {
    if (!exists_in(*selection.functions[i], subject->precision)) continue;
    if (kernel_of(selection, i) != kernel_of(selection, position_of(*subject))) continue;
    cases += fmt::format("\\\n  case {}: result = {}; break;", i, call_of(*selection.functions[i]));
  }
  if (!shared) cases = fmt::format("default: result = {};", call_of(*subject->function));

  constexpr std::array kOptionTexts{"", "-cl-fast-relaxed-math", "-cl-unsafe-math-optimizations",
                                    "-cl-fp32-correctly-rounded-divide-sqrt"};
  std::string options = kOptionTexts[static_cast<size_t>(selection.option)];
  if (relaxes(selection.option)) options += fmt::format(" {}", newest_c_option());
  if (may_flush()) options += " -cl-denorms-are-zero";
  const clc::Type lane = type_of(subject->precision);
  return {fmt::format(
              "{}#define LANE {}\n#define LANE_SIZE {}\n#define BITS {}\n#define WIDTH {}\n#define CALLS {}\n"
              "#define CASES {}\n{}",
              prelude, lane.name(), lane.size(), clc::unsigned_of(lane).name(), subject->width,
              calls_in_item(), cases, ocltst::embedded_source("apply.cl")),
          options};
}

cl::Kernel MathTest::apply_kernel() {
  cl::Kernel apply = sample_size > 0 ? kernel_with_fallback("apply", {source(false)})
                                     : kernel_with_fallback("apply", {source(true), source(false)});
  apply.setArg(4, static_cast<cl_uint>(position_of(*subject)));
  return apply;
}

// The edge values, and then the sample.
Batches MathTest::batches(const Judge& judge) {
  const Case& tried = *subject;
  Inputs edges = fit_for(judge, edge_inputs(*tried.function, tried.precision), tried.width);
  if (tried.takes_one(Precision::kHalf))
    return {2, kAllHalves, [=](size_t batch) { return batch == 0 ? edges : all_halves(); }};

  // A vector's sample is in no order, since lanes of unlike sizes can disturb each other. Relaxed limits are
  // mostly for moderate numbers, of which an even spread has few.
  const bool spreads =
      tried.part || (tried.takes_one(Precision::kFloat) && tried.width == 1 && !judge.arithmetic().relaxed);
  const bool fast = has_fast_reference(judge);
  const uint64_t usual = !fast ? 512 : tried.precision == Precision::kHalf ? 32768 : 8192;
  uint64_t total = sample_size > 0 ? sample_size : usual;
  if (spreads) total = tried.part ? kAllFloats : std::bit_ceil(std::max<uint64_t>(total, kBlock));
  const auto shift = static_cast<uint32_t>(32 - std::countr_zero(total));
  if (tried.part) total /= kParts;
  const uint64_t first = tried.part.value_or(0) * total;
  // Large enough to hide a launch and a transfer, and small enough to share out and to stay in a cache.
  const size_t size = std::min<uint64_t>(total, !fast ? 1 << 12 : spreads ? 1 << 19 : 1 << 16);
  const uint64_t seed = rng().next();
  if (tried.part) {
    edges.count -= std::erase_if(edges.listed, [&](const Arguments& at) {
      return std::bit_cast<uint32_t>(static_cast<float>(at[0])) / total != *tried.part;
    });
  }

  return {1 + (total + size - 1) / size, std::max(size, edges.count), [=, &judge](size_t batch) {
            if (batch == 0) return edges;
            const uint64_t start = (batch - 1) * size;
            const size_t count = std::min<uint64_t>(size, total - start);
            if (!spreads)
              return fit_for(judge, random_inputs(*tried.function, tried.precision, count, seed + batch),
                             tried.width);
            return Inputs{
                .count = count,
                .spread = Spread{static_cast<uint32_t>(first + start), shift, static_cast<uint32_t>(seed)}};
          }};
}

}  // namespace accuracy
