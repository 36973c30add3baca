#include <pugixml.hpp>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Report : public Sandbox {
 protected:
  std::string report(const std::string& format) const {
    const auto made = shell("ocltst report run --format " + format);
    EXPECT_EQ(made.exit_code, 0) << made;
    return made.out;
  }

  // Python's parser is as strict as a server's, and pugixml's is not.
  pugi::xml_document junit() const {
    report("junit -o junit.xml");
    const auto parsed = shell("/usr/bin/python3 -c 'import xml.dom.minidom as x; x.parse(\"junit.xml\")'");
    EXPECT_EQ(parsed.exit_code, 0) << parsed;
    pugi::xml_document document;
    document.load_string(read("junit.xml").c_str());
    return document;
  }

  static std::string at(const pugi::xml_document& document, const char* path) {
    return pugi::xpath_query(path).evaluate_string(document);
  }
};

TEST_F(Report, JUnitIsRedOnlyForTheUnexpected) {
  write("baseline.txt", "moody/Mood/a,Fail\nmoody/Mood/c,Fail\n");
  ocltst("-m moody -t Mood -t Wrapup --baseline baseline.txt", "MOOD_a=fail MOOD_b=crash");
  const auto xml = junit();
  EXPECT_EQ(at(xml, "concat(//@tests, //@failures, //@errors, //@skipped)"), "4111");
  EXPECT_THAT(at(xml, "//testcase[@name='a']/skipped/@message"), HasSubstr("as expected"));
  EXPECT_THAT(at(xml, "//testcase[@classname='moody.Mood' and @name='b']/error"), HasSubstr("rerun: ocltst"));
  EXPECT_THAT(at(xml, "//testcase[@name='b']/system-out"), HasSubstr("[[ATTACHMENT|run/files/moody/Mood/b/"));
  EXPECT_THAT(at(xml, "//testcase[@name='c']/failure/@message"), HasSubstr("the baseline says fail"));
}

TEST_F(Report, AnUnfinishedRunIsNotGreen) {
  ocltst("-m moody -t Mood");
  shell("sed -i '3,$d' run/results.jsonl");
  EXPECT_EQ(at(junit(), "//error/@message"), "2 sub-tests have no result");
  EXPECT_EQ(shell("ocltst report run --format csv").exit_code, 2);
}

TEST_F(Report, NoneHoldsTheRecoveryCommandOrItsOutput) {
  for (const std::string option : {"--recover ", "--recover="}) {
    shell("mkdir -p vendors; cp /etc/OpenCL/vendors/pocl.icd vendors");
    const auto run = ocltst("-m moody -t Unplug " + option + "'echo hunter2; mv pocl.icd vendors'",
                            "OCL_ICD_VENDORS=$PWD/vendors");
    ASSERT_THAT(run.out, HasSubstr("hunter2"));
    for (const char* format : {"html", "junit", "csv", "baseline"})
      EXPECT_EQ(report(format).find("hunter2"), std::string::npos) << format;
    EXPECT_NE(report("html").find("--recover exited with code 0; it answers again"), std::string::npos);
  }
}

TEST_F(Report, TextStaysText) {
  ocltst("-m moody -t Sly");
  shell(R"(sed -i -E 's/"message":"[^=]*=/"message":"=/' run/results.jsonl)");
  EXPECT_THAT(at(junit(), "//system-out"),
              AllOf(HasSubstr("</script><img"), Not(HasSubstr("[[ATTACHMENT|"))));
  report("csv -o run.csv");
  EXPECT_EQ(shell(R"py(/usr/bin/python3 -c 'import csv
for row in csv.DictReader(open("run.csv", newline="")): print(row["status"], row["message"])')py")
                .out,
            "fail '=1+1,\"</script><!--\"\nmoody/Mood/c,Fail\n");
  EXPECT_THAT(report("baseline"), Not(HasSubstr("\nmoody/Mood/c")));
}

TEST_F(Report, TheNextBaselineMakesTheSameRunQuietAndKeepsWhatWasNotRun) {
  const std::string moods = "MOOD_a=fail MOOD_b=crash";
  write("baseline.txt", "moody/Mood/c,Fail\nmoody/Sly/default,Fail\nmoody/Wrapup/default,Flake\n");
  const std::string selection = "-m moody -t Mood -t Wrapup --baseline baseline.txt";
  EXPECT_EQ(ocltst(selection, moods).exit_code, 1);
  report("baseline -o baseline.txt");
  EXPECT_EQ(shell("grep ^m baseline.txt | sort").out,
            "moody/Mood/a,Fail\nmoody/Mood/b,Crash\nmoody/Sly/default,Fail\nmoody/Wrapup/default,Flake\n");
  EXPECT_EQ(ocltst(selection, moods).exit_code, 0);
}

TEST_F(Report, ABaselineIsForOneDeviceAndAFailedReportLosesNothing) {
  ocltst("-m moody -t Mood --all-devices", "MOOD_a=fail POCL_DEVICES='pthread pthread'");
  write("baseline.txt", "kept");
  EXPECT_THAT(shell("ocltst report run --format baseline -o baseline.txt").err, HasSubstr("give --device"));
  EXPECT_EQ(read("baseline.txt"), "kept");
  EXPECT_THAT(report("baseline --device 1"), HasSubstr("moody/Mood/a,Fail\n"));
}

TEST_F(Report, AFileKeepsItsModeAndOutlivesAFullDisk) {
  ocltst("-m moody -t Mood");
  shell("echo kept >page; chmod 600 page; ln -s page link");
  EXPECT_THAT(shell("trap '' XFSZ; ulimit -f 1; ocltst report run --format html -o link").err,
              HasSubstr("cannot write link: File too large"));
  EXPECT_EQ(read("page"), "kept\n");
  report("csv -o page");
  EXPECT_EQ(shell("stat -c %a page").out, "600\n");
  EXPECT_EQ(shell("echo first; ocltst report run --format csv -o /dev/stdout; echo last").out,
            "first\n" + read("page") + "last\n");
}

TEST_F(Report, BadInputIsNamed) {
  ocltst("-m moody -t Mood");
  for (const auto& [command, why] : {std::pair{"ocltst report run --format pdf", "one of html, junit"},
                                     {"ocltst report none --format csv", "none holds no run"},
                                     {"ocltst report run --format csv >/dev/full", "No space left"},
                                     {"sed -i '3s/}$//' run/*.jsonl; ocltst report run --format csv",
                                      "results.jsonl:3: the line is damaged"}}) {
    const auto refused = shell(command);
    EXPECT_EQ(refused.exit_code, 2) << command;
    EXPECT_THAT(refused.err, HasSubstr(why));
  }
}

}  // namespace
}  // namespace ocltst::testing
