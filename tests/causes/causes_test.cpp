#include <map>
#include <set>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using ::testing::MatchesRegex;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;

class Causes : public Sandbox {
 protected:
  static std::map<std::string, std::string> by_label(const Outcome& run, const char* field) {
    std::map<std::string, std::string> values;
    for (const auto& result : run.results()) {
      const std::string id = result["id"];
      values[id.substr(id.rfind('/') + 1)] = result.value(field, "");
    }
    return values;
  }

  static std::set<std::string> causes_of(const Outcome& run) {
    std::set<std::string> causes;
    for (const auto& result : run.results()) causes.insert(result.at("cause").get<std::string>());
    return causes;
  }
};

TEST_F(Causes, AFailureHasASeverityWithNoWordFromItsTest) {
  const auto run = ocltst("-m graded -t Silent");
  EXPECT_THAT(
      by_label(run, "severity"),
      UnorderedElementsAre(Pair("data", "critical"), Pair("refused", "major"), Pair("accepted", "major"),
                           Pair("code", "minor"), Pair("query", "minor"), Pair("zero", "minor"),
                           Pair("zero_and_data", "critical"), Pair("idle", "major"),
                           Pair("code_then_crash", "major"), Pair("query_then_crash", "critical")));
  const auto both = run.result("query_then_crash");
  EXPECT_EQ(both["status"], "fail");
  EXPECT_EQ(both.at("death").at("signal"), "SIGABRT");
  EXPECT_EQ(both["cause"], run.result("/query")["cause"]);
  EXPECT_THAT(run.out, HasSubstr("expected 2, got 1; then it crashed\n"));
  EXPECT_NE(run.result("/zero")["cause"], run.result("/data")["cause"]);
}

TEST_F(Causes, WhatASubtestSaysHoldsThroughACrashAndNoLonger) {
  const auto run = ocltst("-m graded -t Stated");
  const std::string exact = "Acme 1.0, 2.1: the exact rule.";
  const std::string listed = "Acme 1.0, 2: the test's rule.";
  for (const auto& [label, severity, rule, extension] :
       {std::array<std::string, 4>{"exact", "major", exact, "cl_acme_exact"},
        {"passes", "", "", ""},
        {"listed", "minor", listed, "cl_acme_listed"},
        {"refused", "major", listed, "cl_acme_listed"},
        {"crash", "critical", exact, "cl_acme_exact"},
        {"invalid_crash", "major", exact, "cl_acme_exact"},
        {"undone", "minor", listed, ""}}) {
    const auto result = run.result("/" + label);
    EXPECT_EQ(result.value("severity", ""), severity) << label;
    EXPECT_EQ(result.value("rule", ""), rule) << label;
    EXPECT_EQ(result.value("unlisted_extension", ""), extension) << label;
  }
  EXPECT_EQ(run.result("/exact")["cause"], "graded-widget-wrong");
  EXPECT_EQ(run.result("/listed")["cause"], "graded-Stated-condition-on-this-line-detail");
  EXPECT_THAT(run.out, HasSubstr("  severity: major; cause: graded-widget-wrong\n  rule: " + exact +
                                 "\n  unlisted: the driver does not list cl_acme_exact\n"));
}

TEST_F(Causes, OneBugIsOneCauseAndTwoWithOneCodeAreTwo) {
  EXPECT_THAT(causes_of(ocltst("-m graded -t OneBug -j 2")), ElementsAre("graded-OneBug-sum-values"));
  EXPECT_THAT(causes_of(ocltst("-m graded -t TwoBugs")),
              ElementsAre("graded-TwoBugs-queue-count-CL_OUT_OF_RESOURCES",
                          "graded-TwoBugs-size-count-CL_OUT_OF_RESOURCES"));
}

TEST_F(Causes, ASubjectJoinsTestsAndMakesAFileName) {
  const auto named = MatchesRegex("graded-a-b-wrong-[0-9a-f]{6}");
  EXPECT_THAT(causes_of(ocltst("-m graded -t Scalars -t Vectors")), ElementsAre(named, named));
}

TEST_F(Causes, OneCrashIsOneCauseWhateverCameBefore) {
  const auto crash_in = [&](const std::string& call) {
    return causes_of(ocltst("-m graded -t Calls --wrap fault:action=crash,call=" + call));
  };
  const auto in_flush = crash_in("clFlush");
  EXPECT_THAT(in_flush, ElementsAre(StartsWith("SIGSEGV-clFlush-")));
  EXPECT_EQ(crash_in("clFlush"), in_flush);
  EXPECT_THAT(crash_in("clEnqueueBarrierWithWaitList"),
              ElementsAre(StartsWith("SIGSEGV-clEnqueueBarrierWithWaitList-")));
}

TEST_F(Causes, AWrappersFindingIsNoBreachOfTheTestsRule) {
  const auto result = ocltst("-m graded -t Leaks --wrap check").result();
  EXPECT_EQ(result["cause"], "graded-Leaks-check-leak");
  EXPECT_EQ(result["severity"], "minor");
  EXPECT_FALSE(result.contains("rule"));
}

TEST_F(Causes, ARunEndsWithItsCausesAndSoDoResumeAndMerge) {
  write(
      "baseline.txt",
      "graded/TwoBugs/size-count1,Fail\ngraded/TwoBugs/size-count2,Fail\ngraded/TwoBugs/queue-count1,Fail\n");
  const std::string options = "-m graded -t TwoBugs -t OneBug -t 'Stated[0]' --baseline baseline.txt";
  const auto list_in = [](const Outcome& run) {
    const size_t start = run.out.find("3 causes");
    const size_t end = std::min(run.out.rfind("A reproducer for each"), run.out.rfind("Results: "));
    return start == std::string::npos ? run.out : run.out.substr(start, end - start);
  };
  const std::string list = list_in(ocltst(options));
  EXPECT_THAT(list,
              MatchesRegex(
                  "3 causes \\(1 critical, 1 major, 1 minor\\), most severe first:\n"
                  "  critical  graded-OneBug-sum-values  \\(. failures\\)\n"
                  "    as in graded/OneBug/size1: [^\n]*expected 1, got 7\n"
                  "    see it: ocltst [^\n]*-t graded/OneBug/size1 [^\n]*\n"
                  "  major     graded-widget-wrong  \\(1 failure; the driver does not list cl_acme_exact\\)\n"
                  "    rule: Acme 1.0, 2.1: the exact rule.\n.*"
                  "  minor     [^ ]*  \\(1 failure, and 1 known\\)\n"
                  "    as in graded/TwoBugs/queue-count2: .*"
                  "Known failures have 1 cause \\(1 minor\\)\n"));
  // The example's message holds an address.
  const std::string end = list.substr(list.find("    see it"));
  EXPECT_THAT(list_in(shell("sed -i '4,$d' run/results.jsonl; ocltst --resume run")), HasSubstr(end));
  EXPECT_THAT(list_in(shell("for k in 1 2; do ocltst " + options +
                            " --shard $k/2 --out $k >/dev/null; done; ocltst merge 2 1 --out all")),
              HasSubstr(end));
}

TEST_F(Causes, ReportsShowThem) {
  write("baseline.txt", "# =Known.\ngraded/Stated/exact,Crash\n");
  ocltst("-m graded -t 'Stated[0]' -t 'OneBug[0-1]' --baseline baseline.txt");
  EXPECT_THAT(
      shell("ocltst report run --format csv").out,
      AllOf(HasSubstr(",measurements,severity,cause,rule,unlisted_extension,baseline_comment\r\n"),
            HasSubstr(
                ",major,graded-widget-wrong,\"Acme 1.0, 2.1: the exact rule.\",cl_acme_exact,'=Known.\r\n")));
  EXPECT_THAT(shell("ocltst report run --format junit").out,
              HasSubstr("severity: major; cause: graded-widget-wrong\nrule: Acme 1.0, 2.1"));
  EXPECT_THAT(shell("ocltst report run --format baseline").out,
              ContainsRegex("\n\n# critical, cause graded-OneBug-sum-values: [^\n]*\n"
                            "graded/OneBug/size1,Fail\ngraded/OneBug/size2,Fail\n\n"
                            "# major, cause graded-widget-wrong: [^\n]*\ngraded/Stated/exact,Fail\n$"));
  const auto compared =
      shell("cp -r run before; sed -i s/critical/minor/ before/*.jsonl; ocltst compare before run");
  EXPECT_EQ(compared.exit_code, 1);
  EXPECT_THAT(compared.out,
              ContainsRegex("more severe \\(2\\)\n  graded/OneBug/size1: minor -> critical: [^\n]*"
                            "\\[critical, cause graded-OneBug-sum-values\\]"));
  EXPECT_EQ(shell("ocltst compare run before").exit_code, 0);
}

TEST_F(Causes, AResultHasTheCommentThatHeadsItsLineInTheBaseline) {
  write("baseline.txt",
        "\xef\xbb\xbf# The file's title.\r\n\r\n# Two\r\n#  lines. \r\ngraded/TwoBugs/queue-count1,Fail # "
        "Its own.\r\n"
        "#graded/TwoBugs/gone,Fail\r\ngraded/TwoBugs/queue-count2,Fail\r\n\r\ngraded/TwoBugs/"
        "size-count1,Fail\r\n"
        "\"# From a sheet, quoted.\",\r\ngraded/TwoBugs/size-count2,Fail\r\n");
  const auto comments =
      UnorderedElementsAre(Pair("queue-count1", "Its own."), Pair("queue-count2", "Two lines."),
                           Pair("size-count1", ""), Pair("size-count2", "From a sheet, quoted."));
  EXPECT_THAT(by_label(ocltst("-m graded -t TwoBugs --baseline baseline.txt"), "baseline_comment"), comments);
  shell("rm baseline.txt; sed -i '2,$d' run/results.jsonl; ocltst --resume run");
  EXPECT_THAT(by_label({.journal = read_journal("run")}, "baseline_comment"), comments);
  EXPECT_THAT(shell("ocltst report run --format baseline").out,
              HasSubstr("\n# Two lines.\ngraded/TwoBugs/queue-count2,Fail\n"));
}

}  // namespace
}  // namespace ocltst::testing
