#include "host_kernels.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <iterator>

#include "host_group.hpp"

namespace controlflow {
namespace {

std::vector<HostKernel> all_kernels;

bool add_kernel(HostKernel kernel) {
  kernel.file.remove_prefix(kernel.file.rfind('/') + 1);
  all_kernels.push_back(kernel);
  return true;
}

// As much of OpenCL C as the kernels use.

using uchar = uint8_t;
using ushort = uint16_t;
using uint = uint32_t;
using ulong = uint64_t;
using std::max;
using std::min;

size_t get_local_id(uint dimension) { return this_item().id[dimension]; }
size_t get_local_size(uint dimension) { return this_item().grid.local[dimension]; }
size_t get_group_id(uint dimension) { return dimension == 0 ? this_item().group : 0; }
size_t get_num_groups(uint dimension) { return dimension == 0 ? this_item().grid.groups : 1; }
int as_int(uint bits) { return std::bit_cast<int>(bits); }
uint as_uint(float value) { return std::bit_cast<uint>(value); }
uint atomic_inc(uint* counter) { return (*counter)++; }

#define INDEX size_t
#define global
#define local
#define long int64_t
#define barrier(flags) wait_at_barrier(__LINE__)
#define SHARED(T, name) static thread_local T name[kLargestGroup]
#define KERNEL(name)                                                          \
  void name(uint*, const uint*, uint*, uint);                                 \
  const bool name##_is_added = add_kernel({#name, __FILE__, __LINE__, name}); \
  void name(uint* out, const uint* in, [[maybe_unused]] uint* scratch, [[maybe_unused]] uint n)

namespace branches {
#include "branches.cl"
}
namespace calls {
#include "calls.cl"
}
namespace collectives {
#include "collectives.cl"
}
namespace endless_loops {
#include "endless_loops.cl"
}
namespace exits {
#include "exits.cl"
}
namespace idioms {
#include "idioms.cl"
}
namespace live_state {
#include "live_state.cl"
}
namespace long_loops {
#include "long_loops.cl"
}
namespace loops {
#include "loops.cl"
}
namespace uneven_loops {
#include "uneven_loops.cl"
}
namespace wide_idioms {
#include "wide_idioms.cl"
}

}  // namespace

std::vector<HostKernel> kernels_in(std::string_view file) {
  std::vector<HostKernel> found;
  std::ranges::copy_if(all_kernels, std::back_inserter(found),
                       [&](const HostKernel& kernel) { return kernel.file == file; });
  return found;
}

}  // namespace controlflow
