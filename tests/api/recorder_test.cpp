#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include <ocltst/api/function_id.hpp>
#include <ocltst/host/recorder.hpp>

namespace ocltst::api {

TEST(Recorder, ZerosAreEmpty) { EXPECT_TRUE(read_recorder(std::vector<char>(recorder_size).data()).empty()); }

TEST(Recorder, SurvivesGarbage) {
  std::vector<uint32_t> memory(recorder_size / sizeof(uint32_t));
  std::ranges::generate(memory, std::mt19937(1));
  const auto threads = read_recorder(memory.data());
  ASSERT_FALSE(threads.empty());
  for (const ThreadCalls& thread : threads) {
    EXPECT_THAT(thread.in_flight, ::testing::SizeIs(RecorderSlot::capacity));
    EXPECT_THAT(thread.finished, ::testing::Each(::testing::StartsWith("unknown function")));
  }
}

}  // namespace ocltst::api
