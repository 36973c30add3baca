// Bytes a second: between host and device, and within the device.
#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>
#include <span>

#include <ocltst/sdk/mapping.hpp>

#include "launches.hpp"
#include "sampler.hpp"

namespace perf {
namespace {

constexpr size_t kMebibyte = 1 << 20;
constexpr cl_uint kStride = 0x9e3779b9;  // Word i holds i * kStride + salt, which no cache compresses.

class BandwidthTest : public ocltst::Test {
 protected:
  // `usual` mebibytes, or what the device has room for, unless the user chose.
  size_t buffer_bytes(size_t usual) {
    const size_t room = std::min(device().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
                                 device().getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() / 4);
    const size_t bytes =
        kMebibyte * (mebibytes_.given() ? *mebibytes_ : std::clamp<size_t>(room / kMebibyte, 1, usual));
    require_memory(bytes, 2 * bytes);
    return bytes;
  }

  cl::Buffer blank_buffer(size_t bytes) {
    cl::Buffer buffer(context(), CL_MEM_READ_WRITE, bytes);
    fill(buffer, ocltst::poisoned<cl_uint>(16), 0, bytes / 64);
    return buffer;
  }

  Sampler sampler{this};

 private:
  Param<size_t> mebibytes_{this, "mebibytes", 1, 1, 1 << 20};
};

// Blocking clEnqueueWriteBuffer and clEnqueueReadBuffer. Pinned memory is a mapped CL_MEM_ALLOC_HOST_PTR
// buffer.
class TransferBandwidth : public BandwidthTest {
  Axis<bool> to_device{this, "direction", {{"write", true}, {"read", false}}};
  Axis<bool> pinned{this, "memory", {{"pageable", false}, {"pinned", true}}};

  void run() override {
    const size_t bytes = buffer_bytes(128);
    const std::span<cl_uint> words(static_cast<cl_uint*>(host_memory(bytes)), bytes / sizeof(cl_uint));
    const cl::Buffer buffer = blank_buffer(bytes);
    const auto salt = static_cast<cl_uint>(rng().next());
    const auto word = [&](size_t i) { return static_cast<cl_uint>(i) * kStride + salt; };
    const auto send = [&] { queue().enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, words.data()); };
    const auto fetch = [&] { queue().enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, words.data()); };
    const auto transfer = [&](bool timed, const std::function<void()>& command) {
      if (timed) return sampler.sample_queued(command);
      command();
      return Timing{};
    };

    for (size_t i = 0; i < words.size(); ++i) words[i] = word(i);
    const Timing sending = transfer(*to_device, send);
    std::memset(words.data(), ocltst::kPoison, bytes);
    const Timing fetching = transfer(!*to_device, fetch);

    size_t wrong = 0;
    for (size_t i = 0; i < words.size(); ++i) wrong += words[i] != word(i);
    expect_equal(wrong, 0, "words that came back changed");
    sampler.report_rate("bandwidth", bytes / 1e9, "GB/s", *to_device ? sending : fetching);
  }

  void* host_memory(size_t bytes) {
    require_memory(bytes, bytes, bytes);
    if (!*pinned) {
      // The driver's own copy of it is faster from the start of a page.
      constexpr size_t kPage = 4096;
      size_t room = bytes + kPage;
      void* start = hold(ocltst::Bytes(room)).data();
      return std::align(kPage, bytes, start, room);
    }
    const cl::Buffer staging(context(), CL_MEM_ALLOC_HOST_PTR, bytes);
    void* mapped = queue().enqueueMapBuffer(staging, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes);
    return mapping.emplace(queue(), staging, mapped).data();
  }

  void close() override { mapping.reset(); }

  std::optional<ocltst::Mapping> mapping;
};
const ocltst::Register<TransferBandwidth> transfer_bandwidth(
    "TransferBandwidth", traits("OpenCL API, section 5.2.2: a blocking read or write has moved all its bytes "
                                "when it returns. No speed is required."));

// Kernels that read or write global memory, and clEnqueueCopyBuffer, whose bytes count twice.
class DeviceBandwidth : public BandwidthTest {
  enum class Access { kRead, kWrite, kCopy };

  Axis<Access> access{this, "access", {{"read", Access::kRead}, {"write", Access::kWrite}}};
  Axis<size_t> width{this, "width", {1, 4, 16}};
  Block copied{this, access.with({{"copy", Access::kCopy}}), width.with({{"", 4}})};

  void run() override {
    // Far more than any cache holds.
    const size_t bytes = buffer_bytes(is_cpu(device()) ? 512 : 2048);
    const ocltst::ElementType element{ocltst::ElementType::kUnsigned, sizeof(cl_uint), *width};
    const auto built =
        program("bandwidth.cl", fmt::format("-DT={} -DWIDTH={} -DUNROLL={} -DFETCHES={} -DSTRIDE={}u",
                                            element.name(), *width, 16 / *width, fetches(), kStride));
    const cl::Kernel writer = kernel(built, "write_words");
    const cl::Kernel summer = kernel(built, "sum_words");
    const size_t group = group_size(*this, writer, group_size(*this, summer, 256));
    const size_t items = bytes / (sizeof(cl_uint) * *width * fetches());
    const cl::Buffer written = blank_buffer(bytes);
    const cl::Buffer summed = *access == Access::kCopy ? blank_buffer(bytes) : written;
    const auto sums = poisoned_buffer<cl_uint>(items);
    const auto salt = static_cast<cl_uint>(rng().next());
    LaunchCount launches(*this);
    set_arguments(writer, written, salt, launches.buffer());
    set_arguments(summer, summed, sums, launches.buffer());

    Timing timing;
    const auto stage = [&](Access which, const std::function<void()>& command) {
      if (which == *access) {
        timing = sampler.sample_queued(command);
      } else if (which != Access::kCopy) {
        command();
      }
    };
    stage(Access::kWrite, [&] { launches.enqueue(writer, items, group, queue()); });
    stage(Access::kCopy, [&] { queue().enqueueCopyBuffer(written, summed, 0, 0, bytes); });
    stage(Access::kRead, [&] { launches.enqueue(summer, items, group, queue()); });

    expect_equal(read(sums), expected_sums(items, group, salt), "each work-item's sum");
    launches.expect_all_ran();
    sampler.report_rate("bandwidth", (*access == Access::kCopy ? 2 : 1) * bytes / 1e9, "GB/s", timing);
  }

  // By one work-item. A CPU's prefetcher follows only so many rows at once. A GPU needs many
  // groups, or much of it idles while the last ones finish.
  size_t fetches() { return is_cpu(device()) ? 8 : std::min<size_t>(64, 256 / *width); }

  std::vector<cl_uint> expected_sums(size_t items, size_t group, cl_uint salt) {
    const size_t rows = fetches();
    const size_t words = rows * *width;
    size_t offsets = 0;  // Of a work-item's words from its first.
    for (size_t word = 0; word < words; ++word) offsets += word / *width * group * *width + word % *width;
    std::vector<cl_uint> sums(items);
    for (size_t start = 0; start < items; start += group) {
      for (size_t i = 0; i < group; ++i) {
        const size_t first = (start * rows + i) * *width;
        sums[start + i] = (words * first + offsets) * kStride + words * salt;
      }
    }
    return sums;
  }
};
const ocltst::Register<DeviceBandwidth> device_bandwidth(
    "DeviceBandwidth", traits("OpenCL API, sections 5.10 and 5.2.2: a kernel or a copy has done all its work "
                              "when its queue is finished. No speed is required."));

}  // namespace
}  // namespace perf
