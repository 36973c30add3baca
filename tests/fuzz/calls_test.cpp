// The generator of call sequences: by itself, and through libfuzz.so on PoCL.
#include <algorithm>
#include <map>

#include <ocltst/fuzz/calls/generate.hpp>
#include <ocltst/fuzz/calls/script.hpp>
#include <ocltst/support/sandbox.hpp>

// The SDK looks for the files of a module, and this program has none.
extern "C" const char ocltst_embedded_files[] = "";
extern "C" const bool ocltst_outlasts_failure = false;

namespace ocltst::testing {
namespace {

using fuzz::Features;
using fuzz::calls::Statement;

const fuzz::Generator& calls() { return fuzz::calls_generator(); }

fuzz::calls::Script script_of(uint64_t seed) {
  return plan(fuzz::calls::generate_sequence(seed, calls().all_features()));
}

TEST(CallSequences, AreTheSameOnEveryMachine) {
  std::string all;
  for (uint64_t seed = 0; seed < 20; ++seed)
    all += calls().generate(seed, calls().all_features())->reproducer().text;
  EXPECT_EQ(Random(0, all).next(), 647488128343536066U);
}

TEST(CallSequences, UseEveryFeatureOften) {
  std::map<std::string, int> counts;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    for (const std::string& feature : script_of(seed).features) ++counts[feature];
  }
  for (const std::string& feature : calls().all_features()) EXPECT_GE(counts[feature], 5) << feature;
  EXPECT_EQ(counts.size(), calls().all_features().size());
}

TEST(CallSequences, AreNotToldApartByHowTheyGetAndShowTheirData) {
  Features operations;
  for (uint64_t seed = 0; seed < 20; ++seed)
    operations.merge(calls().generate(seed, {"image_2d", "fill"})->operations());
  EXPECT_THAT(operations, ElementsAre("clEnqueueFillBuffer", "clEnqueueFillImage"));
}

TEST(CallSequences, UseNoFeatureThatIsLeftOut) {
  uint64_t seed = 0;
  for (const std::string& feature : calls().all_features()) {
    Features offered = calls().all_features();
    offered.erase(feature);
    for (int i = 0; i < 4; ++i)
      EXPECT_FALSE(calls().generate(++seed, offered)->features().contains(feature)) << feature;
    EXPECT_THAT(calls().generate(seed, {})->features(), IsEmpty());
  }
}

std::set<std::string> variables_of(const Statement& statement) {
  std::set<std::string> names(statement.needs.begin(), statement.needs.end());
  for (const auto& argument : statement.arguments) {
    for (const auto& term : argument.terms) names.insert(term.variable);
  }
  return names;
}

TEST(CallSequences, PutEveryCommandAfterEveryOtherOnOneObject) {
  const std::map<std::string, std::vector<std::string>> commands_by_object = {
      {"buffer",
       {"WriteBuffer", "ReadBuffer", "WriteBufferRect", "ReadBufferRect", "CopyBuffer", "CopyBufferRect",
        "FillBuffer", "MapBuffer", "CopyBufferToImage", "CopyImageToBuffer", "NDRangeKernel",
        "MigrateMemObjects", "CommandBufferKHR"}},
      {"image",
       {"WriteImage", "ReadImage", "CopyImage", "FillImage", "MapImage", "CopyBufferToImage",
        "CopyImageToBuffer", "NDRangeKernel", "MigrateMemObjects", "CommandBufferKHR"}},
      {"svm", {"SVMMemcpy", "SVMMemFill", "SVMMap", "SVMMigrateMem", "NDRangeKernel"}},
  };
  std::set<std::string> missing;
  for (const auto& [object, commands] : commands_by_object) {
    for (const std::string& first : commands) {
      for (const std::string& second : commands)
        missing.insert(fmt::format("{} clEnqueue{} clEnqueue{}", object, first, second));
    }
  }
  for (uint64_t seed = 0; seed < 3000 && !missing.empty(); ++seed) {
    std::map<std::string, std::string> last;
    for (const Statement& statement : script_of(seed).statements) {
      if (!statement.function.starts_with("clEnqueue") || statement.kind > Statement::kExtension) continue;
      if (statement.function.find("Unmap") != std::string::npos) continue;
      for (const std::string& name : variables_of(statement)) {
        const std::string object = name.substr(0, name.find_first_of("123456789"));
        missing.erase(fmt::format("{} {} {}", object, last[name], statement.function));
        last[name] = statement.function;
      }
    }
  }
  EXPECT_THAT(missing, IsEmpty());
}

TEST(CallSequences, NeitherBlockNorReleaseWhileAUserEventIsUnset) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    int unset = 0;
    for (const Statement& statement : script_of(seed).statements) {
      unset += statement.function == "clCreateUserEvent"      ? 1
               : statement.function == "clSetUserEventStatus" ? -1
                                                              : 0;
      const bool blocks =
          statement.function == "clFinish" ||
          std::ranges::count(statement.arguments, "CL_TRUE", &fuzz::calls::Argument::text) != 0;
      if (blocks || statement.function.starts_with("clRelease")) {
        ASSERT_EQ(unset, 0) << seed << statement.function;
      }
    }
  }
}

// As the reducer does. Gives the number of candidates that it had to try.
template <class Fails>
int reduce(std::unique_ptr<fuzz::Case>& smallest, Fails fails) {
  int tries = 0;
  for (bool took = true; std::exchange(took, false);) {
    for (size_t index = 0; index < smallest->candidate_count();) {
      auto candidate = smallest->candidate(index);
      tries += candidate ? 1 : 0;
      if (candidate && fails(*candidate)) {
        smallest = std::move(candidate);
        took = true;
      } else {
        ++index;
      }
    }
  }
  return tries;
}

TEST(CallSequences, ShrinkToAFewCallsInFewTries) {
  const auto fails = [](const fuzz::Case& tried) {
    return tried.features().contains("fill") && tried.features().contains("map");
  };
  int reduced = 0;
  for (uint64_t seed = 0; reduced < 10; ++seed) {
    auto smallest = calls().generate(seed, calls().all_features());
    if (!fails(*smallest)) continue;
    ++reduced;
    EXPECT_LE(reduce(smallest, fails), 70) << seed;
    EXPECT_LE(smallest->reproducer().lines, 16U) << smallest->reproducer().text;
  }
}

TEST(CallSequences, ShrinkToOneKindOfImageAndToReadsWhereAnyWillDo) {
  const auto fails = [](const fuzz::Case& tried) {
    return tried.operations().contains("clEnqueueFillImage") &&
           tried.reproducer().text.find("  EXPECT(") != std::string::npos;
  };
  std::map<Features, int> ends;
  for (uint64_t seed = 0; seed < 12; ++seed) {
    auto smallest = calls().generate(seed, {"image_1d", "image_1d_array", "image_2d", "fill", "map"});
    if (!fails(*smallest)) continue;
    reduce(smallest, fails);
    ++ends[smallest->features()];
  }
  EXPECT_THAT(ends, ElementsAre(::testing::Key(Features{"fill", "image_2d"})));
}

class CallsOnPocl : public Sandbox {
 protected:
  // Leaves out what PoCL 3.1 gets wrong, and the kernels that are slow to compile.
  Outcome fuzz(const std::string& arguments, const std::string& without = ",kernel,padded_host") const {
    return ocltst("-m fuzz -t Calls --param without=view_1d,sub_buffer" + without + " " + arguments);
  }

  // PoCL 6.0 crashes in clEnqueueSVMUnmap.
  std::string broken_svm() const { return is_pocl("6.0") ? ",coarse_svm,fine_svm" : ""; }
};

TEST_F(CallsOnPocl, AreCleanUnderCheck) {
  // PoCL's command buffers lose the arguments of kernels, and its migrations the host's pitch.
  for (const char* without :
       {",kernel,padded_host", ",command_buffer,migrate,image_1d,image_1d_array,image_2d_array,image_3d"}) {
    const Outcome run = fuzz("--param count=50 --wrap check:strict", without + broken_svm());
    EXPECT_EQ(run.exit_code, 0) << run;
    EXPECT_EQ(std::ranges::count(run.statuses(), "pass"), 50);
  }
}

TEST_F(CallsOnPocl, StayRightWhenPartsAreTakenOut) {
  for (const std::string edits : {"0", "4", "7,5", "9,20,3", "6,6,12"}) {
    const Outcome run = fuzz("--param count=30 --wrap check:strict --param edits=" + edits,
                             ",kernel,padded_host" + broken_svm());
    EXPECT_EQ(run.exit_code, 0) << run;
    EXPECT_GE(std::ranges::count(run.statuses(), "pass"), 10) << edits;
  }
}

TEST_F(CallsOnPocl, NoticeACommandThatDoesNothing) {
  for (const std::string function : {"CopyBuffer", "FillImage", "WriteBufferRect", "SVMMemFill"}) {
    const Outcome run = fuzz("--param count=40 --wrap fault:action=drop,call=clEnqueue" + function);
    EXPECT_EQ(run.exit_code, 1) << function << run;
    EXPECT_THAT(run.out, HasSubstr("expected")) << function;
  }
}

TEST_F(CallsOnPocl, HaveReproducersThatTellRightFromWrong) {
  Features offered = calls().all_features();
  for (const char* feature : {"view_1d", "view_2d", "sub_buffer", "command_buffer", "pitch", "padded_host"})
    offered.erase(feature);
  const Features wanted = {"kernel", "event_status", "user_event", "map", "image_2d", "fill"};
  uint64_t seed = 0;
  while (!std::ranges::includes(calls().generate(seed, offered)->features(), wanted)) ++seed;
  write("calls.c", calls().generate(seed, offered)->reproducer().text);
  const Outcome right = shell("cc -Wall -Wextra -Werror calls.c -lOpenCL && ./a.out");
  EXPECT_EQ(right.exit_code, 0) << right;
  EXPECT_EQ(right.out, "right\n");

  const Outcome wrong = shell("ocltst exec --wrap 'fault:action=drop,call=clEnqueueRead*' -- ./a.out");
  EXPECT_EQ(wrong.exit_code, 1) << wrong;
  EXPECT_THAT(wrong.out, ContainsRegex("line [0-9]+, byte [0-9]+: expected [0-9]+, got 165"));
}

}  // namespace
}  // namespace ocltst::testing
