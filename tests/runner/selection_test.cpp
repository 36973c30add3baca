#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Selection : public Sandbox {
 protected:
  // Each sub-test as Test[number], on one line. No driver is visible.
  std::string listed(const std::string& arguments) const {
    const auto run = shell("OCL_ICD_VENDORS=$PWD ocltst -l " + arguments + " | cut -d' ' -f2 | paste -sd' '");
    return run.err + run.out.substr(0, run.out.size() - 1);
  }
};

TEST_F(Selection, TakesEveryForm) {
  const std::pair<std::string, std::string> cases[] = {
      {"-t 5", "Calm[5] Deed[5]"},
      {"-t 10-11", "Deed[10] Deed[11]"},
      {"-t noise", "Noise[0] Noise[1]"},
      {"-t 'Calm[3]' -t 'Calm[1]' -t 'Calm[3]'", "Calm[1] Calm[3]"},
      {"-t 'Calm[4-]'", "Calm[4] Calm[5]"},
      {"-t 'Calm[-1]'", "Calm[0] Calm[1]"},
      {"-t unruly/Deed/exit-run", "Deed[4]"},
      {"-t '*/hang-*'", "Deed[9] Deed[10] Deed[11]"},
      {"-t Calm -a 1-4", "Calm[0] Calm[5]"},
      {"--tags calm -a '*n[0-4]*'", "Calm[5]"},
      {"-t 5 --tags -calm", "Deed[5]"},
  };
  for (const auto& [arguments, expected] : cases)
    EXPECT_EQ(listed("-m unruly " + arguments), expected) << arguments;
}

TEST_F(Selection, ASlowTestMustBeAskedFor) {
  EXPECT_THAT(listed("-m unruly -t 0"), AllOf(HasSubstr("Calm[0]"), Not(HasSubstr("Slow"))));
  EXPECT_EQ(listed("-m unruly -t Slow"), "Slow[0]");
  EXPECT_EQ(listed("-m unruly --tags slow"), "Slow[0]");
}

TEST_F(Selection, PerfTestsRunOnlyWhenTheirModuleIsNamed) {
  const std::string count = " -l | grep -c ^perf/";
  EXPECT_EQ(shell("ocltst" + count).out, "0\n");
  EXPECT_EQ(shell("ocltst -m perf" + count).exit_code, 0);
}

TEST_F(Selection, AvoidingNothingIsOnlyAWarning) {
  EXPECT_THAT(listed("-m unruly -t Slow -a Nobody"), ContainsRegex("warning: .*Nobody.*\nSlow\\[0\\]$"));
}

TEST_F(Selection, ListsReadAsPeopleSaveThem) {
  for (const std::string list : {"letter-case", "repeated", "spaces-and-comments", "windows"}) {
    EXPECT_EQ(listed("-m gltexture -T $SOURCE/tests/runner/lists/" + list + ".txt"),
              "OCLGLTexture[1] OCLGLTexture[3]")
        << list;
  }
  EXPECT_THAT(listed("-m gltexture -T $SOURCE/tests/runner/lists/utf-16.txt"), HasSubstr("save it as UTF-8"));
}

TEST_F(Selection, ModulesAndWhatToAvoidComeFromListsToo) {
  write("modules", "\uFEFFlibunruly.so \r\n# a comment\r\ngltexture\r\n");
  write("avoid", "Deed\r\n");
  EXPECT_EQ(listed("-M modules -t 5 -A avoid"), "Calm[5] OCLGLTexture[5]");
}

TEST_F(Selection, TheCurrentFolderComesFirstAndNoModuleMeansAllInstalled) {
  EXPECT_EQ(listed("-t 'OCLGLTexture[3]'"), "OCLGLTexture[3]");
  shell("cp $TEST_LIB/libunruly.so libgltexture.so");
  EXPECT_EQ(listed("-m libgltexture.so -t Slow"), "Slow[0]");
}

TEST_F(Selection, APlatformIsPickedByNumberNameOrVendor) {
  for (const std::string device : {"-p 0 -g 0", "-p PORTABLE", "-p pocl -c"})
    EXPECT_EQ(ocltst("-m unruly -t Slow " + device).exit_code, 0) << device;
}

}  // namespace
}  // namespace ocltst::testing
