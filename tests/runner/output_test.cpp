#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using Output = Sandbox;

TEST_F(Output, TheJournalOpensWithWhatWasRunAndWhere) {
  const auto run = ocltst("-m unruly -t 'Calm[1-2]' --seed 7");
  const auto& header = run.journal.at(0);
  EXPECT_EQ(header["type"], "run");
  EXPECT_EQ(header["version"], 1);
  EXPECT_EQ(header["options"]["seed"], 7);
  EXPECT_EQ(header["selection"]["count"], 2);
  const auto& device = header.at("devices").at(0);
  EXPECT_THAT(device.dump(), AllOf(HasSubstr("libpocl.so"), ContainsRegex("\"[0-9a-f]{40}\"")));

  const auto result = run.result("unruly/Calm/n2");
  EXPECT_EQ(result["index"], 2);
  EXPECT_EQ(result["device"], device["name"]);
  EXPECT_EQ(result["message"], "");
  EXPECT_GT(result["seconds"], 0);
}

TEST_F(Output, APipeGetsPlainLinesAndTheTotalsLast) {
  const auto run = ocltst("-m unruly -t 'Calm[0-1]' -t '*/crash-run'");
  EXPECT_THAT(run.out, ContainsRegex("\n2 passed, 1 failed, 0 skipped[^\n]*\n$"));
  EXPECT_EQ(run.out.find_first_of("\033\r"), std::string::npos);
}

TEST_F(Output, ATerminalGetsColourAndAProgressBar) {
  const auto run = shell("TERM=xterm script -qec 'ocltst -m unruly -t Calm -t Impatient' /dev/null");
  EXPECT_THAT(run.out, AllOf(HasSubstr("\033[1;32mPASS"), HasSubstr("6/7"), HasSubstr("\r\033[K")));
}

TEST_F(Output, NoColorTurnsColourOff) {
  const auto run = shell("NO_COLOR=1 TERM=xterm script -qec 'ocltst -m unruly -t Slow' /dev/null");
  EXPECT_THAT(run.out, AllOf(HasSubstr("PASS"), Not(HasSubstr("\033[1;"))));
}

TEST_F(Output, TheRerunCommandGivesTheSameFailure) {
  shell("mkdir \"it's here\" && cp $TEST_LIB/libunruly.so \"it's here\"");
  const auto first = ocltst("-m \"it's here/libunruly.so\" -t '*/throw-run' --seed 9");
  const std::string rerun = first.result().at("rerun");
  EXPECT_THAT(first.out, HasSubstr("rerun: " + rerun + "\n"));
  shell(rerun + " --out again");
  const auto again = read_journal("again");
  EXPECT_EQ(again.at(0)["options"]["seed"], 9);
  EXPECT_EQ(again.at(1)["message"], first.result()["message"]);
}

TEST_F(Output, AParamThatNoSelectedTestReadsIsRefused) {
  for (const auto& [param, complaint] : {std::pair{"cuont=5", "no test reads 'cuont'; nearest: count"},
                                         {"count=4", "no selected test reads 'count'"}}) {
    const auto run = ocltst(std::string("-m sdkcases -t Params --param ") + param);
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(run.err, HasSubstr(complaint));
  }
}

TEST_F(Output, OnlyOptionsThatMatterReachTheRerunCommand) {
  const auto run =
      ocltst("-m untidy -t FailsWithCount -t ReadsDeep --param count=4 --param deep=1 --timeout 70");
  EXPECT_THAT(run.results().at(0).value("rerun", ""),
              AllOf(HasSubstr("--param count=4"), HasSubstr("--timeout 70"), Not(HasSubstr("deep"))));
}

TEST_F(Output, AnyBytesReachTheJournalButNotTheTerminal) {
  const auto run = ocltst("-m unruly -t '*/bytes'");
  for (const char* field : {"message", "output"}) {
    EXPECT_THAT(run.result().value(field, ""),
                HasSubstr(std::string("café \uFFFD\uFFFD ") + '\0' + " \033[2J \"%s\""));
  }
  EXPECT_THAT(run.out, HasSubstr("\\x00 \\x1b[2J"));
}

TEST_F(Output, AFloodKeepsItsStartAndEnd) {
  const auto run = ocltst("-m unruly -t '*/flood' -t Slow");
  const std::string output = run.result("flood").at("output");
  EXPECT_THAT(output,
              AllOf(StartsWith("first line\n"), HasSubstr("bytes left out"), HasSubstr("last line\n")));
  EXPECT_LT(output.size(), 70'000);
  EXPECT_FALSE(run.result("Slow/default").contains("output"));
}

TEST_F(Output, DataFollowsTheSeed) {
  const auto data = [&](const std::string& options) {
    return ocltst("-m unruly " + options).result("n3").at("measurements").at(1).at("value");
  };
  const auto by_default = data("-t Calm");
  EXPECT_EQ(data("-t 'Calm[3]'"), by_default);
  EXPECT_NE(data("-t 'Calm[3]' --seed 2"), by_default);
}

TEST_F(Output, AnEarlierRunIsNeverOverwritten) {
  EXPECT_EQ(
      shell("for _ in 1 2; do ocltst -m unruly -t Slow >/dev/null; done; ls ocltst-results | wc -l").out,
      "2\n");
  ocltst("-m unruly -t Slow");
  const std::string journal = read("run/results.jsonl");
  EXPECT_EQ(shell("ocltst -m unruly -t Calm --out run").exit_code, 2);
  EXPECT_EQ(read("run/results.jsonl"), journal);
}

TEST_F(Output, DevicesSaysHowToPickEachAndWhyADriverDidNotLoad) {
  write("vendors/gone.icd", "libgone.so\n");
  const auto run =
      shell("cp /etc/OpenCL/vendors/pocl.icd vendors; OCL_ICD_VENDORS=$PWD/vendors ocltst devices");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.out, AllOf(HasSubstr("-p 0 -g 0"), HasSubstr("GL sharing: emulated"),
                             ContainsRegex("gone.icd.*libgone.so: cannot open shared object")));
}

TEST_F(Output, HelpHasExamples) {
  EXPECT_THAT(shell("ocltst --help").out, HasSubstr("ocltst -m libgltexture.so -t 3"));
  EXPECT_THAT(shell("ocltst --version").out, ContainsRegex("^ocltst [0-9]+\\.[0-9]+\\.[0-9]+\n$"));
}

}  // namespace
}  // namespace ocltst::testing
