// The call sequences that confirmed findings come to. They are spelt out, so no change to the generator loses
// one.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "calls/features.hpp"
#include "calls/script.hpp"

namespace ocltst::fuzz::calls {
namespace {

using enum Action;
using enum Type;

Object buffer_of(size_t bytes) { return {.extent = {bytes, 1, 1}, .host = HostPointer::kCopy, .value = 1}; }

Object image_of(Type type, const Triple& extent) {
  return {.type = type, .extent = extent, .host = HostPointer::kCopy, .value = 100};
}

// Over the first object.
Object part_of(Type type, size_t width, size_t offset = 0) {
  return {.type = type, .extent = {width, 1, 1}, .parent = 0, .offset = offset};
}

Step read_of(size_t object, const Triple& region) {
  return {.action = kRead, .from = {object}, .region = region, .blocking = true};
}

Sequence on_one_queue(std::vector<Object> objects, std::vector<Step> steps) {
  return {std::move(objects), {Queue{}}, std::move(steps)};
}

std::vector<Labelled<Sequence>> pinned_sequences() {
  return {
      {"fill_sub_buffer_of_unaligned_host",
       on_one_queue({{.extent = {8, 1, 1}, .host = HostPointer::kUse, .padding = 4}, part_of(kSubBuffer, 4)},
                    {{.action = kFill, .to = {1}, .value = 50}, read_of(0, {8, 1, 1})})},
      {"two_maps_after_an_unmap",
       on_one_queue({buffer_of(2)}, {{.action = kMap, .to = {0, {1, 0, 0}}, .blocking = true},
                                     {.action = kMap, .to = {0}, .open_for = 2},
                                     {.action = kMap, .to = {0}, .region = {2, 1, 1}, .blocking = true}})},
      {"migrate_image_from_pitched_host",
       on_one_queue({{.type = kImage2d, .extent = {2, 2, 1}, .host = HostPointer::kCopy, .padding = 1}},
                    {{.action = kCopy, .to = {0, {1, 0, 0}}, .from = {0}},
                     {.action = kMigrate, .to = {0}, .migration = Migration::kToHost},
                     {.action = kMap, .to = {0}, .region = {2, 2, 1}, .blocking = true}})},
      {"recorded_fill_of_1d_view",
       on_one_queue({buffer_of(8), part_of(kImage1dView, 2)},
                    {{.action = kFill, .to = {1}, .value = 50, .recorded = true}, read_of(0, {8, 1, 1})})},
      {"recorded_copy_of_1d_view",
       on_one_queue(
           {buffer_of(8), part_of(kImage1dView, 2)},
           {{.action = kCopy, .to = {1}, .from = {1, {1, 0, 0}}, .recorded = true}, read_of(0, {8, 1, 1})})},
      {"recorded_launches_of_one_kernel",
       on_one_queue({buffer_of(1)}, {{.action = kKernel, .to = {0}, .value = 10, .recorded = true},
                                     {.action = kKernel, .to = {0}, .value = 20, .recorded = true},
                                     read_of(0, {1, 1, 1})})},
      {"launch_with_svm_and_1d_view",
       on_one_queue({buffer_of(4), part_of(kImage1dView, 1), {.type = kFineSvm, .extent = {4, 1, 1}}},
                    {{.action = kKernel, .to = {2}, .from = {1}}, read_of(2, {4, 1, 1})})},
      {"copy_image_into_1d_view",
       on_one_queue({buffer_of(8), part_of(kImage1dView, 2), image_of(kImage1d, {1, 1, 1})},
                    {{.action = kCopy, .to = {1, {1, 0, 0}}, .from = {2}}, read_of(0, {8, 1, 1})})},
      {"copy_image_into_2d_view",
       on_one_queue({buffer_of(256), part_of(kImage2dView, 2), image_of(kImage2d, {1, 1, 1})},
                    {{.action = kCopy, .to = {1, {1, 0, 0}}, .from = {2}}, read_of(0, {8, 1, 1})})},
      {"copy_buffer_into_2d_view",
       on_one_queue({{.extent = {256, 1, 1}}, part_of(kImage2dView, 1), buffer_of(4)},
                    {{.action = kCopy, .to = {1}, .from = {2}}, read_of(0, {4, 1, 1})})},
      {"copy_sub_buffer_into_image",
       on_one_queue({buffer_of(1024), part_of(kSubBuffer, 4, kSubBufferAlignment), {.type = kImage2d}},
                    {{.action = kCopy, .to = {2}, .from = {1}}, read_of(2, {1, 1, 1})})},
      {"copy_image_to_odd_offset",
       on_one_queue({buffer_of(5), image_of(kImage1d, {1, 1, 1})},
                    {{.action = kCopy, .to = {0, {1, 0, 0}}, .from = {1}}, read_of(0, {5, 1, 1})})},
      {"copy_rectangle_from_sub_buffer",
       on_one_queue({buffer_of(1024), part_of(kSubBuffer, 1, kSubBufferAlignment), buffer_of(1)},
                    {{.action = kCopy, .to = {2}, .from = {1}, .rectangle = true}, read_of(2, {1, 1, 1})})},
      {"copy_rectangle_within_svm_buffer",
       on_one_queue({{.type = kCoarseSvm, .extent = {203, 1, 1}}, part_of(kSvmBuffer, 203)},
                    {{.action = kWrite, .to = {1}, .region = {203, 1, 1}, .blocking = true},
                     {.action = kCopy,
                      .to = {1, {0, 1, 1}, 5, 30},
                      .from = {1, {0, 0, 4}, 5, 30},
                      .region = {3, 5, 3},
                      .rectangle = true},
                     read_of(0, {203, 1, 1})})},
      {"larger_map_after_an_unmap",
       on_one_queue({{.type = kImage2dArray, .extent = {1, 1, 2}, .host = HostPointer::kUse, .value = 100}},
                    {{.action = kWrite, .to = {0, {0, 0, 1}}, .blocking = true},
                     {.action = kMap, .to = {0}, .blocking = true},
                     {.action = kMap, .to = {0}, .region = {1, 1, 2}, .blocking = true}})},
      {"marker_of_released_queue",
       {.objects = {{.type = kImage2d}},
        .queues = {{.released_early = true}, {.out_of_order = true, .released_early = true}},
        .steps = {{.action = kMigrate, .to = {0}, .queue = 1},
                  {.action = kRead, .from = {0}, .means = Means::kMarker}},
        .releases_handles_early = true}},
      {"marker_in_out_of_order_queue",
       {.objects = {buffer_of(1)},
        .queues = {{}, {.out_of_order = true}},
        .steps = {{.action = kWrite, .to = {0}, .value = 50, .queue = 1},
                  {.action = kRead, .from = {0}, .queue = 1, .means = Means::kMarker},
                  {.action = kWrite, .to = {0}, .means = Means::kHostWait}}}},
      {"buffer_argument_after_svm",
       on_one_queue({{.type = kCoarseSvm}, {}},
                    {{.action = kKernel, .to = {0}}, {.action = kKernel, .to = {1}}})},
      {"read_sub_buffer_after_migrating_a_view",
       on_one_queue({{.extent = {4, 1, 1}},
                     part_of(kSubBuffer, 1),
                     part_of(kImage1dView, 1),
                     part_of(kImage1dView, 1)},
                    {{.action = kFill, .to = {1}, .value = 50},
                     read_of(2, {1, 1, 1}),
                     {.action = kMigrate, .to = {3}, .migration = Migration::kToHost},
                     read_of(1, {1, 1, 1})})},
      {"fill_3d_image_behind_user_event",
       on_one_queue({image_of(kImage3d, {2, 2, 2})},
                    {{.action = kFill, .to = {0}, .region = {2, 2, 2}, .value = 50, .held_for = 1},
                     read_of(0, {2, 2, 2})})},
  };
}

class Pinned : public Test {
  Axis<Sequence> sequence{this, "sequence", pinned_sequences()};

  void run() override {
    if (!sequence->is_valid()) throw std::logic_error("the sequence is not valid");
    const Script script = plan(*sequence);
    Features missing = script.features;
    for (const std::string& feature : features_of_device(*this)) missing.erase(feature);
    require(missing.empty(), fmt::format("needs {}", fmt::join(missing, ", ")));
    set_cause(sequence.label());
    // Beforehand, since the driver may crash.
    attach("reproducer.c", write_c_file(script).text);
    // Some of the bugs are races.
    constexpr int kRounds = 50;
    for (int round = 0; round < kRounds && !failed(); ++round) execute(script, *this);
  }
};
OCLTST_TEST(Pinned, .timeout = 15,
            .rule =
                "OpenCL API, section 5: every call of a valid sequence succeeds, and memory then holds what "
                "its commands wrote, in the order that their queues and events give.");

}  // namespace
}  // namespace ocltst::fuzz::calls
