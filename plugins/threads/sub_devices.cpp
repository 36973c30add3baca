// "Partitioning a Device".
#include <bit>
#include <set>

#include <ocltst/clc/device_pairs.hpp>

#include "threads_test.hpp"

namespace ocltst::threads {
namespace {

using Scheme = std::vector<cl_device_partition_property>;

class PartitionTest : public CellTest {
 protected:
  void open() override { require_version(1, 2); }

  static cl_uint units_of(const cl::Device& one) { return one.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(); }

  static Scheme by_counts(const std::vector<cl_uint>& counts) {
    Scheme scheme{CL_DEVICE_PARTITION_BY_COUNTS};
    for (const cl_uint count : counts) scheme.push_back(count);
    scheme.push_back(CL_DEVICE_PARTITION_BY_COUNTS_LIST_END);
    return scheme;
  }

  // Checks what every partition must give. `scheme` has no closing 0.
  std::vector<cl::Device> partition(const cl::Device& parent, Scheme scheme) {
    scheme.push_back(0);
    cl_uint count = 0;
    const cl_int code = clCreateSubDevices(parent(), scheme.data(), 0, nullptr, &count);
    require(code != CL_DEVICE_PARTITION_FAILED, "the device cannot be partitioned further in this way");
    check(code, "clCreateSubDevices");
    expect(count > 0, "clCreateSubDevices counts a sub-device");
    const auto parts = clc::sub_devices(*this, parent, scheme, count);

    std::set<cl_device_id> handles{parent()};
    cl_uint units = 0;
    for (const cl::Device& part : parts) {
      expect(handles.insert(part()).second, "each sub-device is a new one");
      cl_device_id named = nullptr;
      part.getInfo(CL_DEVICE_PARENT_DEVICE, &named);
      expect_equal(named, parent(), "CL_DEVICE_PARENT_DEVICE");
      units += units_of(part);
    }
    expect(units <= units_of(parent), "the sub-devices have no more compute units than their parent");
    expect_usable(parts.front());
    expect_usable(parts.back());
    return parts;
  }

  void expect_made_by(const cl::Device& part, const Scheme& scheme) {
    Scheme answer = part.getInfo<CL_DEVICE_PARTITION_TYPE>();
    // Whether the list comes with its closing 0 is not said.
    if (answer.size() == scheme.size() + 1 && answer.back() == 0) answer.pop_back();
    expect_equal(answer, scheme, "CL_DEVICE_PARTITION_TYPE");
  }

  void expect_counts(const cl::Device& parent, const Scheme& scheme, const std::vector<cl_uint>& counts) {
    const auto parts = partition(parent, scheme);
    std::vector<cl_uint> units(parts.size());
    std::ranges::transform(parts, units.begin(), units_of);
    std::ranges::sort(units);
    expect_equal(units, counts, "the sub-devices' CL_DEVICE_MAX_COMPUTE_UNITS, in rising order");
    for (const cl::Device& part : parts) expect_made_by(part, scheme);
  }

 private:
  void expect_usable(const cl::Device& part) {
    const cl::Context owner(part);
    const cl::CommandQueue through = queue_on(owner, part);
    expect_equal(through.getInfo<CL_QUEUE_DEVICE>()(), part(), "CL_QUEUE_DEVICE");
    const Cells cells = random_values<cl_uint>(kCellCount);
    expect_equal(cells_of(through, buffer_in(owner, cells)), cells, "a read on a sub-device");
  }
};

class PartitionEqually : public PartitionTest {
  Axis<bool> over_half{this, "size", {{"smallest", false}, {"over_half", true}}};

  void run() override {
    require(clc::can_partition(device(), CL_DEVICE_PARTITION_EQUALLY),
            "the device cannot be partitioned equally");
    const cl_uint units = units_of(device()), most = device().getInfo<CL_DEVICE_PARTITION_MAX_SUB_DEVICES>();
    const cl_uint each = *over_half ? units / 2 + 1 : (units + most - 1) / most;
    expect_counts(device(), {CL_DEVICE_PARTITION_EQUALLY, each}, std::vector(units / each, each));
  }
};
OCLTST_TEST(PartitionEqually,
            .rule =
                "OpenCL API, section 4.3: CL_DEVICE_PARTITION_EQUALLY gives as many usable sub-devices of "
                "that size as fit. Each tells its parent, its compute units and its partition type.");

class PartitionByCounts : public PartitionTest {
  enum class Counts { kOne, kAllUnits, kNested };
  Axis<Counts> which{
      this,
      "counts",
      {{"one_unit", Counts::kOne}, {"all_units", Counts::kAllUnits}, {"nested", Counts::kNested}}};

  void run() override {
    clc::require_partition_by_counts(*this);
    cl::Device parent = device();
    if (*which == Counts::kNested) {
      parent = partition(parent, by_counts({std::max(units_of(parent) / 2, 2U)})).front();
      require(clc::can_partition(parent, CL_DEVICE_PARTITION_BY_COUNTS),
              "a sub-device cannot be partitioned by counts");
    }
    std::vector<cl_uint> counts{1};
    if (*which != Counts::kOne) counts.push_back(units_of(parent) - 1);
    expect_counts(parent, by_counts(counts), counts);
  }
};
OCLTST_TEST(PartitionByCounts,
            .rule =
                "OpenCL API, section 4.3: CL_DEVICE_PARTITION_BY_COUNTS gives a usable sub-device for each "
                "count. Each tells its parent, its compute units and its partition type.");

class PartitionByAffinity : public PartitionTest {
  Axis<cl_device_partition_property> domain{this,
                                            "domain",
                                            {{"numa", CL_DEVICE_AFFINITY_DOMAIN_NUMA},
                                             {"l4", CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE},
                                             {"l3", CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE},
                                             {"l2", CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE},
                                             {"l1", CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE},
                                             {"next", CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE}}};

  void run() override {
    require(clc::can_partition(device(), CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN) &&
                (device().getInfo<CL_DEVICE_PARTITION_AFFINITY_DOMAIN>() & *domain) != 0,
            "the device cannot be partitioned by this affinity domain");
    Scheme scheme{CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, *domain};
    const auto parts = partition(device(), scheme);
    if (*domain == CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE) {
      const Scheme answer = parts.front().getInfo<CL_DEVICE_PARTITION_TYPE>();
      scheme[1] = answer.size() > 1 ? answer[1] : 0;
      expect(std::has_single_bit<size_t>(scheme[1]) && scheme[1] < *domain,
             "CL_DEVICE_PARTITION_TYPE names one domain");
    }
    for (const cl::Device& part : parts) expect_made_by(part, scheme);
  }
};
OCLTST_TEST(PartitionByAffinity,
            .rule =
                "OpenCL API, section 4.3: CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN gives usable sub-devices "
                "whose partition type names the domain that was taken.");

class ReleasedSubDevice : public PartitionTest {
  void run() override {
    clc::require_partition_by_counts(*this);
    const cl_device_partition_property scheme[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                   CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    cl_device_id handle = nullptr;
    OCLTST_CHECK(clCreateSubDevices(device()(), scheme, 1, &handle, nullptr));
    std::shared_ptr<_cl_device_id> part(handle, clReleaseDevice);
    const cl::Context owner(cl::Device(handle, true));
    const cl::CommandQueue through = queue_on(owner, cl::Device(handle, true));

    part.reset();

    const Cells cells = random_values<cl_uint>(kCellCount);
    expect_equal(cells_of(through, buffer_in(owner, cells)), cells);
  }
};
OCLTST_TEST(ReleasedSubDevice, .rule =
                                   "OpenCL API, section 4.3: a released sub-device lasts until the objects "
                                   "that are attached to it, such as its queues, are released.");

class ProgramOfParent : public PartitionTest {
  Axis<bool> as_binary{this, "way", {{"built", false}, {"binary", true}}};

  void run() override {
    const cl::Device part = clc::two_sub_devices(*this).back();
    const cl::Context owner(*as_binary ? std::vector{part} : std::vector{device(), part});
    cl::Program built;
    if (*as_binary) {
      built = cl::Program(owner, {part}, program("threads.cl").getInfo<CL_PROGRAM_BINARIES>());
      built.build({part});
    } else {
      built = program_in(owner);
      build(built);
    }
    expect_advance(built, part);
  }
};
OCLTST_TEST(ProgramOfParent, .rule =
                                 "OpenCL API, section 5.8.9: a program or a binary that was built for a "
                                 "device can be used on its sub-devices.");

}  // namespace
}  // namespace ocltst::threads
