#include <algorithm>

#include "memory_test.hpp"

namespace ocltst::memory {
namespace {

class RangeTransfer : public MemoryTest {
 protected:
  Axis<Backing> backing{this, "backing", all_backings()};
  Axis<Range> range{this, "range", kRanges};
  Axis<bool> blocking{this, "blocking", {true, false}};
  Block long_ranges{this, backing.with({kPlain, kAllocHost, kUseHost}), range.with(kLongRanges)};
};

class ReadBuffer : public RangeTransfer {
  void run() override {
    const Tracked& source = tracked(range->total, *backing);
    for (const char* what : {"the first read", "the read after a change"}) {
      Bytes& host = hold(poisoned(range->size + 2 * kMargin));
      cl::Event done;

      queue().enqueueReadBuffer(source.buffer, *blocking, range->offset, range->size, &host[kMargin], nullptr,
                                &done);
      if (!*blocking) done.wait();

      expect_equal(host, with_margins(source.part(*range)), what);
      store(source, Route::kCopy);
    }
  }
};
OCLTST_TEST(ReadBuffer, .rule =
                            "OpenCL API, section 5.2.2: a read gives exactly the given range, as the buffer "
                            "holds it when the command runs.");

class WriteBuffer : public RangeTransfer {
  void run() override {
    const Tracked& target = tracked(range->total, *backing);
    for (const char* what : {"the first write", "the second write"}) {
      Bytes& host = hold(random_bytes(range->size + 1));
      std::copy_n(&host[1], range->size, target.part(*range).begin());
      cl::Event done;

      queue().enqueueWriteBuffer(target.buffer, *blocking, range->offset, range->size, &host[1], nullptr,
                                 &done);
      if (!*blocking) done.wait();
      std::ranges::fill(host, kPoison);

      expect_contents(target, what);
    }
  }
};
OCLTST_TEST(WriteBuffer, .rule =
                             "OpenCL API, section 5.2.2: a write changes exactly the given range, and no "
                             "longer needs the host's memory once it has returned blocking or is complete.");

class HostPointerTransfer : public MemoryTest {
  Axis<Range> range{this, "range", kRanges};

  void run() override {
    const Tracked& target = tracked(range->total, kUseHost);
    const std::span host(target.host_pointer + range->offset, range->size);
    stir(target);
    queue().finish();

    queue().enqueueReadBuffer(target.buffer, CL_TRUE, range->offset, range->size, host.data());
    expect_equal(host, target.part(*range), "the host's memory");

    stir_on_host(host);
    stir_on_host(target.part(*range));
    queue().enqueueWriteBuffer(target.buffer, CL_TRUE, range->offset, range->size, host.data());
    expect_equal(load(target, Route::kKernel), target.expected, "what a kernel reads");
  }
};
OCLTST_TEST(HostPointerTransfer,
            .rule =
                "OpenCL API, section 5.2.2: a read or a write of a CL_MEM_USE_HOST_PTR buffer may use the "
                "buffer's own host memory, and brings the other side up to date.");

class CopyTest : public MemoryTest {
 protected:
  void copy(const Tracked& source, size_t from, const Tracked& target, size_t to, size_t size) {
    queue().enqueueCopyBuffer(source.buffer, target.buffer, from, to, size);
    std::copy_n(&source.expected[from], size, &target.expected[to]);
  }
};

class CopyBuffer : public CopyTest {
  Axis<Backing> from{this, "from", all_backings()};
  Axis<Backing> to{this, "to", all_backings()};
  Axis<Range> range{this, "range", {kRanges[4]}};
  Block other_ranges{
      this, from.with({kPlain}), to.with({kPlain}),
      range.with({kRanges[0], kRanges[1], kRanges[2], kRanges[3], kLongRanges[0], kLongRanges[1]})};

  void run() override {
    const Tracked& source = tracked(range->total, *from);
    const Tracked& target = tracked(range->total, *to);

    copy(source, range->offset, target, range->total - range->offset - range->size, range->size);

    expect_contents(target, "the target");
    expect_contents(source, "the source");
  }
};
OCLTST_TEST(CopyBuffer, .rule =
                            "OpenCL API, section 5.2.2: a copy changes exactly its range of the target, and "
                            "nothing of the source.");

// Drivers choose the width of their moves by the alignment of both ends and of the size.
class CopyAlignments : public CopyTest {
  Axis<size_t> size{this, "size", {1, 2, 3, 4, 15, 16, 17, 64, 255, 260}};

  void run() override {
    constexpr size_t kSlot = 512;
    constexpr size_t kShifts = 17;
    const Tracked& source = tracked(kSlot);
    const Tracked& target = tracked(kShifts * kShifts * kSlot);

    for (size_t i = 0; i < kShifts * kShifts; ++i) {
      copy(source, i / kShifts, target, i * kSlot + i % kShifts, *size);
    }

    expect_contents(target);
  }
};
OCLTST_TEST(CopyAlignments, .rule =
                                "OpenCL API, section 5.2.2: a copy moves exactly its range, whatever the "
                                "alignment of its offsets and its size.");

class CopyWithinBuffer : public CopyTest {
  Axis<Backing> backing{this, "backing", all_backings()};
  Axis<bool> forward{this, "forward", {true, false}};

  void run() override {
    const Tracked& target = tracked(2010, *backing);
    copy(target, *forward ? 3 : 1004, target, *forward ? 1004 : 3, 1001);
    expect_contents(target);
  }
};
OCLTST_TEST(CopyWithinBuffer, .rule =
                                  "OpenCL API, section 5.2.2: a copy may be within one buffer if the two "
                                  "ranges do not overlap, which ranges that only touch do not.");

class FillBuffer : public MemoryTest {
  Axis<size_t> pattern_size{this, "pattern", {1, 2, 4, 8, 16, 32, 64, 128}};
  Axis<size_t> first{this, "first", {0, 3}};
  Axis<size_t> count{this, "count", {1, 37, 4099}};
  Axis<Backing> backing{this, "backing", {{"", kPlain}}};
  Block backings{this, first.with({3}), count.with({37}), backing.with(all_backings())};

  void run() override {
    const Tracked& target = tracked((*first + *count + 1) * *pattern_size + 1, *backing);
    for (const char* what : {"the first fill", "the second fill"}) {
      const Bytes pattern = random_bytes(*pattern_size);

      fill(target.buffer, pattern, *first, *count);

      repeat_into(target.expected.subspan(*first * *pattern_size, *count * *pattern_size), pattern);
      expect_contents(target, what);
    }
  }
};
OCLTST_TEST(FillBuffer,
            .rule = "OpenCL API, section 5.2.3: a fill writes its pattern over exactly the given range.");

// Drivers shorten patterns that repeat themselves, and clear memory for zeros.
class FillNearlyUniform : public MemoryTest {
  Axis<size_t> pattern_size{this, "pattern", {2, 4, 8, 16, 128}};

  void run() override {
    const Tracked& target = tracked(40 * *pattern_size);
    for (size_t odd_one = 0; odd_one <= *pattern_size; ++odd_one) {
      Bytes pattern(*pattern_size, 0);
      if (odd_one < *pattern_size) pattern[odd_one] = 0x80;

      fill(target.buffer, pattern, 1, 39);

      repeat_into(target.expected.subspan(*pattern_size), pattern);
      expect_contents(target, fmt::format("zeros but for byte {}", odd_one));
    }
  }
};
OCLTST_TEST(
    FillNearlyUniform,
    .rule =
        "OpenCL API, section 5.2.3: a fill writes every byte of its pattern, whatever the pattern holds.");

}  // namespace
}  // namespace ocltst::memory
