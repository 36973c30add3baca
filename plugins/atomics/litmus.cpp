#include <algorithm>

#include "atomic_test.hpp"
#include "interleavings.hpp"

namespace {

// Each rules out what the ones before it do.
enum Strength { kCoherent, kReleaseAcquire, kTotalFences, kTotal };

struct Pattern {
  const char* label;
  const char* threads;
  Strength strength;  // From which on it has only sequentially consistent outcomes.
};

constexpr Pattern kPatterns[] = {
    {"message_passing", "x=1 y=1 | a=y b=x", kReleaseAcquire},
    {"plain_message", "p=1 y=1 | a=y b=p", kReleaseAcquire},
    {"store_buffering", "x=1 a=y | y=1 b=x", kTotalFences},
    {"load_buffering", "a=x y=1 | b=y x=1", kReleaseAcquire},
    {"overwritten_message", "x=2 y=1 | a=y x=1", kReleaseAcquire},
    {"write_to_read_causality", "x=1 | a=x y=1 | b=y c=x", kReleaseAcquire},
    {"relayed_message", "x=1 y=1 | a=y z=1 | b=z c=x", kReleaseAcquire},
    {"release_sequence", "x=1 y=1 | y+2 | a=y b=x", kReleaseAcquire},
    {"two_plus_two_writes", "x=1 y=2 | y=1 x=2", kTotalFences},
    {"write_and_read", "x=1 y=1 | y=2 a=x", kTotalFences},
    {"read_to_write_causality", "x=1 | a=x b=y | y=1 c=x", kTotal},
    {"independent_reads", "x=1 | y=1 | a=x b=y | c=y d=x", kTotal},
    {"read_read_coherence", "x=1 x=2 | a=x b=x", kCoherent},
    {"write_read_coherence", "x=1 a=x | x=2 b=x", kCoherent},
    {"read_write_coherence", "a=x x=1 | x=2 b=x", kCoherent},
    {"coherence_of_two_readers", "x=1 | x=2 | a=x b=x | c=x d=x", kCoherent},
    {"update_beside_store", "x+1 a=x | x=2 x+4", kCoherent},
};

// In the texts, {0} is the location, {1} the value, {2} the scope, {3} a fence's flags, {4} the weakest order
// that it can have at its place, and {5} the prefix of the same fence of OpenCL C 1.
struct Mode {
  const char* label;
  Strength strength;
  const char* order;  // The strongest of an operation, or seq_cst for such a fence.
  const char* store = "atomic_store_explicit({0}, {1}, memory_order_relaxed, {2})";
  const char* load = "atomic_load_explicit({0}, memory_order_relaxed, {2})";
  const char* fence = nullptr;  // Between any two steps.
  const char* only_scope = nullptr;
};

constexpr Mode kModes[] = {
    {"relaxed", kCoherent, "relaxed"},
    {"acq_rel", kReleaseAcquire, "acq_rel", "atomic_store_explicit({0}, {1}, memory_order_release, {2})",
     "atomic_load_explicit({0}, memory_order_acquire, {2})"},
    {"updates", kReleaseAcquire, "acq_rel", "atomic_exchange_explicit({0}, {1}, memory_order_acq_rel, {2})",
     "atomic_fetch_or_explicit({0}, 0, memory_order_acq_rel, {2})"},
    {.label = "fences",
     .strength = kReleaseAcquire,
     .order = "relaxed",
     .fence = "atomic_work_item_fence({3}, memory_order_{4}, {2})"},
    {.label = "mem_fence",
     .strength = kReleaseAcquire,
     .order = "relaxed",
     .fence = "{5}mem_fence({3})",
     .only_scope = "work_group"},
    {.label = "seq_cst_fences",
     .strength = kTotalFences,
     .order = "seq_cst",
     .fence = "atomic_work_item_fence({3}, memory_order_seq_cst, {2})"},
    {"seq_cst", kTotal, "seq_cst", "atomic_store_explicit({0}, {1}, memory_order_seq_cst, {2})",
     "atomic_load_explicit({0}, memory_order_seq_cst, {2})"},
    {"implicit", kTotal, "seq_cst", "atomic_store({0}, {1})", "atomic_load({0})", nullptr, "device"},
};

struct Placement {
  enum Reach : cl_uint { kAcrossGroups, kInGroup, kInSubGroup };  // As in litmus.cl.

  const char* label;
  Reach reach;
  const char* scope;
  cl_uint in_local = 0;                    // A bit for each location.
  size_t patterns = std::size(kPatterns);  // It takes the first so many.
  const char* scope_of_first = scope;
};

constexpr cl_uint kOnlyY = 2, kAllLocations = 15;

constexpr Placement kPlacements[] = {
    {"device", Placement::kAcrossGroups, "device"},
    {"group", Placement::kInGroup, "work_group"},
    {"group_local", Placement::kInGroup, "work_group", kAllLocations},
    {"all_devices", Placement::kAcrossGroups, "all_svm_devices", 0, 4},
    {"sub_group", Placement::kInSubGroup, "sub_group", 0, 4},
    // A fence with both flags carries order from one memory to the other.
    {"local_flag", Placement::kInGroup, "work_group", kOnlyY, 2},
    // From OpenCL 3.1 on, two scopes need only take each other in.
    {"two_scopes", Placement::kInGroup, "work_group", 0, 2, "device"},
};

struct Trial : Piece {
  const Pattern* pattern;
  const Mode* mode;
  const Placement* placement;
};

std::string step_text(const Step& step, const Mode& mode, const Placement& placement,
                      const std::string& scope) {
  const std::string at =
      fmt::format("{}_{}({})", step.is_plain() ? "PLAIN" : "AT",
                  placement.in_local >> step.location & 1 ? "local" : "global", step.location);
  if (step.kind == Step::kAdd)
    return fmt::format("atomic_fetch_add_explicit({}, {}, memory_order_relaxed, {})", at, step.operand,
                       scope);
  if (step.kind == Step::kWrite)
    return fmt::format(fmt::runtime(step.is_plain() ? "*{0} = {1}" : mode.store), at, step.operand, scope);
  if (step.is_plain())
    return fmt::format("if ({}) {} = *{}", kRegisters[step.operand - 1], kRegisters[step.operand], at);
  return fmt::format("{} = {}", kRegisters[step.operand], fmt::format(fmt::runtime(mode.load), at, 0, scope));
}

std::string fence_text(const Step& before, const Step& next, const Mode& mode, const Placement& placement,
                       const std::string& scope) {
  const char* flags = placement.in_local == 0               ? "CLK_GLOBAL_MEM_FENCE"
                      : placement.in_local == kAllLocations ? "CLK_LOCAL_MEM_FENCE"
                                                            : "CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE";
  const bool acquires = before.kind == Step::kRead, releases = next.kind != Step::kRead;
  return fmt::format(fmt::runtime(mode.fence), "", "", scope, flags,
                     acquires == releases ? "acq_rel"
                     : acquires           ? "acquire"
                                          : "release",
                     acquires == releases ? ""
                     : acquires           ? "read_"
                                          : "write_");
}

Trial trial_of(size_t number, const Pattern& pattern, const Mode& mode, const Placement& placement) {
  Trial trial{
      {fmt::format("{}-{}-{}", pattern.label, mode.label, placement.label), mode.label, "", number, "", {}},
      &pattern,
      &mode,
      &placement};
  for (const char* name : {mode.order, placement.scope, placement.scope_of_first})
    add_needs(trial.needs, name);
  if (std::string_view(placement.scope) != placement.scope_of_first) trial.needs.emplace_back(kOpenCl31);
  for (size_t role = 0; const auto& steps : parse_threads(pattern.threads)) {
    const std::string scope =
        fmt::format("memory_scope_{}", role == 0 ? placement.scope_of_first : placement.scope);
    std::string text;
    for (size_t i = 0; i < steps.size(); ++i) {
      if (i > 0 && mode.fence) text += fence_text(steps[i - 1], steps[i], mode, placement, scope) + "; ";
      text += step_text(steps[i], mode, placement, scope) + "; ";
    }
    trial.text += fmt::format("    THREAD({}, {})\n", role++, text);
  }
  trial.text = fmt::format("  TRIAL({},\n{}  )\n", number, trial.text);
  return trial;
}

bool suits(const Pattern& pattern, const Mode& mode, const Placement& placement) {
  if (mode.only_scope && std::string_view(mode.only_scope) != placement.scope_of_first) return false;
  if (placement.in_local == kOnlyY && !mode.fence) return false;
  if (pattern.strength == kCoherent) return mode.strength == kCoherent;
  // Relaxed, a pattern shows how often the device does what the stronger modes must prevent. With plain
  // memory that would be a data race.
  const bool is_control = mode.strength == kCoherent && !std::string_view(pattern.threads).starts_with('p');
  return is_control || mode.strength >= pattern.strength;
}

std::vector<Trial> trials() {
  std::vector<Trial> made;
  for (const Placement& placement : kPlacements) {
    for (const Pattern& pattern : std::span(kPatterns).first(placement.patterns)) {
      for (const Mode& mode : kModes) {
        if (suits(pattern, mode, placement)) made.push_back(trial_of(made.size(), pattern, mode, placement));
      }
    }
  }
  return made;
}

class Litmus : public AtomicTest {
  Axis<Trial> trial{this, "trial", once<trials>()};
  Param<size_t> launches{this, "launches", 1, 1, 1000000};

  Threads threads;
  std::map<Outcome, size_t> counts;

  void run() override {
    const cl::Kernel litmus =
        kernel_of("litmus.cl", "litmus", *trial, once<trials>(),
                  fmt::format("-D LOCATIONS={} -D WIDEST=memory_scope_{}", kLocations.size(),
                              offers("__opencl_c_atomic_scope_device") ? "device" : "work_group"));
    set_cause(trial->pattern->label);
    threads = parse_threads(trial->pattern->threads);
    for (size_t i = 0; i < *launches; ++i) count_outcomes(litmus);

    const auto consistent = outcomes_of(threads), serial = outcomes_of(threads, true);
    size_t total = 0;
    for (const auto& [outcome, count] : counts) {
      const char* kind = serial.contains(outcome)       ? ""
                         : consistent.contains(outcome) ? ", interleaved"
                                                        : ", reordered";
      log(fmt::format("{}: {}{}", outcome_text(threads, outcome), count, kind));
      total += count;
    }
    const bool is_ordered = trial->mode->strength >= trial->pattern->strength;
    for (const auto& [outcome, count] : counts) {
      expect(is_ordered ? consistent.contains(outcome) : is_made_of(outcome, consistent),
             fmt::format("\"{}\" must not end with {}, and did in {} of {} runs", trial->pattern->threads,
                         outcome_text(threads, outcome), count, total));
    }
  }

  static bool is_made_of(const Outcome& outcome, const std::set<Outcome>& others) {
    for (size_t i = 0; const uint8_t value : outcome) {
      if (std::ranges::none_of(others, [&](const Outcome& other) { return other[i] == value; })) return false;
      ++i;
    }
    return true;
  }

  void require_whole_sub_groups(const cl::Kernel& litmus, size_t group) {
    require_version(2, 1);
    const auto size =
        litmus.getSubGroupInfo<CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE>(device(), cl::NDRange(group));
    require(size > 0 && size % threads.size() == 0 && group % size == 0,
            "the threads do not fill the sub-groups");
  }

  void count_outcomes(const cl::Kernel& litmus) {
    const Placement& placement = *trial->placement;
    const bool across = placement.reach == Placement::kAcrossGroups;
    const size_t roles = threads.size(), group = std::min<size_t>(128, largest_group(litmus));
    require(across || group >= roles, "a work-group has too few work-items");
    if (placement.reach == Placement::kInSubGroup) require_whole_sub_groups(litmus, group);
    const size_t teams = std::clamp<size_t>(device().getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(), 4, 32);
    const size_t rounds = across ? 32 : 8, width = across ? group : group / roles,
                 instances = teams * width * rounds;
    const auto zeros = [&](size_t count) { return buffer_from(std::vector<cl_uint>(count)); };
    const auto memory = zeros(kLocations.size() * instances);
    const auto registers = poisoned_buffer<cl_uchar4>(instances * roles);

    launch(litmus, {.global = teams * group * (across ? roles : 1), .local = group}, cl_uint(trial->number),
           cl_uint(placement.reach), cl_uint(roles), cl_uint(rounds), cl_uint(across ? 256 : 32),
           placement.in_local, zeros(group), zeros(instances), memory, registers,
           cl::Local((across ? 1 : kLocations.size() * rounds * width) * sizeof(cl_uint)));

    const auto values = read(memory);
    const auto seen = read(registers);
    for (size_t i = 0; i < instances; ++i) {
      Outcome outcome{};
      for (size_t role = 0; role < roles; ++role) {
        for (size_t r = 0; r < kRegisters.size(); ++r) outcome[r] |= seen[i * roles + role].s[r];
      }
      for (size_t l = 0; l < kLocations.size(); ++l)
        outcome[kRegisters.size() + l] = std::min<cl_uint>(values[l * instances + i], UINT8_MAX);
      ++counts[outcome];
    }
  }
};
OCLTST_TEST(
    Litmus,
    .rule =
        "OpenCL API, section 3.3.9: atomics and fences with enough order and scope make threads end as if "
        "they had taken turns. With less, each read still gives a value that the memory model allows.");

}  // namespace
