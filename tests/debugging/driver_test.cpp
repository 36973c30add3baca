#include "toy.hpp"

namespace ocltst::testing {
namespace {

using Driver = ToySandbox;

TEST_F(Driver, IsTheOnlyOneWhateverIsInstalled) {
  const auto run = on_toy("");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.journal.at(0).at("devices").at(0).value("driver_path", ""), HasSubstr("libtoy.so"));
  EXPECT_THAT(shell("cp $TEST_LIB/libtoy.so .; ocltst devices --driver libtoy.so").out,
              AllOf(HasSubstr("-p 0  Toy"), Not(HasSubstr("Portable"))));
  EXPECT_EQ(shell("ocltst exec --driver libtoy.so -- sh -c 'cd /; opening_program'").out, "Toy\n");
}

TEST_F(Driver, RunsRealTestsWithNothingInstalled) {
  const auto run =
      ocltst("-m gltexture -m debuggee -t 'OCLGLTexture[0]' -t NullHandles --driver libpocl.so.2",
             "OCL_ICD_VENDORS=$PWD");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass")) << run;
}

TEST_F(Driver, KeepsOpenclLayers) {
  const auto run = shell(
      "OPENCL_LAYERS=$BUILD/lib/ocltst/wrappers/libfault.so OCLTST_FAULT=call=clUnloadPlatformCompiler "
      "ocltst exec --driver $TEST_LIB/libtoy.so -- linking_program");
  EXPECT_EQ(run.exit_code, 5) << run;
}

TEST_F(Driver, ThatDoesNotLoadIsRefusedWithTheReason) {
  write("libcut.so", "\177ELF");
  for (const auto& [library, reason] :
       {std::pair{"./libabsent.so", "No such file"},
        {"libcut.so", "file too short"},
        {"libm.so.6", "does not export clGetExtensionFunctionAddress"},
        {"$TEST_LIB/libdebuggee.so", "does not export clGetExtensionFunctionAddress"},
        {"$TEST_LIB/libtoy.so", "offers no platform"}}) {
    for (const char* command : {"-m debuggee", "devices"}) {
      const auto run = shell(std::string("TOY=no-platform ocltst ") + command + " --driver " + library);
      EXPECT_EQ(run.exit_code, 2) << run;
      EXPECT_THAT(run.err, HasSubstr(reason));
    }
  }
}

TEST_F(Driver, BuiltWithAsanWorksAndItsReportIsKept) {
  const std::string options = "-m debuggee -t 'Work[0]' --driver $TEST_LIB/libtoy_asan.so";
  EXPECT_EQ(ocltst(options).exit_code, 0);
  const auto result = ocltst(options, "TOY=overflow").result();
  EXPECT_THAT(result.value("message", ""), HasSubstr("in clUnloadPlatformCompiler"));
  EXPECT_THAT(result.value("output", ""), ContainsRegex("heap-buffer-overflow.*toy::submit"));
}

TEST_F(Driver, BuiltWithAsanWorksUnderExecInstalledOrNot) {
  for (const std::string exec : {"ocltst exec --driver 'a b/libtoy_asan.so'",
                                 "OCL_ICD_VENDORS=$TEST_LIB/libtoy_asan.so ocltst exec"}) {
    const auto clean = shell("mkdir -p 'a b'; cp $TEST_LIB/libtoy_asan.so 'a b'\n" + exec +
                             " -- bash -c 'linking_program; exit'");
    EXPECT_EQ(clean.exit_code, 0) << clean;
    EXPECT_EQ(clean.out, "Toy\n");
    EXPECT_THAT(shell("TOY=overflow " + exec + " -- opening_program").err,
                ContainsRegex("heap-buffer-overflow.*in clUnloadPlatformCompiler"));
  }
}

TEST_F(Driver, GetsBuildOptions) {
  EXPECT_THAT(ocltst("-m debuggee -t NeedsMacro --build-options '-w -DADDED=1'").statuses(),
              ElementsAre("pass"));
  EXPECT_THAT(ocltst("-m debuggee -t NeedsMacro").statuses(), ElementsAre("fail"));
}

using Loop = ToySandbox;

TEST_F(Loop, TheJournalAndTheRerunCommandHoldTheOptions) {
  const auto run = on_toy(
      "error", "-t Work --cold --build-options '-g -DA=\"b c\"' --under 'env X=1' --fail-fast --bisect");
  const auto options = run.journal.at(0).at("options");
  EXPECT_EQ(options["build_options"], "-g -DA=\"b c\"");
  EXPECT_EQ(options["fail_fast"], true);
  EXPECT_EQ(options["bisect"], true);
  EXPECT_EQ(shell("TOY=error " + run.result().value("rerun", "") + " --out again").exit_code, 1);
  const auto again = read_journal("again").at(0).at("options");
  for (const char* name : {"driver", "build_options", "cold", "under"})
    EXPECT_EQ(again.at(name), options.at(name));
}

TEST_F(Loop, TheCompilerUnderTestCompilesEveryKernel) {
  const auto run = shell(R"(export POCL_CACHE_DIR=$PWD/cache
      build() { ocltst -m debuggee -t NeedsMacro --build-options -DADDED=1 "$@" >&2; echo $?; }
      build
      for cached in $(find cache -name program.bc); do echo stale >$cached; done
      build --bisect; build --driver libpocl.so.2; build)");
  EXPECT_EQ(run.out, "0\n0\n0\n1\n") << run;
}

TEST_F(Loop, FailFastStopsAtTheFirstUnexpectedResult) {
  EXPECT_EQ(on_toy("", "-t Work -t Unsupported --fail-fast").results().size(), 4);
  for (const auto& [deed, options] : {std::pair{"error", ""}, {"crash", ""}, {"error", " -j 2"}}) {
    const auto run = on_toy(deed, std::string("-t Work --fail-fast") + options);
    EXPECT_EQ(run.exit_code, 1);
    EXPECT_THAT(run.out, HasSubstr("0 passed, 1 failed, 0 skipped, 2 not run"));
  }
}

TEST_F(Loop, BisectTellsGoodFromBadFromUnknown) {
  for (const auto& [deed, code] :
       {std::pair{"", 0}, {"error", 1}, {"crash", 1}, {"no-platform", 125}, {"start-crash", 125}})
    EXPECT_EQ(on_toy(deed, "-t 'Work[0]' -t Unsupported --bisect").exit_code, code) << deed;
  EXPECT_EQ(on_toy("", "-t Unsupported --bisect").exit_code, 125);
  EXPECT_EQ(ocltst("-m debuggee --driver ./libabsent.so --bisect").exit_code, 125);
  EXPECT_EQ(ocltst("--bisect -j 0").exit_code, 2);
}

}  // namespace
}  // namespace ocltst::testing
