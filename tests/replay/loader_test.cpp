// Captures that no program would leave, whose checks are all in order.
#include <ocltst/api/capture_format.hpp>
#include <ocltst/replay/c_source.hpp>
#include <ocltst/replay/c_text.hpp>
#include <ocltst/trace_writer/recorded_call.hpp>

#include "capturing.hpp"

namespace ocltst::testing {
namespace {

class Loading : public Sandbox {
 protected:
  void write_read(const api::HostRows& rows, std::string_view received) {
    api::Call call{*api::find_function("clEnqueueReadBuffer"), nullptr, {0, 0, CL_TRUE, 0, 4, 4096}};
    trace::RecordedCall recorded(stream_, call);
    const auto attach = [&](capture::Role role, size_t position, std::string_view bytes) {
      stream_.write_attachment(recorded.id(), position, static_cast<uint32_t>(role), bytes);
    };
    attach(capture::Role::mark, 0, "");
    attach(capture::Role::rows, 0, {reinterpret_cast<const char*>(&rows), sizeof rows});
    recorded.leave();
    attach(capture::Role::received, 5, received);
  }

  std::string as_c_or_refusal() const {
    try {
      return replay::c_source(replay::load_capture(file_->path()), {});
    } catch (const std::runtime_error& refusal) {
      return refusal.what();
    }
  }

 private:
  std::shared_ptr<trace::File> file_ =
      std::make_shared<trace::File>(folder, "capture", "test", trace::Clock(), [](const std::string&) {});
  trace::Stream stream_{file_, 0, {}};
};

TEST_F(Loading, RefusesDataOfAnotherSizeThanItsCallMoves) {
  write_read({4}, "abcde");
  EXPECT_THAT(as_c_or_refusal(), HasSubstr("capture.trace is damaged: call 1 has data of the wrong size"));
}

TEST_F(Loading, RefusesRowsWhoseSpanWrapsAround) {
  write_read({.width = 4, .height = 3, .row_pitch = uint64_t{1} << 63}, "abcd");
  EXPECT_THAT(as_c_or_refusal(), HasSubstr("moves more than 64 GiB in call 1, clEnqueueReadBuffer"));
}

TEST_F(Loading, DoesNotWalkEndlessRowsThatOverlap) {
  write_read({.width = 4, .height = uint64_t{1} << 60}, "abcd");
  EXPECT_THAT(as_c_or_refusal(), HasSubstr("EXPECT_BYTES(output1, 4,"));
}

TEST_F(Loading, AnyTextStaysTextInC) {
  std::string text = "*/ ?\?/\n\"\\\n#error ?\?/\n";
  for (int byte = 0; byte < 256; ++byte) text.append({static_cast<char>(byte), '7'});
  write("out.c", replay::c_comment(text + " \\") +
                     "#include <stdio.h>\nconst char text[] = " + replay::c_string(text, "\n") +
                     ";\nint main(void) { fwrite(text, 1, sizeof text - 1, stdout); }\n");
  const Outcome printed = shell("cc -std=c11 -Wall -Werror out.c && ./a.out");
  EXPECT_EQ(printed.out, text) << printed;
}

}  // namespace
}  // namespace ocltst::testing
