// The numbers in "Querying Devices", and in "OpenCL Embedded Profile".
#include <algorithm>
#include <bit>
#include <cctype>

#include "subject.hpp"

namespace survey {
namespace {

constexpr uint64_t kKiB = 1 << 10;
constexpr uint64_t kMiB = 1 << 20;

// What a limit belongs to. A device that lacks it reports 0.
using Needs = bool (*)(const Subject&);

bool always(const Subject& /*d*/) { return true; }
bool images(const Subject& d) { return d.flag(QUERY(CL_DEVICE_IMAGE_SUPPORT)); }
bool pipes(const Subject& d) { return d.version() < 30 || d.flag(QUERY(CL_DEVICE_PIPE_SUPPORT)); }
bool device_queues(const Subject& d) {
  return d.version() < 30 || d.get<cl_bitfield>(QUERY(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES)) != 0;
}
// For these three, a limit above 0 is how a device of OpenCL 3.0 says that it has the feature.
bool read_write_images(const Subject& d) {
  return images(d) && (d.version() < 30 || d.get<cl_uint>(QUERY(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS)) != 0);
}
bool global_variables(const Subject& d) {
  return d.version() < 30 || d.get<size_t>(QUERY(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE)) != 0;
}
bool sub_groups(const Subject& d) {
  return d.version() != 30 || d.get<cl_uint>(QUERY(CL_DEVICE_MAX_NUM_SUB_GROUPS)) != 0;
}

struct Minimum {
  uint64_t full;
  uint64_t embedded = full;
  // Before the version `raised_in`.
  int raised_in = 0;
  uint64_t old_full = 0;
  uint64_t old_embedded = 0;
};

void expect_at_least(const Subject& d, const char* name, uint64_t value, uint64_t least) {
  // A custom device need not meet the minimums.
  d.test.expect_at_least(value, d.is_custom() ? 0 : least, d.about(name));
}

// "max_samplers" for CL_DEVICE_MAX_SAMPLERS.
std::string label_of(Query query) {
  std::string label(std::string_view(query.name).substr(std::string_view("CL_DEVICE_").size()));
  for (char& letter : label) letter = static_cast<char>(std::tolower(letter));
  return label;
}

std::string text_of(Query query, const Minimum& minimum, Needs needs) {
  const auto least = [](uint64_t full, uint64_t embedded) {
    return full == embedded ? std::to_string(full)
                            : fmt::format("{} ({} in the embedded profile)", full, embedded);
  };
  std::string text = fmt::format("{} is at least {}", query.name, least(minimum.full, minimum.embedded));
  if (minimum.raised_in != 0) {
    text += fmt::format(", or {} before OpenCL {}.{}", least(minimum.old_full, minimum.old_embedded),
                        minimum.raised_in / 10, minimum.raised_in % 10);
  }
  if (needs != always) text += ". On a device without the feature it is 0";
  return in_section("4.2", text);
}

template <class T>
Rule limit(Query query, int since, Minimum minimum, Needs needs = always) {
  return {label_of(query), since, text_of(query, minimum, needs), [=](const Subject& d) {
            const uint64_t value = d.get<T>(query);
            if (!needs(d)) {
              // Earlier versions leave the value open.
              if (d.version() >= 30)
                d.test.expect_equal(value, 0, d.about(query.name) + ", with no such feature");
            } else if (d.version() < minimum.raised_in) {
              expect_at_least(d, query.name, value,
                              d.is_embedded() ? minimum.old_embedded : minimum.old_full);
            } else {
              expect_at_least(d, query.name, value, d.is_embedded() ? minimum.embedded : minimum.full);
            }
          }};
}

void check_address_bits(const Subject& d) {
  const auto bits = d.get<cl_uint>(QUERY(CL_DEVICE_ADDRESS_BITS));
  d.expect(bits == 32 || bits == 64, fmt::format("CL_DEVICE_ADDRESS_BITS is 32 or 64, not {}", bits));
}

// What these mean is up to the driver, so 0 is legal.
template <class T>
Rule warn_if_zero(Query query) {
  return {label_of(query), 10,
          in_section("4.2", fmt::format("a device answers {} in the size of its type", query.name)),
          [=](const Subject& d) {
            if (d.get<T>(query) == 0) d.test.warn(d.about(query.name) + " is 0");
          }};
}

void check_allocation(const Subject& d) {
  const auto global = d.get<cl_ulong>(QUERY(CL_DEVICE_GLOBAL_MEM_SIZE));
  const auto largest = d.get<cl_ulong>(QUERY(CL_DEVICE_MAX_MEM_ALLOC_SIZE));
  expect_at_least(
      d, "CL_DEVICE_MAX_MEM_ALLOC_SIZE", largest,
      std::max<uint64_t>(std::min<uint64_t>(1024 * kMiB, global / 4), d.is_embedded() ? kMiB : 32 * kMiB));
  if (largest > global) d.test.warn(d.about("the largest allocation exceeds global memory"));
}

void check_work_item_sizes(const Subject& d) {
  const auto sizes = d.list<size_t>(QUERY(CL_DEVICE_MAX_WORK_ITEM_SIZES));
  d.test.expect_equal(sizes.size(), d.get<cl_uint>(QUERY(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS)),
                      d.about("the length of CL_DEVICE_MAX_WORK_ITEM_SIZES"));
  for (const size_t size : sizes) expect_at_least(d, "each of CL_DEVICE_MAX_WORK_ITEM_SIZES", size, 1);
}

void check_alignment(const Subject& d) {
  expect_at_least(d, "CL_DEVICE_MEM_BASE_ADDR_ALIGN", d.get<cl_uint>(QUERY(CL_DEVICE_MEM_BASE_ADDR_ALIGN)),
                  8 * (d.has_int64() ? sizeof(cl_long16) : sizeof(cl_int16)));
}

void check_image_alignment(const Subject& d) {
  const bool from_buffer = d.version() < 30 ? images(d) : d.has_extension("cl_khr_image2d_from_buffer");
  for (const Query query :
       {QUERY(CL_DEVICE_IMAGE_PITCH_ALIGNMENT), QUERY(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT)}) {
    const auto value = d.get<cl_uint>(query);
    d.expect(from_buffer ? std::has_single_bit(value) : value == 0,
             fmt::format("{} is {}, and must be {}", query.name, value,
                         from_buffer ? "a power of 2" : "0 without cl_khr_image2d_from_buffer"));
  }
}

void check_partition(const Subject& d) {
  d.expect(d.get<cl_uint>(QUERY(CL_DEVICE_PARTITION_MAX_SUB_DEVICES)) <=
               d.get<cl_uint>(QUERY(CL_DEVICE_MAX_COMPUTE_UNITS)),
           "there are no more sub-devices than compute units");
  d.expect(!d.get<cl_device_id>(QUERY(CL_DEVICE_PARENT_DEVICE)), "a root device has no parent");
  d.test.expect_equal(d.get<cl_uint>(QUERY(CL_DEVICE_REFERENCE_COUNT)), 1,
                      d.about("a root device's references"));
}

}  // namespace

std::vector<Rule> limit_rules() {
  return {
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_COMPUTE_UNITS), 10, {1}),
      {"address_bits", 10, in_section("4.2", "CL_DEVICE_ADDRESS_BITS is 32 or 64"), check_address_bits},
      limit<cl_ulong>(QUERY(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE), 10, {64 * kKiB, kKiB}),
      limit<cl_ulong>(QUERY(CL_DEVICE_GLOBAL_MEM_SIZE), 10, {1}),
      warn_if_zero<cl_uint>(QUERY(CL_DEVICE_MAX_CLOCK_FREQUENCY)),
      warn_if_zero<size_t>(QUERY(CL_DEVICE_PROFILING_TIMER_RESOLUTION)),
      {"max_mem_alloc_size", 10,
       in_section("4.2",
                  "CL_DEVICE_MAX_MEM_ALLOC_SIZE is at least a quarter of global memory or 1 GiB, whichever "
                  "is less, and at least 32 MiB, or 1 MiB in the embedded profile"),
       check_allocation},
      limit<cl_ulong>(QUERY(CL_DEVICE_LOCAL_MEM_SIZE), 10, {32 * kKiB, kKiB, 11, 16 * kKiB, kKiB}),
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_CONSTANT_ARGS), 10, {8, 4}),
      limit<size_t>(QUERY(CL_DEVICE_MAX_PARAMETER_SIZE), 10, {1024, 256, 11, 256, 256}),
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS), 10, {3}),
      {"max_work_item_sizes", 10,
       in_section("4.2", "CL_DEVICE_MAX_WORK_ITEM_SIZES has a size of at least 1 for each dimension"),
       check_work_item_sizes},
      limit<size_t>(QUERY(CL_DEVICE_MAX_WORK_GROUP_SIZE), 10, {1}),
      {"mem_base_addr_align", 11,
       in_section("4.2", "CL_DEVICE_MEM_BASE_ADDR_ALIGN is at least the bits of the device's largest type"),
       check_alignment},
      limit<size_t>(QUERY(CL_DEVICE_PRINTF_BUFFER_SIZE), 12, {kMiB, kKiB}),
      {"partition", 12,
       in_section("4.2",
                  "a root device has no parent, one reference, and no more sub-devices than compute units"),
       check_partition},
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_READ_IMAGE_ARGS), 10, {128, 8}, images),
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_WRITE_IMAGE_ARGS), 10, {64, 8, 20, 8, 1}, images),
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), 20, {64, 8}, read_write_images),
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_SAMPLERS), 10, {16, 8}, images),
      limit<size_t>(QUERY(CL_DEVICE_IMAGE2D_MAX_WIDTH), 10, {16384, 2048, 20, 8192, 2048}, images),
      limit<size_t>(QUERY(CL_DEVICE_IMAGE2D_MAX_HEIGHT), 10, {16384, 2048, 20, 8192, 2048}, images),
      limit<size_t>(QUERY(CL_DEVICE_IMAGE3D_MAX_WIDTH), 10, {2048, 2048, 20, 2048, 0}, images),
      limit<size_t>(QUERY(CL_DEVICE_IMAGE3D_MAX_HEIGHT), 10, {2048, 2048, 20, 2048, 0}, images),
      limit<size_t>(QUERY(CL_DEVICE_IMAGE3D_MAX_DEPTH), 10, {2048, 2048, 20, 2048, 0}, images),
      limit<size_t>(QUERY(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), 12, {65536, 2048}, images),
      limit<size_t>(QUERY(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE), 12, {2048, 256}, images),
      {"image_alignment", 20,
       in_section("4.2",
                  "the pitch and base address alignments of images are powers of two if 2D images can be "
                  "made from buffers, and otherwise 0"),
       check_image_alignment},
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_PIPE_ARGS), 20, {16}, pipes),
      limit<cl_uint>(QUERY(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS), 20, {1}, pipes),
      limit<cl_uint>(QUERY(CL_DEVICE_PIPE_MAX_PACKET_SIZE), 20, {1024}, pipes),
      limit<cl_uint>(QUERY(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE), 20, {16 * kKiB}, device_queues),
      limit<cl_uint>(QUERY(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE), 20, {256 * kKiB, 64 * kKiB}, device_queues),
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_ON_DEVICE_QUEUES), 20, {1}, device_queues),
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_ON_DEVICE_EVENTS), 20, {1024}, device_queues),
      limit<size_t>(QUERY(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE), 20, {64 * kKiB}, global_variables),
      limit<cl_uint>(QUERY(CL_DEVICE_MAX_NUM_SUB_GROUPS), 21, {1}, sub_groups),
  };
}

}  // namespace survey
