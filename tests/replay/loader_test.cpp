// Captures that no program would leave, whose checks are all in order.
#include <sys/resource.h>

#include <ocltst/replay/emit/c_source.hpp>
#include <ocltst/replay/emit/c_text.hpp>
#include <ocltst/trace/format/capture_format.hpp>
#include <ocltst/trace/writer/recorded_call.hpp>

#include "capturing.hpp"

namespace ocltst::testing {
namespace {

api::Word word(const void* address) { return reinterpret_cast<api::Word>(address); }

long peak_mib() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

class Loading : public Sandbox {
 protected:
  void write_read(const api::HostRows& rows, std::string_view received) {
    api::Call call{*api::find_function("clEnqueueReadBuffer"), nullptr, {0, 0, CL_TRUE, 0, 4, 4096}};
    trace::RecordedCall recorded(stream_, call);
    const auto attach = [&](capture::Role role, size_t position, std::string_view bytes) {
      stream_.write_attachment(recorded.id(), position, static_cast<uint32_t>(role), bytes);
    };
    attach(capture::Role::mark, 0, "");
    attach(capture::Role::rows, 0, trace::bytes_of(rows));
    recorded.leave();
    attach(capture::Role::received, 5, received);
  }

  void write_calls(size_t count, const char* function, std::array<api::Word, api::max_parameters> arguments) {
    write_calls(count, *api::find_function(function), arguments);
  }

  void write_calls(size_t count, const api::Function& row,
                   std::array<api::Word, api::max_parameters> arguments) {
    for (size_t made = 0; made < count; ++made) {
      api::Call call{row, nullptr, arguments};
      trace::RecordedCall recorded(stream_, call);
      if (made == 0)
        stream_.write_attachment(recorded.id(), 0, static_cast<uint32_t>(capture::Role::mark), "");
      recorded.leave();
    }
  }

  void expect_refusal_in_little_memory(const std::string& why) const {
    const long before = peak_mib();
    EXPECT_THAT(as_c_or_refusal(), HasSubstr(why));
    EXPECT_LT(peak_mib() - before, 400);  // A sanitizer holds back 256 MiB of what is freed.
  }

  replay::Script script() const { return replay::load_capture(file_->path()); }

  std::string as_c_or_refusal() const {
    try {
      return replay::c_source(script(), {});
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

TEST_F(Loading, RefusesTooManyCallsBeforeItKeepsAny) {
  write_calls(2'000'001, "clFlush", {});
  expect_refusal_in_little_memory("has more than 2000000 calls");
}

TEST_F(Loading, RefusesTooManyValuesBeforeItKeepsAny) {
  const std::vector<cl_event> events(32'000);
  write_calls(1000, "clWaitForEvents", {events.size(), word(events.data())});
  expect_refusal_in_little_memory("has more than 32000000 values");
}

TEST_F(Loading, RefusesTooMuchSourceBeforeItLoadsAny) {
  const std::string source(size_t{1} << 20, ' ');
  const std::vector<const char*> sources(1025, source.c_str());
  const std::vector<size_t> lengths(sources.size(), source.size());
  write_calls(1, "clCreateProgramWithSource",
              {0, sources.size(), word(sources.data()), word(lengths.data())});
  expect_refusal_in_little_memory("has more than 1 GiB in the arguments of call 1");
}

TEST_F(Loading, LeavesOutACallWhoseArrayIsNotAllStored) {
  const std::vector<cl_event> events(40'000);
  write_calls(1, "clWaitForEvents", {events.size(), word(events.data())});
  EXPECT_THAT(script().left_out,
              ElementsAre(HasSubstr("only the start of its argument event_list is stored")));
}

TEST_F(Loading, AQueryWhoseAnswerWasNullStillAsksForIt) {
  const void* answer = nullptr;
  write_calls(1, "clGetMemObjectInfo", {0, CL_MEM_HOST_PTR, sizeof answer, word(&answer)});
  EXPECT_THAT(as_c_or_refusal(), HasSubstr("CL_MEM_HOST_PTR, 8, (void*)scratch, NULL)"));
}

TEST_F(Loading, AStatusIsComparedOnlyUntilAnEventFails) {
  const cl_int complete = CL_COMPLETE;
  write_calls(1, "clGetEventInfo", {0, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof complete, word(&complete)});
  write_calls(1, "clSetUserEventStatus", {0, static_cast<api::Word>(-1)});
  write_calls(1, "clGetEventInfo", {0, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof complete, word(&complete)});
  EXPECT_THAT(as_c_or_refusal(), AllOf(HasSubstr("EXPECT_BYTES(answer1,"), Not(HasSubstr("answer2"))));
}

TEST_F(Loading, ARowIsMatchedByItsShape) {
  write_calls(1, api::parse_row("clFinish(queue other_name) -> status"), {});
  ASSERT_THAT(script().steps, ::testing::SizeIs(1));
  EXPECT_TRUE(script().steps[0].does(api::Effect::finishes));
}

TEST_F(Loading, ARowOfAnotherShapeIsNotCalled) {
  write_calls(1, api::parse_row("clFinish(queue queue, uint more) -> status"), {});
  EXPECT_EQ(script().unknown_function, "clFinish");
}

TEST_F(Loading, AUsersRowGivesWayToANewBuiltInOne) {
  write_calls(1, api::parse_row("clFinalizeCommandBufferKHR(pointer buffer) -> status"), {});
  ASSERT_THAT(script().steps, ::testing::SizeIs(1));
  EXPECT_TRUE(script().steps[0].does(api::Effect::finalizes));
}

TEST_F(Loading, ACallWithTheRowOfACallbackIsNotMade) {
  write_calls(1, api::parse_row("mem_callback(mem memobj, user_data user_data) -> void"), {});
  EXPECT_EQ(script().unknown_function, "mem_callback");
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
