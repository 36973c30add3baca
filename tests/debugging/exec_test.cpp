#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using Exec = Sandbox;

const std::string leaking_source = " 'kernel void k() {}'";

TEST_F(Exec, StreamsAndStatusPassThrough) {
  const auto run = shell(
      "echo in | ocltst exec -- sh -c 'cat; linking_program; echo err >&2; exit 7' --help; echo $?; ls");
  EXPECT_EQ(run.out, "in\nPortable Computing Language\n7\n");
  EXPECT_EQ(run.err, "err\n");
}

TEST_F(Exec, AFindingTurnsOnlyZeroIntoOne) {
  for (const char* program : {"linking_program", "opening_program"}) {
    const auto run = shell("ocltst exec --wrap check -- " + (program + leaking_source));
    EXPECT_EQ(run.exit_code, 1) << run;
    EXPECT_THAT(run.err, ContainsRegex("check: finding: .*clCreateProgramWithSource"));
  }
  EXPECT_EQ(shell("ocltst exec --wrap check -- linking_program").exit_code, 0);
  EXPECT_EQ(shell("ocltst exec --wrap check -- linking_program 'not a kernel'").exit_code, 5);
}

TEST_F(Exec, AChildIsHeardWhereverItGoes) {
  const auto run = shell(
      "cp $BUILD/lib/ocltst/wrappers/libcheck.so .\n"
      "ocltst exec --wrap ./libcheck.so -- sh -c \"cd /; opening_program" +
      leaking_source + " 2>&-; true\"");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.err, HasSubstr("check: finding"));
}

TEST_F(Exec, WrappersThatSawNoCallCannotJudge) {
  const auto run = shell("ocltst exec --wrap check -- true");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("cannot judge: saw no OpenCL call"));
  EXPECT_EQ(shell("ocltst exec --wrap check -- sh -c 'exit 7'").exit_code, 7);
  EXPECT_EQ(shell("ocltst exec -- true").exit_code, 0);
}

TEST_F(Exec, AProcessThatSkipsItsEndCannotBeJudgedForLeaks) {
  for (const std::string program : {"ending_program _exit", "ending_program quick_exit",
                                    "ending_program exec", "sh -c 'ending_program _exit; linking_program'"}) {
    for (const std::string command : {"ocltst exec --wrap check -- ", "ocltst sweep -- "}) {
      const auto run = shell(command + program);
      EXPECT_EQ(run.exit_code, 2) << command << program;
      EXPECT_THAT(run.err, HasSubstr("did not end by exit"));
    }
  }
  EXPECT_EQ(shell("ocltst exec --wrap check -- ending_program _exit-7").exit_code, 7);
  EXPECT_EQ(shell("ocltst exec --wrap check:leaks=off --wrap trace -- ending_program _exit").exit_code, 0);
}

TEST_F(Exec, ASweepCannotJudgeAnErrorPathThatSkipsTheEnd) {
  const auto run = shell("ocltst sweep -- ending_program tidy-unless-refused");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.out, HasSubstr("unjudged  call 1, clCreateContextFromType"));
}

TEST_F(Exec, AForkedChildAnswersForItsOwnReferences) {
  EXPECT_EQ(shell("ocltst exec --wrap check -- ending_program idle-child").exit_code, 0);
  const auto run = shell("ocltst exec --wrap check -- ending_program leaking-child");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.err, HasSubstr("finding: leak: context#1"));
}

TEST_F(Exec, AProcessThatOutlivesTheProgramCannotBeJudged) {
  const auto run = shell(
      "ocltst exec --wrap check -- sh -c 'linking_program; sleep 100 & echo $! >pid'; code=$?\n"
      "kill \"$(<pid)\"; exit $code");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.err, HasSubstr("outlives the program"));
  EXPECT_EQ(shell("(ocltst exec --wrap check -- linking_program 2> >(cat))").exit_code, 0);
}

// The first cannot open the notes, like another user. The second cannot make them longer, as on a full disk.
TEST_F(Exec, AProcessThatCannotReportCannotBeJudged) {
  for (const std::string obstacle : {"OCLTST_SESSION=/dev/null", "ln -sf /dev/full $OCLTST_SESSION/notes;"}) {
    const auto run =
        shell("ocltst exec --wrap check -- sh -c 'linking_program; " + obstacle + " ending_program'");
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, AllOf(HasSubstr("could not report"), HasSubstr("leak: context#1")));
  }
}

TEST_F(Exec, AFaultMustFireInSomeProcess) {
  const std::string exec = "ocltst exec --wrap fault:call=clCreateContextFromType";
  const auto run = shell(exec + " -- linking_program");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("--wrap fault:call=clCreateContextFromType never fired"));
  EXPECT_EQ(shell(exec + ",nth=2 -- ending_program _exit").exit_code, 2);
  EXPECT_EQ(shell(exec + ",rate=0.5 -- linking_program").exit_code, 0);
  EXPECT_EQ(shell(exec + " -- sh -c 'linking_program; ending_program'").exit_code, 0);
}

TEST_F(Exec, AReplayWhoseFaultNeverFiredIsNotTheSame) {
  const auto run = shell(
      "ocltst exec --wrap capture --out run -- ending_program\n"
      "ocltst replay run --wrap fault:call=clFinish");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.err, HasSubstr("--wrap fault:call=clFinish never fired"));
}

TEST_F(Exec, BadInputIsRefusedBeforeTheProgramStarts) {
  for (const auto& [arguments, complaint] : {std::pair{"--wrap chek -- echo ran", "nearest: check"},
                                             {"--wrap fault:cal=x -- echo ran", "fault"},
                                             {"--driver ./absent.so -- echo ran", "No such file"},
                                             {"--out /dev/null/x -- echo ran", "cannot make"},
                                             {"echo ran", "goes after --"},
                                             {"-- absent", "not in PATH"},
                                             {"-- /", "Is a directory"}}) {
    const auto run = shell(std::string("ocltst exec ") + arguments);
    EXPECT_EQ(run.exit_code, 2) << arguments;
    EXPECT_THAT(run.out, IsEmpty());
    EXPECT_THAT(run.err, HasSubstr(complaint));
  }
}

TEST_F(Exec, ACrashNamesTheCallInFlight) {
  const std::string exec = "TOY=crash ocltst exec --driver $TEST_LIB/libtoy.so -- ";
  const auto run = shell(exec + "linking_program");
  EXPECT_EQ(run.exit_code, 139);
  EXPECT_THAT(run.err, HasSubstr("linking_program crashed with SIGSEGV in clUnloadPlatformCompiler"));
  EXPECT_THAT(shell(exec + "sh -c 'linking_program; true'").err,
              HasSubstr("last seen in clUnloadPlatformCompiler"));
}

TEST_F(Exec, ACrashInACallComesWithTheCommandsForAReproducer) {
  const auto run = shell(R"sh(
ocltst exec --wrap fault:call=clGetDeviceIDs,action=crash -- clinfo -l 2>said
sed -n 's/^ocltst: for a reproducer in C: //p' said | bash)sh");
  EXPECT_THAT(shell("cat ocltst-results/*/reproducer.c").out,
              HasSubstr("Symptom: crashed with SIGSEGV in clGetDeviceIDs"))
      << run;
  EXPECT_THAT(run.err,
              ContainsRegex("for a reproducer in C: ocltst reduce [^;]*--emit [^ ]*/reproducer.c\n"));
  EXPECT_THAT(shell("ocltst exec -- sh -c 'kill -ABRT $$'").err, Not(HasSubstr("reproducer")));
}

TEST_F(Exec, RowsAreFoundAfterTheProgramChangesItsFolder) {
  write("rows", "clZeroACME() -> status\n");
  const auto run = shell("OCLTST_FUNCTIONS=rows ocltst exec --wrap check -- env -C / clinfo -l");
  EXPECT_EQ(run.exit_code, 0) << run;
}

TEST_F(Exec, SignalsReachTheProgramAndNothingIsLeft) {
  const auto run = shell(R"sh(
mkdir tmp
TMPDIR=tmp ocltst exec -- sh -c 'trap "exit 9" TERM; echo $$ >pid; while :; do sleep 0.02; done' &
until [[ -s pid ]]; do sleep 0.02; done
kill $!; wait $!; echo $?; ls tmp; rm pid
TMPDIR=tmp ocltst exec -- sh -c 'echo $$ >pid; exec sleep 100' &
until [[ -s pid ]]; do sleep 0.02; done
kill -9 $!
alive() { ps -o stat= -p "$(<pid)" | grep -v Z; }
for _ in {1..250}; do alive >/dev/null || break; sleep 0.02; done; alive)sh");
  EXPECT_EQ(run.out, "9\n");
}

TEST_F(Exec, BuildOptionsJoinTheProgramsOwn) {
  const std::string program = " -- linking_program '#if !OWN || !ADDED\n#error\n#endif'";
  EXPECT_EQ(shell("ocltst exec --build-options -DADDED" + program).exit_code, 0);
  EXPECT_EQ(shell("ocltst exec" + program).exit_code, 5);
}

TEST_F(Exec, ColdOrANamedDriverBypassesPoclsCache) {
  const std::string build = " -- linking_program" + leaking_source + " >/dev/null\n";
  const std::string count = "find cache -name program.bc -newer mark | wc -l; touch mark; sleep 0.02\n";
  const auto run = shell("export POCL_CACHE_DIR=$PWD/cache; touch mark\nocltst exec" + build + count +
                         "ocltst exec" + build + count + "ocltst exec --cold" + build + count);
  EXPECT_EQ(run.out, "1\n0\n1\n") << run;
  EXPECT_EQ(shell("export POCL_CACHE_DIR=$PWD/cache\nocltst exec --driver libpocl.so.2" + build + count).out,
            "1\n");
}

}  // namespace
}  // namespace ocltst::testing
