// "Buffer Objects": sizes, offsets and pitches are size_t. A driver that keeps one in 32 bits, signed or not,
// refuses it, moves too little, or lands near the start of the buffer.
#include <map>
#include <numeric>

#include <ocltst/sdk/box.hpp>

#include "svm_test.hpp"

namespace ocltst::memory {
namespace {

constexpr size_t kWindow = 8192;

Traits large_traits(const char* rule) {
  return {.tags = {"slow"}, .timeout = 300, .alone = true, .rule = rule};
}

class LargeTest : public SvmTest {
 protected:
  Axis<uint64_t> edge{this, "edge", {{"2gib", uint64_t{1} << 31}, {"4gib", uint64_t{1} << 32}}};

  // Leaves room for a window wholly past the edge, whatever a sub-buffer's alignment.
  size_t size() const { return *edge + (1 << 20); }
  size_t last_window() const { return size() - kWindow; }

  void require_room(size_t on_device, size_t on_host) {
    require_version(1, 2);
    require(sizeof(size_t) > 4, "the host has 32-bit addresses");
    require_memory(size(), on_device * size(), on_host * size());
  }
};

// The host follows only a few windows of the buffer.
class LargeWindowTest : public LargeTest {
 protected:
  cl::Buffer large;
  std::map<size_t, Bytes> windows;

  // They lie at both ends, across the edge, and where the last one lands when it is cut to 31 or 32 bits.
  void create(size_t on_device = 1, size_t on_host = 0) {
    require_room(on_device, on_host);
    large = cl::Buffer(context(), CL_MEM_READ_WRITE, size());
    for (const size_t offset : {last_window(), across(), last_window() - *edge, size_t{0}}) {
      write(large, windows[offset] = random_bytes(kWindow), offset);
    }
  }
  size_t across() const { return *edge - kWindow / 2; }

  void expect_windows(const cl::Buffer& buffer, Where where = Where::current()) {
    for (const auto& [offset, expected] : windows) {
      expect_equal(read(buffer, offset, kWindow, where), expected, fmt::format("at {:#x}", offset), where);
    }
  }
};

// Small commands at large offsets.
class LargeOffset : public LargeWindowTest {
  enum class Command { kTransfer, kCopy, kFill, kRectangle, kMap, kSubBuffer, kKernel };
  Axis<Command> command{this,
                        "command",
                        {{"transfer", Command::kTransfer},
                         {"copy", Command::kCopy},
                         {"fill", Command::kFill},
                         {"rect", Command::kRectangle},
                         {"map", Command::kMap},
                         {"sub_buffer", Command::kSubBuffer},
                         {"kernel", Command::kKernel}}};

  void run() override {
    create();
    expect_equal(large.getInfo<CL_MEM_SIZE>(), size(), "CL_MEM_SIZE");
    for (const size_t offset : {across(), last_window()}) {
      change(offset, windows[offset]);
      expect_windows(large);
    }
  }

  void change(size_t offset, Bytes& expected) {
    const Bytes before = expected;
    stir_on_host(expected);
    switch (*command) {
      case Command::kTransfer:
        return write(large, expected, offset);
      case Command::kCopy:
        queue().enqueueCopyBuffer(large, large, offset, 0, kWindow);
        queue().enqueueCopyBuffer(buffer_from(expected), large, 0, offset, kWindow);
        windows[0] = before;
        return;
      case Command::kFill:
        repeat_into(expected, {before.begin(), before.begin() + 16});
        return fill(large, std::span(before).first(16), offset / 16, kWindow / 16);
      case Command::kRectangle:
        queue().enqueueWriteBufferRect(large, CL_TRUE, {0, 0, offset / kPage}, {}, {kPage / 4, 4, 2}, 0, 0, 0,
                                       0, expected.data());
        return;
      case Command::kMap: {
        Mapping mapped = map(large, CL_MAP_READ | CL_MAP_WRITE, offset, kWindow);
        stir_on_host({mapped.data(), kWindow});
        return mapped.unmap();
      }
      case Command::kSubBuffer: {
        const cl_buffer_region region{offset - offset % alignment(), offset % alignment() + kWindow};
        const cl::Buffer part = large.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
        expect_equal(part.getInfo<CL_MEM_OFFSET>(), region.origin, "CL_MEM_OFFSET");
        return stir_window(part, offset - region.origin);
      }
      case Command::kKernel:
        return stir_window(large, offset);
    }
  }

  void stir_window(const cl::Buffer& buffer, size_t offset) {
    launch(kernel("bytes.cl", "stir"), kWorkItems, buffer, static_cast<cl_uint>(offset / kPage),
           static_cast<cl_uint>(offset % kPage), cl_uint{kWindow});
  }
};
const Register<LargeOffset> large_offset(
    "LargeOffset", large_traits("OpenCL API, section 5.2: offsets are size_t, so commands, sub-buffers and "
                                "kernels reach the right bytes of a buffer past 2 and 4 GiB."));

// A rectangle whose two rows, or two slices, are the buffer's first and last windows.
class LargePitch : public LargeWindowTest {
  Axis<bool> slices{this, "pitch", {{"row", false}, {"slice", true}}};

  void run() override {
    create();
    const Triple region = *slices ? Triple{kWindow, 1, 2} : Triple{kWindow, 2, 1};
    const BoxPlace far = *slices ? BoxPlace{{}, kWindow, last_window()} : BoxPlace{{}, last_window()};
    const Tracked& small = tracked(2 * kWindow);

    queue().enqueueCopyBufferRect(small.buffer, large, {}, {}, region, 0, 0, far.row_pitch, far.slice_pitch);
    Bytes host = poisoned(2 * kWindow);
    queue().enqueueReadBufferRect(large, CL_TRUE, {}, {}, region, far.row_pitch, far.slice_pitch, 0, 0,
                                  host.data());

    std::ranges::copy(small.expected.first(kWindow), windows[0].begin());
    std::ranges::copy(small.expected.last(kWindow), windows[last_window()].begin());
    expect_windows(large);
    expect_equal(host, small.expected, "the rectangle that was read");
  }
};
const Register<LargePitch> large_pitch(
    "LargePitch", large_traits("OpenCL API, section 5.2.2: pitches are size_t, so a rectangle command "
                               "reaches rows and slices that are more than 2 or 4 GiB apart."));

class LargeCopy : public LargeWindowTest {
  void run() override {
    create(2);
    const cl::Buffer target(context(), CL_MEM_READ_WRITE, size());
    for (const auto& [offset, bytes] : windows) write(target, poisoned(kWindow), offset);
    queue().enqueueCopyBuffer(large, target, 0, 0, size());
    expect_windows(target);
  }
};
const Register<LargeCopy> large_copy(
    "LargeCopy",
    large_traits("OpenCL API, section 5.2.2: a copy moves all of its size, also past 2 and 4 GiB."));

class LargeFill : public LargeWindowTest {
  Axis<size_t> pattern_size{this, "pattern", {1, 16}};

  void run() override {
    create();
    const Bytes pattern = random_bytes(*pattern_size);
    fill(large, pattern, 0, size() / *pattern_size);
    for (auto& [offset, expected] : windows) repeat_into(expected, pattern);
    expect_windows(large);
  }
};
const Register<LargeFill> large_fill(
    "LargeFill",
    large_traits("OpenCL API, section 5.2.3: a fill covers all of its size, also past 2 and 4 GiB."));

// Every word is checked.
class LargeTransfer : public LargeTest {
  Axis<Backing> backing{this, "backing", {kPlain, kCopyHost, kUseHost}};
  Axis<bool> mapped{this, "out", {{"read", false}, {"map", true}}};

  void run() override {
    // A map may be a further copy on the host.
    require_room(1, *mapped || backing->flags == CL_MEM_USE_HOST_PTR ? 2 : 1);
    const uint64_t start = rng().next();
    auto& words = hold(std::vector<uint64_t>(size() / sizeof(uint64_t)));
    std::iota(words.begin(), words.end(), start);
    const cl::Buffer large(context(), backing->flags, size(), backing->flags ? words.data() : nullptr);
    if (!backing->flags) write(large, words);
    if (backing->flags != CL_MEM_USE_HOST_PTR) words = std::vector<uint64_t>();

    if (*mapped) {
      Mapping whole = map(large, CL_MAP_READ, 0, size());
      expect_counting(reinterpret_cast<const uint64_t*>(whole.data()), start);
      whole.unmap();
    } else {
      expect_counting(read<uint64_t>(large, 0, size() / sizeof(uint64_t)).data(), start);
    }
  }

  void expect_counting(const uint64_t* words, uint64_t start) {
    std::vector<uint64_t> expected(1 << 17);
    for (size_t i = 0; i < size() / sizeof(uint64_t); i += expected.size()) {
      std::iota(expected.begin(), expected.end(), start + i);
      expect_equal(std::span(words + i, expected.size()), expected,
                   fmt::format("the MiB at {:#x}", i * sizeof(uint64_t)));
    }
  }
};
const Register<LargeTransfer> large_transfer(
    "LargeTransfer",
    large_traits("OpenCL API, section 5.2: a buffer may be as large as CL_DEVICE_MAX_MEM_ALLOC_SIZE, and one "
                 "creation, write, read or map moves all of it."));

class LargeSvm : public LargeTest {
  Axis<SvmKind> kind{this, "kind", {kCoarse, kFine}};

  void run() override {
    require_room(1, 1);
    const Svm& svm = allocate(*kind, size());
    const Bytes pattern = random_bytes(64);
    Bytes filled(kWindow);
    repeat_into(filled, pattern);
    Bytes stirred = filled;
    stir_on_host(stirred);

    OCLTST_CHECK(clEnqueueSVMMemFill(queue()(), svm.data, pattern.data(), pattern.size(), size(), 0, nullptr,
                                     nullptr));
    launch(kernel("bytes.cl", "stir"), kWorkItems, svm.data + last_window(), 0U, 0U, cl_uint{kWindow});
    OCLTST_CHECK(clEnqueueSVMMemcpy(queue()(), CL_FALSE, svm.data + *edge, svm.data + last_window(), kWindow,
                                    0, nullptr, nullptr));

    for (const size_t offset : {size_t{0}, last_window() - *edge, *edge - kWindow, *edge, last_window()}) {
      on_host(svm, CL_MAP_READ, offset, kWindow, [&](std::span<uint8_t> bytes) {
        expect_equal(bytes, offset < *edge ? filled : stirred, fmt::format("at {:#x}", offset));
      });
    }
  }
};
const Register<LargeSvm> large_svm(
    "LargeSvm",
    large_traits("OpenCL API, section 5.6.1: SVM may be as large as CL_DEVICE_MAX_MEM_ALLOC_SIZE, and fills, "
                 "kernels, copies and maps reach its bytes past 2 and 4 GiB."));

}  // namespace
}  // namespace ocltst::memory
