#include <sstream>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {

using ::testing::EndsWith;

class Memcheck : public Sandbox {
 protected:
  Outcome exec(const std::string& scenarios, const std::string& settings = "") const {
    return shell("rm -rf run; ocltst exec --out run --wrap memcheck:" + settings + " -- memcheck_program " +
                 scenarios);
  }

  static std::vector<std::string> notes(const Outcome& run, const std::string& kind = "finding") {
    const std::string prefix = "ocltst: memcheck: " + kind + ": ";
    std::vector<std::string> found;
    std::istringstream lines(run.err);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(prefix)) found.push_back(line.substr(prefix.size()));
    }
    return found;
  }

  // Gives its warnings.
  std::vector<std::string> expect_no_change(const std::string& scenarios,
                                            const std::string& settings = "") const {
    const Outcome run = exec(scenarios, settings);
    EXPECT_EQ(run.exit_code, 0) << run;
    EXPECT_THAT(notes(run), IsEmpty());
    EXPECT_EQ(run.out, shell("memcheck_program " + scenarios).out);
    return notes(run, "warning");
  }
};

struct Mistake {
  std::string scenario;
  std::string finding;  // With K for "kernel 'k' (call N of clEnqueueNDRangeKernel)".
  std::string settings;
};

class MemcheckOfMistake : public Memcheck, public ::testing::WithParamInterface<Mistake> {
 protected:
  void expect_found(const std::string& settings) const {
    const auto& [scenario, finding, own_settings] = GetParam();
    const Outcome run = exec("'" + scenario + "!'", own_settings + settings);
    if (run.out.find(" lacks ") != std::string::npos) GTEST_SKIP() << run.out;
    std::string pattern = "^" + finding;
    for (size_t at = pattern.find('K'); at != std::string::npos; at = pattern.find('K', at + 50))
      pattern.replace(at, 1, R"(kernel 'k' \(call [0-9]+ of clEnqueueNDRangeKernel\))");
    EXPECT_EQ(run.exit_code, 1) << run;
    EXPECT_THAT(notes(run), ElementsAre(ContainsRegex(pattern)));
  }
};

TEST_P(MemcheckOfMistake, FindsIt) { expect_found(""); }

class MemcheckOnDevice : public MemcheckOfMistake {};

TEST_P(MemcheckOnDevice, FindsIt) { expect_found("compare=device"); }

const std::string unordered_fill =
    "race: call 1 of clEnqueueFillBuffer writes byte 0 of buffer#1, which K writes, and nothing";
const std::string depends = "K has a result that depends on ";

const std::vector<Mistake> mistakes_of_kernels = {
    {"write_past", R"(write outside: K writes byte 4000 of argument 0 \(a\), past its end)"},
    {"write_before",
     "write outside: K writes byte -4 of argument 0 .*, before its start; buffer#2 has 1952 bytes"},
    {"write_past_part", "write outside: K writes byte 1952 .* made by call 1 of clCreateSubBuffer"},
    {"write_zero_past", "write outside: K writes byte 1952 "},
    {"write_past_and_print", "write outside: K writes byte 4000 "},
    {"write_past_late", "write outside: .*call 20 of .* writes byte 4000 "},
    {"write_read_only", "write to read only: K writes byte 8 of argument 0 "},
    {"read_past", "read outside: " + depends + R"(byte 1952 of argument 1 \(b\), past its end)"},
    {"read_before", "read outside: " + depends + "byte -4 of argument 1 .*, before its start"},
    {"read_unwritten", "read unwritten: " + depends + "byte 0 of argument 1 .* had not been written$"},
    {"read_hole", "read unwritten: " + depends + "byte 308 .* last written by K$"},
    {"read_copied_hole",
     "read unwritten: " + depends + "byte 440 .* last written by call 1 of clEnqueueCopyBuffer$"},
    {"read_hole_of_rectangle", "read unwritten: " + depends + "byte 36 "},
    {"copy_unwritten", "read unwritten: " + depends + R"(byte 0 of argument 1 \(from\))"},
    {"count_from_unwritten", "read unwritten: " + depends + "byte 0 of argument 0 "},
    {"read_unwritten_image", "read unwritten: " + depends + R"(pixel \(3, 2, 0\) of argument 1 )"},
    {"read_unwritten_image_of_buffer", "read unwritten: " + depends + R"(pixel \(5, 0, 0\) of argument 1 )"},
    {"race", unordered_fill},
};

const std::vector<Mistake> other_mistakes = {
    {"write_past_from_binary", "write outside: K writes byte 1952 "},
    {"write_past_svm", "write outside: K writes byte 3996 of argument 0 .* svm#1 has 4000 bytes"},
    {"write_past_usm", "write outside: K writes byte 3996 of argument 0 .* usm#1 has 4000 bytes"},
    {"read_past_svm", "read outside: " + depends + "byte 4000 .* svm#1"},
    {"read_past_usm", "read outside: " + depends + "byte 4000 .* usm#1"},
    {"read_unwritten_svm", "read unwritten: " + depends + "byte 0 .* svm#1"},
    {"read_unwritten_usm", "read unwritten: " + depends + "byte 0 .* usm#1"},
    {"race_out_of_order", unordered_fill},
    {"write_past_behind_gates", "write outside: K writes byte 1952 of argument 0 .a., past its end"},
    {"race_behind_gate",
     "race: call 2 of clEnqueueFillBuffer .*, which call 1 of clEnqueueFillBuffer writes"},
    {"race_of_halves", "race: K writes byte 2000 of argument 0 .*, which K writes"},
    {"race_of_even_and_odd", "race: K writes byte 0 of argument 0 .*, which K writes"},
    {"race_after_reader", "race: call 1 of clEnqueueFillBuffer writes byte 1996 of buffer#1, which K uses"},
    {"race_before_reader",
     "race: K uses byte 1996 of argument 1 .*, which call 1 of clEnqueueFillBuffer writes"},
    {"race_of_part", "race: call 2 of clEnqueueFillBuffer writes byte 1024 of buffer#1"},
    {"race_for_host_memory", "race: call 2 of clEnqueueReadBuffer writes the host's memory, which call 1 "},
    {"host_write", "host change: call 1 of clEnqueueWriteBuffer .* bytes 0 to 3, which are for buffer#1"},
    {"host_write_in_rectangle", "host change: call 1 of clEnqueueWriteBufferRect .* bytes 44 to 47"},
    {"host_write_to_host_pointer", "host change: K .* bytes 12 to 15 of the host pointer of buffer#2"},
    {"mapped",
     "use while mapped: K writes byte 0 .*, which call 1 of clEnqueueMapBuffer has mapped for writing"},
    {"mapped_in_part", "use while mapped: K uses byte 400 of argument 1 "},
    {"mapped_for_reading", "use while mapped: call 1 of clEnqueueCopyBuffer writes byte 40 .* for reading"},
    {"mapped_svm", "use while mapped: K writes byte 0 .* clEnqueueSVMMap"},
    {"infinity", "not finite: .*call 2 of .* writes an infinity to byte 20 of argument 0 ", "nan"},
    {"nan_in_image", R"(not finite: K writes a NaN to pixel \(2, 1, 0\) )", "nan"},
    {"tickets", "order dependent: K .* by way of atomics", "order"},
    {"neighbours", "order dependent: K .* by a data race", "order"},
    {"barrier", "unrepeatable: K .* by a data race or by a barrier that does not work", "order"},
};

const auto scenario_name = [](const auto& mistake) { return mistake.param.scenario; };
INSTANTIATE_TEST_SUITE_P(Kernel, MemcheckOfMistake, ::testing::ValuesIn(mistakes_of_kernels), scenario_name);
INSTANTIATE_TEST_SUITE_P(Other, MemcheckOfMistake, ::testing::ValuesIn(other_mistakes), scenario_name);
INSTANTIATE_TEST_SUITE_P(, MemcheckOnDevice, ::testing::ValuesIn(mistakes_of_kernels), scenario_name);

TEST_F(Memcheck, SaysNothingOfTheLegalTwins) {
  std::map<std::string, std::string> by_settings;
  for (const Mistake& mistake : mistakes_of_kernels)
    by_settings[""] = by_settings["compare=device"] += " " + mistake.scenario;
  for (const Mistake& mistake : other_mistakes) by_settings[mistake.settings] += " " + mistake.scenario;
  for (const char* way : {"finish", "wait", "blocking_read", "polling", "callback", "barrier", "marker"})
    by_settings[""] += std::string(" race_or_") + way;
  for (const auto& [settings, scenarios] : by_settings)
    EXPECT_THAT(expect_no_change(scenarios, settings), IsEmpty());
}

TEST_F(Memcheck, NamesTheKernelTheArgumentTheOffsetAndTheCalls) {
  EXPECT_THAT(notes(exec("'read_hole!'")),
              ElementsAre("read unwritten: kernel 'k' (call 2 of clEnqueueNDRangeKernel) has a result that "
                          "depends on byte 308 of "
                          "argument 1 (b), which nothing wrote; buffer#1 has 4000 bytes, was made by call 1 "
                          "of clCreateBuffer, and "
                          "was last written by kernel 'k' (call 1 of clEnqueueNDRangeKernel)"));
}

TEST_F(Memcheck, FindsOneNumberInMegabytes) {
  EXPECT_THAT(
      notes(exec("1200000 'write_past_part!' 'read_hole!' 'race!'")),
      ElementsAre(HasSubstr("writes byte 4797952 "), HasSubstr("depends on byte 308 "), StartsWith("race")));
  EXPECT_THAT(expect_no_change("1200000 write_past_part read_hole race race_before_reader"), IsEmpty());
}

TEST_F(Memcheck, SurvivesASizeThatCountsNumbersAndNotBytes) {
  EXPECT_THAT(notes(exec("1200000 'write_far_past!'")), ElementsAre(HasSubstr("writes byte 1200000 ")));
}

TEST_F(Memcheck, ChangesNothingThatAProgramSees) {
  for (const char* settings : {"", "compare=device"}) {
    EXPECT_THAT(expect_no_change("queries destructor aliases read_back freed_source no_host_access threads",
                                 settings),
                IsEmpty());
  }
}

TEST_F(Memcheck, SaysWhatItCannotCheck) {
  EXPECT_EQ(exec("stored_pointer").exit_code, 2);
  EXPECT_THAT(expect_no_change(
                  "behind_gate in_callback behind_host_code stored_pointer command_buffer print_from_binary",
                  "lenient"),
              ElementsAre(EndsWith("waits for something that the program has yet to do"),
                          EndsWith("enqueued by a callback"), EndsWith("a callback holds up its queue"),
                          EndsWith("its memory holds pointers"), EndsWith("they are recorded"),
                          HasSubstr("it may call printf")));
  EXPECT_EQ(exec("behind_gate", "lenient,strict").exit_code, 2);
}

TEST_F(Memcheck, LooksForNeitherNansNorOrderUnlessAsked) {
  EXPECT_THAT(notes(exec("'infinity!' 'tickets!' 'neighbours!'")), IsEmpty());
}

TEST_F(Memcheck, FailsTheSubTestThatMakesTheMistake) {
  const Outcome run = ocltst(
      "-m memcheckcases --wrap memcheck --param 'scenarios=write_past+write_past!+read_unwritten+"
      "read_unwritten!+race+race!+host_write+host_write!+mapped+mapped!'");
  std::vector<std::string> codes;
  for (const auto& result : run.results())
    codes.push_back(result["status"] == "pass" ? "" : result["codes"][0]["code"].get<std::string>());
  EXPECT_THAT(codes, ElementsAre("", "write-outside", "", "read-unwritten", "", "race", "", "host-change", "",
                                 "use-while-mapped"));
  EXPECT_THAT(run.result("n9")["message"].get<std::string>(),
              HasSubstr("buffer#1 has 4000 bytes, was made by call 1 "));
}

TEST_F(Memcheck, FindsTheMistakeInAReplay) {
  const auto replay = [&](const std::string& scenario) {
    return shell("rm -rf run; ocltst exec --wrap capture --out run -- memcheck_program '" + scenario +
                 "' >/dev/null && ocltst replay run --wrap memcheck");
  };
  for (const auto& [scenario, mistake] : {std::pair("write_past", "write outside"),
                                          {"read_unwritten", "read unwritten"},
                                          {"race", "race"},
                                          {"mapped", "use while mapped"}}) {
    EXPECT_THAT(replay(std::string(scenario) + "!").out, HasSubstr(std::string(mistake) + ": "));
    const Outcome twin = replay(scenario);
    EXPECT_EQ(twin.exit_code, 0) << twin;
  }
}

TEST_F(Memcheck, RefusesABadSetting) {
  const Outcome run = exec("race", "guard=9999999999");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("guard may be at most"));
}

}  // namespace ocltst::testing
