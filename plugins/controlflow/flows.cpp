// Kernels whose output must be the same as when the host runs their text.
#include <span>

#include <ocltst/clc/types.hpp>
#include <ocltst/sdk/test.hpp>

#include "host_group.hpp"
#include "host_kernels.hpp"

namespace controlflow {
namespace {

struct Family {
  const char* test;
  const char* rule;
  const char* file;
  size_t usual;  // How many of its kernels the default run takes.
  void (*require)(ocltst::Test&) = [](ocltst::Test&) {};
  size_t most_items = kLargestGroup;
  size_t groups = 3;
  const char* index = "size_t";                   // The type of ids.
  std::vector<cl_uint> arguments{3, 0, 1, 2, 5};  // A launch for each, as `n`.
  double timeout = 0;
};

struct Variant {
  const char* label;
  std::array<size_t, 3> local;  // Cut down to what the kernel takes.
  const char* index = nullptr;  // In place of the family's.
  const char* options = "";
};

// More than one sub-group or vector of any device, and no multiple of one.
constexpr Variant kUsual[] = {{"", {70, 1, 1}}};
constexpr Variant kOthers[] = {{"size_t_ids", {70, 1, 1}, "size_t"},
                               {"uint_ids", {70, 1, 1}, "uint"},
                               {"1", {1, 1, 1}},
                               {"2", {2, 1, 1}},
                               {"16", {16, 1, 1}},
                               {"5x3x2", {5, 3, 2}},
                               {"largest", {kLargestGroup, 1, 1}},
                               {"unoptimized", {70, 1, 1}, nullptr, "-cl-opt-disable"}};

// Blanks the file's other kernels, which keeps the numbers of lines.
std::string with_one_kernel(std::string source, std::string_view name) {
  const std::string wanted = fmt::format("\nKERNEL({})", name);
  for (size_t at = 0; (at = source.find("\nKERNEL(", at)) != std::string::npos; ++at) {
    if (source.compare(at, wanted.size(), wanted) == 0) continue;
    const size_t end = std::min(source.find("\n\n", at), source.size());
    std::replace_if(&source[at], &source[end], [](char letter) { return letter != '\n'; }, ' ');
  }
  return source;
}

class SameAsHost : public ocltst::Test {
 protected:
  SameAsHost(const Family& tested, std::span<const HostKernel> kernels, std::span<const Variant> variants)
      : family(tested), flow(this, "kernel", kernels), variant(this, "variant", variants) {}

 private:
  static constexpr size_t kSlots = 8;

  const Family& family;
  Axis<HostKernel> flow;
  Axis<Variant> variant;

  void run() override {
    require_c_version(110);
    family.require(*this);
    set_cause(fmt::format("{} {}", family.test, flow.label()));
    // A kernel has up to three local arrays of words, and the implementation may need room too.
    const size_t capacity =
        std::min<size_t>(kLargestGroup, device().getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / 16);
    const std::string source = ocltst::embedded_source(family.file);
    const auto options =
        fmt::format("-D CAPACITY={} -D DIMENSIONS={} -D INDEX={} {}", capacity, variant->local[1] > 1 ? 3 : 1,
                    variant->index ? variant->index : family.index, variant->options);
    // A variant is built alone, so that it also has a verdict where another kernel crashes the compiler.
    const ocltst::Source alone{with_one_kernel(source, flow->label), options}, shared{source, options};
    const cl::Kernel tested =
        kernel_with_fallback(flow->label, {variant.label().empty() ? shared : alone, alone});
    const Grid grid = grid_for(tested, capacity);
    const auto [width, height, depth] = grid.local;

    for (const cl_uint n : family.arguments) {
      step(fmt::format("{}:{} with n = {}", flow->file, flow->line, n));
      std::vector<cl_uint> in(kSlots * family.groups * grid.items());
      for (cl_uint& word : in) word = clc::draw(clc::kInt, rng());
      const auto expected = on_host(grid, in, n);
      const auto out = poisoned_buffer<cl_uint>(in.size());

      launch(tested, {.global = {family.groups * width, height, depth}, .local = {width, height, depth}}, out,
             buffer_from(in), cl::Local(grid.items() * sizeof(cl_uint)), n);

      const auto actual = read(out);
      const size_t first = std::ranges::mismatch(actual, expected).in1 - actual.begin();
      std::string place;
      if (first < actual.size()) place = describe(grid, in, n, first);
      expect_equal(actual, expected, place);
    }
  }

  Grid grid_for(const cl::Kernel& tested, size_t capacity) {
    Grid grid{variant->local, family.groups};
    size_t room = std::min({capacity, family.most_items, largest_group(tested)});
    for (size_t d = 0; d < grid.local.size(); ++d) {
      grid.local[d] = std::min({grid.local[d], room, largest_group(tested, d)});
      room /= grid.local[d];
    }
    return grid;
  }

  std::vector<cl_uint> on_host(const Grid& grid, const std::vector<cl_uint>& in, cl_uint n) {
    auto out = ocltst::poisoned<cl_uint>(in.size());
    std::vector<cl_uint> scratch(grid.items());
    for (size_t group = 0; group < grid.groups; ++group)
      run_group(grid, group, [&] { flow->run(out.data(), in.data(), scratch.data(), n); });
    return out;
  }

  std::string describe(const Grid& grid, const std::vector<cl_uint>& in, cl_uint n, size_t index) {
    const size_t total = grid.groups * grid.items(), id = index % total;
    std::string inputs;
    for (size_t slot = 0; slot < kSlots; ++slot) inputs += fmt::format(" {:#x}", in[slot * total + id]);
    return fmt::format("{}:{} with n = {}, OUT({}) of item {} of {} in group {}, whose inputs are{}",
                       flow->file, flow->line, n, index / total, id % grid.items(), grid.items(),
                       id / grid.items(), inputs);
  }
};

// A family's test, and a slow one with all its kernels in other groups and with other options.
template <const Family& kFamily>
class Tests {
  struct Usual : SameAsHost {
    Usual()
        : SameAsHost(kFamily, std::span<const HostKernel>(kernels_in(kFamily.file)).first(kFamily.usual),
                     kUsual) {}
  };
  struct Others : SameAsHost {
    Others() : SameAsHost(kFamily, kernels_in(kFamily.file), kOthers) {}
  };

  ocltst::Register<Usual> usual_{kFamily.test, {.timeout = kFamily.timeout, .rule = kFamily.rule}};
  ocltst::Register<Others> others_{fmt::format("{}Variants", kFamily.test),
                                   {.tags = {"slow"}, .timeout = 20, .rule = kFamily.rule}};
};

const Family kBranches{
    .test = "BarrierInBranch",
    .rule =
        "OpenCL C, section 6.15.8: a barrier may stand in a branch that the whole work-group takes or "
        "leaves. Before and after it, each work-item goes its own way.",
    .file = "branches.cl",
    .usual = 6,
    .index = "uint"};
const Tests<kBranches> branch_tests;

const Family kLoops{"BarrierInLoop",
                    "OpenCL C, section 6.15.8: a barrier may stand in a loop whose rounds the whole "
                    "work-group makes, and holds in each round.",
                    "loops.cl", 5};
const Tests<kLoops> loop_tests;

// The text before 3.0 can be read to forbid that. A driver that gets this wrong tends to hang, on a thread
// for each group.
const Family kUnevenLoops{
    .test = "BarrierInUnevenLoop",
    .rule =
        "OpenCL C, section 6.15.8: all work-items must meet a barrier in each round of a loop in which one "
        "does, and no more. After their last barrier they may leave the loop one by one.",
    .file = "uneven_loops.cl",
    .usual = 1,
    .require = [](ocltst::Test& test) { test.require_version(3, 0); },
    .groups = 1,
    .timeout = 5};
const Tests<kUnevenLoops> uneven_loop_tests;

const Family kCalls{"BarrierInCall",
                    "OpenCL C, section 6.15.8: a barrier holds in a function too, wherever that is called.",
                    "calls.cl", 3};
const Tests<kCalls> call_tests;

const Family kExits{
    "EarlyExit",
    "OpenCL C, section 6.15.8: only what the work-items do counts, so a return that would part them at a "
    "barrier does no harm if none takes it, nor does one with no barrier after it.",
    "exits.cl", 3};
const Tests<kExits> exit_tests;

const Family kEndlessLoops{.test = "EndlessLoopNotEntered",
                           .rule =
                               "OpenCL C, section 6.15.8: only what the work-items do counts, so an endless "
                               "loop that none enters does no harm, also beside a barrier.",
                           .file = "endless_loops.cl",
                           .usual = 3,
                           .require = [](ocltst::Test& test) { test.require_c_version(120); },
                           .groups = 1,
                           .timeout = 20};
const Tests<kEndlessLoops> endless_loop_tests;

const Family kLiveState{"LiveState",
                        "OpenCL C, sections 6.7.4 and 6.15.8: private variables are each work-item's own, "
                        "and a barrier does not change them.",
                        "live_state.cl", 8};
const Tests<kLiveState> live_state_tests;

const Family kLongLoops{.test = "LongLoop",
                        .rule =
                            "OpenCL C, section 6: OpenCL C follows C99, 6.8.5, so a loop runs until its "
                            "condition is false, however many rounds that takes.",
                        .file = "long_loops.cl",
                        .usual = 3,
                        .most_items = 2,
                        .arguments = {3}};
const Tests<kLongLoops> long_loop_tests;

// The usual ways in which a group works together, which put all of the above to use.
const Family kCollectives{
    "Collective",
    "OpenCL C, section 6.15.8: after a barrier each work-item sees what the others of its group stored "
    "before it, so trees and scans in local memory give their exact results.",
    "collectives.cl", 5};
const Tests<kCollectives> collective_tests;

const Family kIdioms{.test = "Idiom",
                     .rule =
                         "OpenCL C, section 6.5: an expression or a loop gives the result that its operators "
                         "define, also when a compiler knows it for a single instruction.",
                     .file = "idioms.cl",
                     .usual = 10,
                     .require = [](ocltst::Test& test) {
                       test.require(
                           test.device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_ROUND_TO_NEAREST,
                           "the device does not round to the nearest");
                     }};
const Tests<kIdioms> idiom_tests;

const Family kWideIdioms{"WideIdiom",
                         "OpenCL C, section 6.5: an expression or a loop of 64-bit integers gives the result "
                         "that its operators define, also when a compiler knows it for a single instruction.",
                         "wide_idioms.cl", 2, [](ocltst::Test& test) { test.require_int64(); }};
const Tests<kWideIdioms> wide_idiom_tests;

}  // namespace
}  // namespace controlflow
