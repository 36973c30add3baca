// The generator of kernels.
#include <fmt/core.h>

#include <map>

#include <ocltst/fuzz_kernel/forms.hpp>
#include <ocltst/fuzz_kernel/kernel_case.hpp>
#include <ocltst/fuzz_kernel/printer.hpp>
#include <ocltst/fuzz_kernel/tidy.hpp>
#include <ocltst/support/sandbox.hpp>

// The SDK looks for the files of a module, and this program has none.
extern "C" const char ocltst_embedded_files[] = "";
extern "C" const bool ocltst_outlasts_failure = false;

namespace ocltst::fuzz::kernel {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr uint64_t kDefaultSeeds = 50;

Features without(std::initializer_list<const char*> names) {
  Features features = kernel_generator().all_features();
  for (const char* name : names) features.erase(name);
  return features;
}

// What any device of OpenCL 1.2 runs quickly.
Features plain_features() {
  return without({"c20", "c30", "c31", "half", "group_1024", "group_4096", "group_8192"});
}

std::unique_ptr<Case> case_of(uint64_t seed, const Features& features = without({})) {
  return kernel_generator().generate(seed, features);
}

const Program& program_of(const std::unique_ptr<Case>& made) {
  return dynamic_cast<KernelCase&>(*made).program();
}

TEST(KernelGenerator, ASeedGivesTheSameKernelEverywhere) {
  uint64_t hash = 0;
  for (uint64_t seed = 0; seed < 20; ++seed) {
    for (const char letter : case_of(seed)->reproducer().text) hash = hash * 1099511628211U + uint8_t(letter);
  }
  EXPECT_EQ(hash, 16884047848463344216U);
}

TEST(KernelGenerator, EveryFeatureOccursOftenInSmallKernels) {
  constexpr size_t kSeeds = 300;
  std::map<std::string, size_t> counts;
  std::vector<size_t> lines;
  for (uint64_t seed = 0; seed < kSeeds; ++seed) {
    const auto made = case_of(seed);
    for (const std::string& feature : made->features()) ++counts[feature];
    lines.push_back(made->reproducer().lines);
  }
  for (const std::string& feature : without({}))
    EXPECT_GE(counts[feature], feature.starts_with("group_") ? 2 : kSeeds / 40) << feature;
  std::ranges::sort(lines);
  EXPECT_LE(lines[kSeeds / 2], 40U);
  EXPECT_LT(lines.back(), 100U);
}

TEST(KernelGenerator, TheDefaultSeedsHaveEveryFeature) {
  std::map<std::string, size_t> counts;
  for (uint64_t seed = 0; seed < kDefaultSeeds; ++seed) {
    for (const std::string& feature : case_of(seed)->features()) ++counts[feature];
  }
  for (const std::string& feature : without({"group_256", "group_1024", "group_4096", "group_8192"}))
    EXPECT_GE(counts[feature], feature == "barrier_in_uneven_loop" ? 1U : 2U) << feature;
}

// For each feature of a node, the most branches, loops and calls around it.
void measure_depths(const Program& program, const Node& node, int depth,
                    std::map<std::string_view, int>& depths) {
  int& deepest = depths[node.form->feature];
  deepest = std::max(deepest, depth);
  const bool nests = node.form->is_loop || node.is(kIf) || node.is(kSwitch);
  for (const Node& kid : node.kids) measure_depths(program, kid, depth + nests, depths);
  if (is_call(node)) measure_depths(program, program.functions[node.id].body, depth + 1, depths);
}

TEST(KernelGenerator, TheDefaultSeedsHaveEachStatementDeepInsideOthers) {
  std::map<std::string_view, int> depths;
  for (uint64_t seed = 0; seed < kDefaultSeeds; ++seed) {
    const auto made = case_of(seed);
    measure_depths(program_of(made), program_of(made).functions[0].body, 0, depths);
  }
  for (const char* feature : {"if", "switch", "for", "while", "do", "break", "continue", "goto", "function",
                              "pointer", "barrier", "atomic"})
    EXPECT_GE(depths[feature], 2) << feature;
  for (const char* feature : {"work_group", "sub_group", "goto_loop", "endless_loop"})
    EXPECT_GE(depths[feature], 1) << feature;
}

TEST(KernelGenerator, AFeatureThatIsLeftOutIsNotInTheSource) {
  const std::pair<const char*, const char*> signs[] = {
      {"barrier", " barrier("},   {"double", "double"},
      {"half", "half"},           {"float", "float"},
      {"switch", "switch"},       {"atomic", "atomic_"},
      {"union", "union"},         {"local", "local "},
      {"break", "break"},         {"work_group", " work_group_"},
      {"sub_group", "sub_group"}, {"endless_loop", "while (1)"}};
  for (const auto& [feature, sign] : signs) {
    for (uint64_t seed = 0; seed < 12; ++seed)
      EXPECT_THAT(source_of(program_of(case_of(seed, without({feature})))), ::testing::Not(HasSubstr(sign)));
  }
  for (uint64_t seed = 0; seed < 20; ++seed)
    EXPECT_THAT(source_of(program_of(case_of(seed, {}))), HasSubstr("out"));
}

// Takes candidates as the reducer does, while `fails` holds.
template <class Predicate>
std::unique_ptr<Case> reduce(std::unique_ptr<Case> current, const Predicate& fails) {
  for (bool shrank = true; std::exchange(shrank, false);) {
    for (size_t i = 0; i < current->candidate_count(); ++i) {
      for (std::unique_ptr<Case> next;
           i < current->candidate_count() && (next = current->candidate(i)) && fails(*next);) {
        EXPECT_LT(weight_of(program_of(next)), weight_of(program_of(current)));
        current = std::move(next);
        shrank = true;
      }
    }
  }
  return current;
}

TEST(KernelGenerator, CandidatesLeadToAFewLinesAndItems) {
  const auto fails = [](const Case& made) { return made.features().contains("barrier_in_loop"); };
  size_t reduced = 0;
  for (uint64_t seed = 0; reduced < 6; ++seed) {
    auto made = case_of(seed, plain_features());
    if (!fails(*made)) continue;
    made = reduce(std::move(made), fails);
    EXPECT_LE(made->reproducer().lines, 8U) << made->reproducer().text;
    EXPECT_LE(program_of(made).launch.items(), 2U) << made->reproducer().text;
    ++reduced;
  }
}

// A kernel of four items with one output, for statements written by hand.
class HandWritten : public ::testing::Test {
 protected:
  HandWritten() {
    program.launch.local = {4, 1, 1};
    program.variables = {{.role = Variable::kLabel},
                         {.role = Variable::kArgument,
                          .space = Space::kGlobal,
                          .per_item = true,
                          .data = {number(INT32_MAX).value}},
                         {.role = Variable::kShared, .space = Space::kLocal, .per_item = true}};
  }

  Node out(const Node& index) const { return element_of(name_of(program, 1), index); }
  Node shared(const Node& index) const { return element_of(name_of(program, 2), index); }
  Evaluation run(std::vector<Node> statements) {
    program.functions = {{.parameters = {}, .result = 0, .body = block_of(std::move(statements))}};
    return settle(program, 1000);
  }

  Program program;
  const Node me = position(kInGroup);
};

TEST_F(HandWritten, TheHostRefusesWhatIsIllDefined) {
  const auto refuses = [&](const std::vector<Node>& statements, const char* cause) {
    EXPECT_THAT([&] { run(statements); }, ThrowsMessage<IllDefined>(HasSubstr(cause)));
  };
  const Node publish = assignment(shared(me), me), read = assignment(out(me), shared(number(0)));
  const Node barrier{.form = &kBarrier, .id = kLocalFence};
  EXPECT_NO_THROW(run({publish, barrier, read}));
  refuses({publish, read}, "race");
  refuses({publish, {.form = &kBarrier, .id = kGlobalFence}, read}, "race");
  refuses({publish, barrier, read, publish}, "race");
  refuses({assignment(out(number(0)), me)}, "race");
  refuses({read}, "before it is set");
  refuses({{.form = &kIf, .kids = {me, block_of({barrier}), block_of({})}}}, "part of a group");
  refuses({{.form = &kEndless}}, "endless");
}

TEST_F(HandWritten, AnOperationIsMendedOnlyWhereItsOperandsNeedIt) {
  run({assignment(out(me), applied("-", {out(me), me}))});
  EXPECT_THAT(source_of(program), HasSubstr("out[me] -= me;"));
  const Evaluation sum = run({assignment(out(me), applied("+", {out(me), me}))});
  EXPECT_THAT(source_of(program), HasSubstr("out[me] = as_int((uint)out[me] + (uint)me);"));
  EXPECT_EQ(clc::unpack(clc::kInt, sum.memory[1]).at(1), INT32_MIN);
  run({assignment(out(me), applied("/", {out(me), me}))});
  EXPECT_THAT(source_of(program), HasSubstr("out[me] /= (me & 63) | 1;"));
}

TEST_F(HandWritten, AReductionDropsWhatOnlyCarriesAValue) {
  run({assignment(shared(me), applied("popcount", {me})), assignment(out(me), shared(me))});
  const auto made = reduce(std::make_unique<KernelCase>(program, without({}), 1000),
                           [](const Case& smaller) { return smaller.operations().contains("popcount"); });
  EXPECT_EQ(made->features(), Features{"built_in"}) << made->reproducer().text;
}

TEST_F(HandWritten, AWorkGroupFunctionIsKnownByItsNameInAnyLanguage) {
  run({{.form = &kWorkGroup, .kids = {out(me), me}, .text = "all"}});
  for (const int version : {200, 300}) {
    program.version = version;
    const KernelCase made(program, without({}), 1000);
    EXPECT_EQ(made.features(), Features{"work_group"});
    EXPECT_EQ(made.operations(), Features{"work_group_all"});
    EXPECT_THAT(made.reproducer().text,
                HasSubstr("\nrequire_c_features: __opencl_c_work_group_collective_functions\n"));
  }
}

class KernelReproducer : public testing::Sandbox {};

TEST_F(KernelReproducer, RunsAsAKernelTestFile) {
  // With no barrier and no endless loop, since PoCL gets many of those wrong.
  Features features = plain_features();
  for (const char* name : {"barrier", "endless_loop"}) features.erase(name);
  for (uint64_t seed = 0; seed < 3; ++seed) {
    auto made = case_of(seed, features);
    write(fmt::format("cases/whole{}.cl", seed), made->reproducer().text);
    Dice dice(seed);
    for (int tries = 0; tries < 12; ++tries) {
      if (auto smaller = made->candidate(dice.below(made->candidate_count()))) made = std::move(smaller);
    }
    write(fmt::format("cases/smaller{}.cl", seed), made->reproducer().text);
  }
  const testing::Outcome run = ocltst("-m ./cases");
  EXPECT_EQ(run.statuses(), std::vector<std::string>(6, "pass")) << run;
}

}  // namespace
}  // namespace ocltst::fuzz::kernel
