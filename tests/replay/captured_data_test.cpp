// Which bytes a capture holds, and what `ocltst trace --diff` makes of them.
#include <ocltst/trace/reader/reader.hpp>

#include "capturing.hpp"

namespace ocltst::testing {
namespace {

class CapturedData : public Capturing {
 protected:
  void record(const std::string& scenario, const std::string& options = "--out run") const {
    const Outcome outcome =
        shell("ocltst exec --wrap capture " + options + " -- careless_program " + scenario);
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
  }

  // All that its arguments and attachments hold.
  std::string stored_bytes() const {
    trace::Reader reader(folder / "run/capture.trace");
    std::string bytes;
    const auto add = [&](const trace::Data& data) {
      bytes += data.bytes;
      if (data.blob) reader.file().read(*data.blob, [&](std::string_view piece) { bytes += piece; });
    };
    while (const auto event = reader.next()) {
      if (const auto* attachment = std::get_if<trace::Attachment>(&*event)) add(attachment->data);
      if (const trace::Call* call = trace::ended_call(*event)) std::ranges::for_each(call->data, add);
    }
    return bytes;
  }

  void expect_no_secret_in(const std::string& scenario) const {
    record(scenario);
    EXPECT_THAT(stored_bytes(), AllOf(HasSubstr(std::string(16, '\1')), Not(HasSubstr("SSSS"))));
  }
};

TEST_F(CapturedData, NothingBetweenRowsOrInTheGapOfAStruct) {
  expect_no_secret_in("rows");
  EXPECT_THAT(shell("ocltst replay run --emit out.c").out, StartsWith("SAME"));
  EXPECT_THAT(read("out.c"), Not(HasSubstr("0x53,0x53")));
}

TEST_F(CapturedData, NothingThatNewMemoryHeldBefore) { expect_no_secret_in("residue"); }

TEST_F(CapturedData, NothingThatAReadHasYetToReplace) {
  expect_no_secret_in("staging");
  EXPECT_THAT(shell("ocltst replay run").out, StartsWith("SAME"));
}

TEST_F(CapturedData, IsForItsOwnerAlone) {
  EXPECT_EQ(
      shell(
          "umask 022; ocltst exec --wrap capture --out run -- careless_program flush; stat -c %a run/*.trace")
          .out,
      "600\n");
}

TEST_F(CapturedData, IsComparedByDiff) {
  record("fills");
  record("fills", "--out same");
  record("fills", "--out other --wrap fault:call=clEnqueueFillBuffer,nth=1,action=drop");
  EXPECT_EQ(shell("ocltst trace --diff run same").out, "The traces agree\n");
  const Outcome outcome = shell("ocltst trace --diff run other");
  EXPECT_EQ(outcome.exit_code, 1) << outcome;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("clEnqueueReadBuffer: 6161"), HasSubstr("clEnqueueReadBuffer: 0101"),
                    HasSubstr("the data that it received, from byte 16 of 256")));
  EXPECT_EQ(shell("ocltst trace --diff run other --ignore clEnqueueReadBuffer").exit_code, 0);
}

}  // namespace
}  // namespace ocltst::testing
