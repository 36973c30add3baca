// Buffers whose contents the host follows, so that every byte can be checked after every command.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include <ocltst/sdk/mapping.hpp>
#include <ocltst/sdk/test.hpp>

namespace ocltst::memory {

inline constexpr size_t kPage = 4096;
// Poisoned bytes on each side of host memory that a command is given.
inline constexpr size_t kMargin = 64;
inline constexpr size_t kWorkItems = 256;

// Where a buffer's storage comes from. Drivers have a path for each.
struct Backing {
  const char* label;
  cl_mem_flags flags = 0;
  size_t misalignment = 0;  // Of the host pointer, from a page.
  bool sub_buffer = false;
};
inline constexpr Backing kPlain{"plain"};
inline constexpr Backing kCopyHost{"copy_host", CL_MEM_COPY_HOST_PTR};
inline constexpr Backing kAllocHost{"alloc_host", CL_MEM_ALLOC_HOST_PTR};
inline constexpr Backing kUseHost{"use_host", CL_MEM_USE_HOST_PTR};
inline constexpr Backing kWholeBackings[] = {
    kPlain,     kCopyHost,
    kAllocHost, {"alloc_copy_host", CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR},
    kUseHost,   {"use_odd_host", CL_MEM_USE_HOST_PTR, 1}};
// The whole ones, and sub-buffers.
std::vector<Backing> all_backings();

// A range in a buffer of `total` bytes.
struct Range {
  const char* label;
  size_t total;
  size_t offset;
  size_t size;
};
inline constexpr Range kRanges[] = {{"whole", 8192, 0, 8192},
                                    {"only_byte", 1, 0, 1},
                                    {"last_byte", 4097, 4096, 1},
                                    {"odd", 1001, 3, 995},
                                    {"across_pages", 12301, 4093, 4103}};
// Past the sizes at which drivers change to staged or pinned transfers, and split them.
inline constexpr Range kLongRanges[] = {{"64k", 70001, 5, 65537}, {"4m", (4 << 20) + 99, 61, (4 << 20) + 3}};

struct Tracked {
  size_t size() const { return expected.size(); }
  std::span<uint8_t> part(const Range& range) const { return expected.subspan(range.offset, range.size); }

  cl::Buffer buffer;
  std::span<uint8_t> expected;  // A sub-buffer's is a part of its parent's.
  uint8_t* host_pointer = nullptr;
  const Tracked* parent = nullptr;
};

// The ways to move bytes into and out of a buffer.
enum class Route { kTransfer, kRectangle, kMap, kCopy, kKernel };
inline const std::vector<Labelled<Route>> kRoutes = {{"transfer", Route::kTransfer},
                                                     {"rect", Route::kRectangle},
                                                     {"map", Route::kMap},
                                                     {"copy", Route::kCopy},
                                                     {"kernel", Route::kKernel}};

// What the kernel `stir` does.
void stir_on_host(std::span<uint8_t> bytes);
void repeat_into(std::span<uint8_t> bytes, const Bytes& pattern);
// The bytes between two poisoned margins.
Bytes with_margins(std::span<const uint8_t> bytes);

// The fixture holds all that it gives until the sub-test's end.
class MemoryTest : public Test {
 protected:
  // Has random contents. Without a host pointer, `flags` must let the host write.
  Tracked& tracked(size_t size, const Backing& backing = kPlain, cl_mem_flags flags = CL_MEM_READ_WRITE);
  Tracked& sub_buffer(const Tracked& parent, size_t origin, size_t size, cl_mem_flags flags = 0);
  // The unit of a sub-buffer's origin, in bytes.
  size_t alignment() { return device().getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8; }

  // Changes the buffer on the device, so that any copy that the driver has on the host is stale.
  void stir(const Tracked& target);
  Mapping map(const cl::Buffer& buffer, cl_map_flags flags, size_t offset, size_t size);
  // With a kernel or a copy command.
  void copy_all(const cl::Buffer& from, const cl::Buffer& to, size_t size, Route route);
  // Gives the whole buffer new random contents.
  void store(const Tracked& target, Route route);
  Bytes load(const Tracked& source, Route route);

  // Checks a sub-buffer's parent too.
  void expect_contents(const Tracked& target, std::string_view what = "the buffer",
                       Where where = Where::current());

 private:
  Tracked& whole_buffer(size_t size, const Backing& backing, cl_mem_flags flags);
};

}  // namespace ocltst::memory
