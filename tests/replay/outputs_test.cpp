// Finding the first wrong command, and cutting it out.
#include <png.h>

#include "capturing.hpp"

namespace ocltst::testing {
namespace {

const std::string buggy_compiler = "--build-options -DBUG";
const std::string dropped_copy = "--wrap fault:call=clEnqueueCopyBuffer,action=drop";

class WrongCommand : public Capturing {
 protected:
  void record(const std::string& kind = "buffer", const std::string& options = "--wrap capture") const {
    const Outcome outcome =
        shell("rm -rf run; ocltst exec " + options + " --out run -- pipeline_program " + kind);
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
  }

  Outcome replay(const std::string& options) const {
    return shell("rm -rf files; ocltst replay run --out files " + options);
  }

  // Of the n-th call of the function, as a trace shows it.
  std::string number_of(const std::string& function, int n) const {
    const std::string line = shell("ocltst trace run --format jsonl | jq 'select(.function == \"" + function +
                                   "\").call' | sed -n " + std::to_string(n) + "p")
                                 .out;
    return line.substr(0, line.size() - 1);
  }

  std::vector<uint8_t> picture(const std::string& side) const {
    const std::string name = shell("echo -n \"$PWD\"/files/*-" + side + ".png").out;
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_file(&image, name.c_str()) == 0) return {};
    image.format = PNG_FORMAT_RGB;
    std::vector<uint8_t> pixels(PNG_IMAGE_SIZE(image));
    png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
    return pixels;
  }
};

TEST_F(WrongCommand, NamesTheFirstAndEveryWrongKernelFromTheWorstOn) {
  record();
  const Outcome outcome = replay("--reference 0 " + buggy_compiler);
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(outcome.out,
              ContainsRegex("^DIFFERENT [^\n]*\n  call " + number_of("clEnqueueNDRangeKernel", 1) +
                            ", clEnqueueNDRangeKernel of scale, argument 1 \\(out\\): 64 of 128 float "
                            "values differ; first at 0: expected 2, got 2.0000002\n"));
  EXPECT_THAT(outcome.out, ContainsRegex("bend: in 1 call.*paint: in 1 call.*scale: in 1 call"));
  // Neither the rounding before it, nor the bytes that nothing wrote.
  EXPECT_THAT(outcome.out,
              HasSubstr("(bent): 59 of 128 float values differ; first at 5: expected 13, got 112\n"));
  EXPECT_THAT(
      outcome.out,
      HasSubstr(
          "(picture): 4 of 256 uchar values differ; first at 76: expected 41, got 0, in pixel (3, 2)\n"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("clEnqueueCopyBuffer")));
}

TEST_F(WrongCommand, CountsRoundingApartAndDrawsThePicture) {
  record();
  const Outcome outcome = replay("--reference 0 --tolerance 1e-6 " + buggy_compiler);
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("^DIFFERENT [^\n]*\n  call [0-9]+, clEnqueueNDRangeKernel of bend"),
                    HasSubstr("within the tolerance: 64 numbers in 1 call"), Not(HasSubstr("scale"))));
  constexpr size_t wrong_red = 57;
  EXPECT_EQ(picture("expected").at(wrong_red), 41);
  EXPECT_EQ(picture("actual").at(wrong_red), 0);
  const std::vector<uint8_t> difference = picture("difference");
  EXPECT_EQ(difference.at(wrong_red), 255);
  EXPECT_EQ(std::ranges::count(difference, 255), 1);
}

TEST_F(WrongCommand, ACaptureWithOutputsNeedsNoReference) {
  for (const char* kind : {"buffer", "sub_buffer", "no_access", "svm", "fine_svm", "unread"}) {
    SCOPED_TRACE(kind);
    record(kind, "--wrap capture:outputs");
    const Outcome same = replay("");
    EXPECT_EQ(same.exit_code, 0) << same;
    const Outcome outcome = replay("--tolerance 1e-6 " + buggy_compiler);
    EXPECT_THAT(outcome.out,
                ContainsRegex("^DIFFERENT [^\n]*\n  call " + number_of("clEnqueueNDRangeKernel", 2) +
                              ", [^\n]* of bend[^\n]*: 59 of 128"));
  }
}

TEST_F(WrongCommand, OneBehindAUserEventIsStillNoticed) {
  record("gated");
  EXPECT_EQ(replay("--reference 0").exit_code, 0);
  const Outcome outcome = replay("--reference 0 --tolerance 1e-6 " + buggy_compiler);
  EXPECT_THAT(outcome.out,
              AllOf(ContainsRegex("^DIFFERENT [^\n]*\n  before call [0-9]+, clEnqueueCopyBuffer"),
                    HasSubstr("not compared one by one: 1 command")));
}

TEST_F(WrongCommand, ACopyIsBlamedAndNotTheKernelAfterIt) {
  record();
  const Outcome outcome = replay("--reference 0 " + dropped_copy);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("call " + number_of("clEnqueueCopyBuffer", 1) + ", clEnqueueCopyBuffer"),
                    Not(HasSubstr("paint"))));
}

TEST_F(WrongCommand, FinishingEachHidesNoFaultOfOrdering) {
  record();
  const Outcome outcome = replay("--reference 0 --wrap $TEST_LIB/libbuggy.so:bug=late_copy");
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(outcome.out,
              ContainsRegex("clEnqueueReadImage: .*\n  each command is right when it is finished"));
}

TEST_F(WrongCommand, ReduceGivesAWrongCopyItsDataInThePlaceOfKernels) {
  record();
  const Outcome outcome = shell("ocltst reduce run --reference 0 --emit out.c " + dropped_copy);
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(read("out.c"), Not(HasSubstr("Kernel")));
  EXPECT_EQ(run_c().out, "passed\n");
  EXPECT_EQ(run_c(dropped_copy).exit_code, 1);
  EXPECT_THAT(shell("ocltst reduce run --reference 0 --emit out.cl " + dropped_copy).err,
              HasSubstr("a kernel test file holds one launch, and it is no launch; give --emit FILE.c"));
}

TEST_F(WrongCommand, ALaunchBecomesAKernelTestFile) {
  record("svm");
  const std::string paint = number_of("clEnqueueNDRangeKernel", 3);
  for (const std::string& choice : {"--reference 0 --tolerance 1e-6 " + buggy_compiler, "--calls " + paint}) {
    SCOPED_TRACE(choice);
    const Outcome outcome = replay("--emit out.cl " + choice);
    EXPECT_THAT(read("out.cl"),
                HasSubstr(choice.starts_with("--calls") ? "kernel_name: paint" : "kernel_name: bend"))
        << outcome;
    EXPECT_THAT(ocltst("-m out.cl").statuses(), ElementsAre("pass"));
    EXPECT_THAT(ocltst("-m out.cl " + buggy_compiler).statuses(), ElementsAre("fail"));
    record("svm");
  }
}

TEST_F(WrongCommand, ARangeOfCallsStandsAlone) {
  for (const char* kind : {"no_access", "svm"}) {
    SCOPED_TRACE(kind);
    record(kind);
    const Outcome outcome =
        replay("--reference 0 --emit out.c --calls " + number_of("clEnqueueNDRangeKernel", 2) + "-" +
               number_of("clEnqueueCopyBuffer", 1));
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_EQ(shell("grep -c clEnqueueNDRangeKernel out.c").out, "1\n");
    EXPECT_EQ(run_c("--wrap check:leaks=off").out, "passed\n");
    EXPECT_EQ(run_c(buggy_compiler).exit_code, 1);
    EXPECT_EQ(run_c(dropped_copy).exit_code, 1);
  }
}

TEST_F(WrongCommand, BadChoicesOfCallsAreNamed) {
  record();
  for (const auto& [options, message] : {std::pair("--calls 5", "--calls needs --emit"),
                                         {"--emit out.c --calls 9-3", "takes a number or a range"},
                                         {"--emit out.c --calls 900", "names none that is replayed"},
                                         {"--emit out.cl", "these calls have 3; name one with --calls"}}) {
    const Outcome outcome = replay(options);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_EQ(shell("ls out.*").out, "");
}

}  // namespace
}  // namespace ocltst::testing
