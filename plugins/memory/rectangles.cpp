// "Reading, Writing and Copying Buffer Objects": a rectangle command moves exactly its rows.
#include <ocltst/sdk/box.hpp>

#include "memory_test.hpp"

namespace ocltst::memory {
namespace {

struct Shape {
  const char* label;
  Triple region;
  BoxPlace from;
  BoxPlace to;
};

// A slice pitch is a multiple of its row pitch, as the specification demands.
constexpr Shape kShapes[] = {
    {"one_byte", {1, 1, 1}, {{5, 2, 1}, 7, 28}, {{1, 3, 2}, 3, 15}},
    {"one_row", {301, 1, 1}, {{3, 0, 0}}, {{9, 0, 0}}},
    {"one_column", {1, 67, 1}, {{2, 1, 0}, 5}, {{0, 3, 0}, 2}},
    {"2d", {37, 11, 1}, {{3, 2, 0}, 53}, {{7, 1, 0}, 64}},
    {"3d", {19, 7, 5}, {{3, 2, 1}, 29, 29 * 10}, {{5, 1, 2}, 31, 31 * 9}},
    {"3d_aligned", {64, 8, 4}, {{64, 4, 1}, 256, 256 * 16}, {{0, 0, 0}, 128, 128 * 8}},
    {"default_pitches", {19, 7, 5}, {}, {}},
    {"default_pitches_with_origins", {19, 7, 5}, {{3, 2, 1}}, {{1, 4, 2}}},
    {"default_slice_pitch", {19, 7, 5}, {{3, 0, 1}, 29}, {{5, 0, 2}, 31}},
    {"default_row_pitch", {19, 7, 5}, {{0, 2, 1}, 0, 19 * 10}, {{0, 1, 2}, 0, 19 * 9}},
    {"gather", {19, 7, 5}, {{3, 2, 1}, 29, 29 * 10}, {}},
    {"scatter", {19, 7, 5}, {}, {{3, 2, 1}, 29, 29 * 10}},
    {"origin_past_pitch", {10, 4, 2}, {{45, 9, 0}, 16, 16 * 5}, {{70, 6, 1}, 12, 12 * 4}},
    // Copy engines have 16-bit fields.
    {"wide_pitch", {5, 3, 2}, {{1, 1, 0}, 70001, 70001 * 4}, {{2, 0, 0}, 65536, 65536 * 3}},
    {"many_rows", {3, 66000, 1}, {{1, 1, 0}, 5}, {{0, 2, 0}, 4}},
};

class RectangleTest : public MemoryTest {
 public:
  void open() override { require_version(1, 1); }

 protected:
  Axis<Shape> shape{this, "shape", kShapes};
  Axis<Backing> backing{this, "backing", {{"", kPlain}}};
  Axis<bool> at_end{this, "place", {{"", false}}};
  Block backings{this, shape.with({kShapes[4]}), backing.with(all_backings())};
  // The buffer ends with the box's last byte, where a careless check of bounds refuses it. The other
  // sub-tests leave room, so that such a check does not hide what they look for.
  Block ends{this, shape.with({kShapes[3], kShapes[4]}), at_end.with({{"at_end", true}})};

  const Tracked& buffer_for(const BoxPlace& place) {
    if (*at_end) set_cause("a rectangle that ends with its buffer");
    const size_t room = *at_end ? 0 : place.slice_step(shape->region);
    return tracked(place.end(shape->region) + room, *backing);
  }
};

class ReadRect : public RectangleTest {
  void run() override {
    const auto& [label, region, from, to] = *shape;
    const Tracked& source = buffer_for(from);
    for (const bool blocking : {true, false}) {
      Bytes& host = hold(poisoned(to.end(region) + kMargin));
      Bytes expected = host;

      queue().enqueueReadBufferRect(source.buffer, blocking, from.origin, to.origin, region, from.row_pitch,
                                    from.slice_pitch, to.row_pitch, to.slice_pitch, host.data());
      if (!blocking) queue().finish();

      copy_box(source.expected.data(), from, expected.data(), to, region);
      expect_equal(host, expected, blocking ? "the blocking read" : "the non-blocking read");
      store(source, Route::kCopy);
    }
  }
};
OCLTST_TEST(ReadRect,
            .rule =
                "OpenCL API, section 5.2.2: clEnqueueReadBufferRect moves exactly the rows of its region, by "
                "the origins and pitches given. The region may end with the buffer's last byte.");

class WriteRect : public RectangleTest {
  void run() override {
    const auto& [label, region, from, to] = *shape;
    const Tracked& target = buffer_for(to);
    for (const bool blocking : {true, false}) {
      Bytes& host = hold(random_bytes(from.end(region)));
      copy_box(host.data(), from, target.expected.data(), to, region);

      queue().enqueueWriteBufferRect(target.buffer, blocking, to.origin, from.origin, region, to.row_pitch,
                                     to.slice_pitch, from.row_pitch, from.slice_pitch, host.data());
      if (blocking) std::ranges::fill(host, kPoison);

      expect_contents(target, blocking ? "the blocking write" : "the non-blocking write");
    }
  }
};
OCLTST_TEST(WriteRect,
            .rule =
                "OpenCL API, section 5.2.2: clEnqueueWriteBufferRect changes exactly the rows of its region, "
                "by the origins and pitches given. The region may end with the buffer's last byte.");

void copy_rectangle(const cl::CommandQueue& queue, const Tracked& source, const Tracked& target,
                    const Shape& shape) {
  const auto& [label, region, from, to] = shape;
  queue.enqueueCopyBufferRect(source.buffer, target.buffer, from.origin, to.origin, region, from.row_pitch,
                              from.slice_pitch, to.row_pitch, to.slice_pitch);
  copy_box(source.expected.data(), from, target.expected.data(), to, region);
}

class CopyRect : public RectangleTest {
  void run() override {
    const Tracked& source = buffer_for(shape->from);
    const Tracked& target = buffer_for(shape->to);

    copy_rectangle(queue(), source, target, *shape);

    expect_contents(target, "the target");
    expect_contents(source, "the source");
  }
};
OCLTST_TEST(CopyRect,
            .rule =
                "OpenCL API, section 5.2.2: clEnqueueCopyBufferRect changes exactly the rows of its region, "
                "by the origins and pitches given. The region may end with a buffer's last byte.");

constexpr Shape kNeighbours[] = {
    {"side_by_side", {10, 6, 3}, {{0, 0, 0}, 20, 240}, {{10, 0, 0}, 20, 240}},
    {"below", {20, 6, 3}, {{0, 6, 0}, 20, 240}, {{0, 0, 0}, 20, 240}},
    {"behind", {19, 11, 2}, {{1, 1, 0}, 20, 240}, {{0, 0, 2}, 20, 240}},
    {"diagonal", {7, 5, 3}, {{9, 0, 1}, 20, 240}, {{1, 2, 0}, 20, 240}},
};

class CopyRectWithinBuffer : public MemoryTest {
  Axis<Shape> shape{this, "shape", kNeighbours};

  void run() override {
    require_version(1, 1);
    const Tracked& target = tracked(4 * 240);
    copy_rectangle(queue(), target, target, *shape);
    expect_contents(target);
  }
};
OCLTST_TEST(CopyRectWithinBuffer,
            .rule =
                "OpenCL API, section 5.2.2: a rectangle may be copied within one buffer if the two regions "
                "share no byte, even when their rows or slices interleave.");

}  // namespace
}  // namespace ocltst::memory
