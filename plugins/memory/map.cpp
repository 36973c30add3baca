#include "memory_test.hpp"

namespace ocltst::memory {
namespace {

class MapBuffer : public MemoryTest {
  Axis<cl_map_flags> flags{this,
                           "flags",
                           {{"read", CL_MAP_READ},
                            {"write", CL_MAP_WRITE},
                            {"read_write", CL_MAP_READ | CL_MAP_WRITE},
                            {"invalidate", CL_MAP_WRITE_INVALIDATE_REGION}}};
  Axis<Backing> backing{this, "backing", all_backings()};
  Axis<Range> range{this, "range", kRanges};
  Block long_range{this, backing.with({kPlain, kUseHost}), range.with({kLongRanges[0]})};

  void run() override {
    const bool discards = *flags == CL_MAP_WRITE_INVALIDATE_REGION;
    if (discards) require_version(1, 2);
    const Tracked& target = tracked(range->total, *backing);
    for (const bool blocking : {true, false}) {
      stir(target);

      Mapping mapped(queue(), target.buffer,
                     queue().enqueueMapBuffer(target.buffer, blocking, *flags, range->offset, range->size));
      if (!blocking) queue().finish();

      if (target.host_pointer)
        expect_equal(mapped.data(), target.host_pointer + range->offset, "the pointer");
      if (!discards) expect_equal(std::span(mapped.data(), range->size), target.part(*range), "the map");
      if (*flags != CL_MAP_READ) {
        stir_on_host(target.part(*range));
        std::ranges::copy(target.part(*range), mapped.data());
      }
      mapped.unmap();
      expect_equal(load(target, Route::kKernel), target.expected, "what a kernel reads after the unmap");
    }
    expect_contents(target);
  }
};
OCLTST_TEST(MapBuffer, .rule =
                           "OpenCL API, section 5.2.4: a map shows the buffer's latest bytes, unless it "
                           "invalidates them, and the unmap stores exactly its range. With "
                           "CL_MEM_USE_HOST_PTR the mapped pointer is in the host's memory.");

class MapOverlappingReads : public MemoryTest {
  Axis<Backing> backing{this, "backing", all_backings()};

  void run() override {
    const Tracked& source = tracked(9001, *backing);
    stir(source);
    Mapping first = map(source.buffer, CL_MAP_READ, 100, 5000);
    Mapping same = map(source.buffer, CL_MAP_READ, 100, 5000);
    Mapping overlapping = map(source.buffer, CL_MAP_READ, 4001, 5000);
    // The count is only for debugging.
    if (const cl_uint count = source.buffer.getInfo<CL_MEM_MAP_COUNT>(); count != 3) {
      warn(fmt::format("CL_MEM_MAP_COUNT is {} with 3 maps", count));
    }

    expect_equal(std::span(first.data(), 5000), source.expected.subspan(100, 5000), "the first map");
    first.unmap();
    expect_equal(load(source, Route::kKernel), source.expected, "what a kernel reads");
    expect_equal(std::span(same.data(), 5000), source.expected.subspan(100, 5000), "the second map");
    same.unmap();
    queue().finish();
    expect_equal(std::span(overlapping.data(), 5000), source.expected.subspan(4001), "the third map");
    overlapping.unmap();
  }
};
OCLTST_TEST(MapOverlappingReads,
            .rule =
                "OpenCL API, section 5.5.4: maps for reading may overlap or be the same. Each lasts until "
                "its own unmap, and commands may read the buffer meanwhile.");

// The maps touch within a word, and are unmapped out of order.
class MapAdjacentWrites : public MemoryTest {
  Axis<Backing> backing{this, "backing", all_backings()};
  Axis<cl_map_flags> flags{
      this, "flags", {{"write", CL_MAP_WRITE}, {"invalidate", CL_MAP_WRITE_INVALIDATE_REGION}}};

  void run() override {
    constexpr size_t kPart = 1001;
    const Tracked& target = tracked(4 * kPart, *backing);
    stir(target);
    const auto map_part = [&](size_t part) { return map(target.buffer, *flags, 1 + part * kPart, kPart); };
    Mapping maps[] = {map_part(0), map_part(1), map_part(2)};

    stir_on_host(target.expected.subspan(1, 3 * kPart));
    for (const size_t part : {0, 1, 2})
      std::copy_n(&target.expected[1 + part * kPart], kPart, maps[part].data());
    for (const size_t part : {1, 2, 0}) maps[part].unmap();

    expect_contents(target);
  }
};
OCLTST_TEST(MapAdjacentWrites, .rule =
                                   "OpenCL API, section 5.5.4: maps for writing that do not overlap may "
                                   "exist together, and each unmap stores only its own range.");

// This is how programs pin memory.
class MapAsStaging : public MemoryTest {
  Axis<Backing> backing{this, "backing", {kPlain, kAllocHost, kUseHost}};
  Axis<Range> range{this, "range", {kRanges[3], kLongRanges[0]}};

  void run() override {
    const Tracked& staging = tracked(range->total, *backing);
    const Tracked& source = tracked(range->size);
    const Tracked& target = tracked(range->size);
    Mapping mapped = map(staging.buffer, CL_MAP_READ | CL_MAP_WRITE, 0, range->total);

    queue().enqueueReadBuffer(source.buffer, CL_TRUE, 0, range->size, mapped.data() + range->offset);
    queue().enqueueWriteBuffer(target.buffer, CL_FALSE, 0, range->size, mapped.data() + range->offset);
    queue().finish();
    mapped.unmap();

    std::ranges::copy(source.expected, staging.part(*range).begin());
    expect_contents(staging, "the staging buffer");
    expect_equal(load(target, Route::kTransfer), source.expected, "the target");
  }
};
OCLTST_TEST(MapAsStaging, .rule =
                              "OpenCL API, section 5.5.4: the host may read and write a mapped region, so it "
                              "can be the host's side of another buffer's transfer.");

class UnmapOnOtherQueue : public MemoryTest {
  Axis<Backing> backing{this, "backing", all_backings()};

  void run() override {
    const Tracked& target = tracked(5003, *backing);
    const cl::CommandQueue other = make_queue();
    Mapping mapped = map(target.buffer, CL_MAP_WRITE, 3, 4999);
    stir_on_host({mapped.data(), 4999});

    other.enqueueUnmapMemObject(target.buffer, mapped.release());
    other.finish();

    stir_on_host(target.expected.subspan(3, 4999));
    expect_contents(target);
  }
};
OCLTST_TEST(
    UnmapOnOtherQueue,
    .rule =
        "OpenCL API, section 5.5.3: a map belongs to its buffer, so any queue of the context may unmap it.");

}  // namespace
}  // namespace ocltst::memory
