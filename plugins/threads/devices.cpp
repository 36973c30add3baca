// Two devices in one context.
#include <cstring>

#include <ocltst/clc/device_pairs.hpp>

#include "threads_test.hpp"

namespace ocltst::threads {
namespace {

class PairTest : public CellTest {
 protected:
  Axis<bool> are_roots{this, "devices", {{"root_devices", true}, {"sub_devices", false}}};

  std::vector<cl::Device> pair;
  cl::Context both;
  std::vector<cl::CommandQueue> queues;

  void open() override {
    require_version(1, 1);
    pair = *are_roots ? clc::two_root_devices(*this) : clc::two_sub_devices(*this);
    both = cl::Context(pair);
    queues = {queue_on(both, pair[0]), queue_on(both, pair[1])};
  }

  cl::Program built_for_both() {
    cl::Program built = program_in(both);
    built.build();
    return built;
  }

  void expect_pair(const std::vector<cl::Device>& listed, std::string_view what) {
    expect_equal(listed.size(), 2, fmt::format("the length of {}", what));
    expect(std::ranges::is_permutation(listed, pair, {}, &cl::Device::get, &cl::Device::get),
           fmt::format("{} has both devices", what));
  }
};

class TwoDevicesListed : public PairTest {
  Axis<bool> of_program{this, "object", {{"context", false}, {"program", true}}};

  void run() override {
    if (*of_program) {
      const cl::Program unbuilt = program_in(both);
      expect_equal(unbuilt.getInfo<CL_PROGRAM_NUM_DEVICES>(), 2, "CL_PROGRAM_NUM_DEVICES");
      expect_pair(unbuilt.getInfo<CL_PROGRAM_DEVICES>(), "CL_PROGRAM_DEVICES");
    } else {
      expect_equal(both.getInfo<CL_CONTEXT_NUM_DEVICES>(), 2, "CL_CONTEXT_NUM_DEVICES");
      expect_pair(both.getInfo<CL_CONTEXT_DEVICES>(), "CL_CONTEXT_DEVICES");
    }
  }
};
OCLTST_TEST(TwoDevicesListed,
            .rule =
                "OpenCL API, sections 4.4 and 5.8.9: a context, and a program made in it from source, list "
                "each device that the context was made with.",
            .severity = Severity::kMinor);

class TwoDevicesInTurn : public PairTest {
  void run() override {
    const cl::Program built = built_for_both();
    Cells expected = random_values<cl_uint>(kCellCount);
    const Cells patch = random_values<cl_uint>(5);
    const size_t patch_bytes = patch.size() * sizeof(cl_uint);
    const cl::Buffer cells = buffer_in(both, expected), patches = buffer_in(both, patch);

    std::vector<cl::Event> last;
    // Five kinds of turn and two devices, so each kind comes on each.
    for (cl_uint turn = 0; turn < 10; ++turn) {
      const cl::CommandQueue& through = queues[turn % 2];
      const size_t offset = turn * patch_bytes;
      cl::Event done;
      if (turn % 5 == 2) {
        through.enqueueCopyBuffer(patches, cells, 0, offset, patch_bytes, &last, &done);
        std::ranges::copy(patch, &expected[turn * patch.size()]);
      } else if (turn % 5 == 4) {
        void* const mapped =
            through.enqueueMapBuffer(cells, CL_TRUE, CL_MAP_WRITE, offset, patch_bytes, &last);
        std::memcpy(mapped, patch.data(), patch_bytes);
        through.enqueueUnmapMemObject(cells, mapped, nullptr, &done);
        std::ranges::copy(patch, &expected[turn * patch.size()]);
      } else {
        done = advance(built, through, cells, turn, last);
        expected = advanced(expected, turn);
      }
      through.flush();
      last = {done};
    }

    for (const cl::CommandQueue& through : queues) expect_equal(cells_of(through, cells, last), expected);
  }
};
OCLTST_TEST(TwoDevicesInTurn, .timeout = 30,
            .rule =
                "OpenCL API, section A.1: a buffer belongs to the context, so when events order two devices' "
                "commands on it, each sees what the other wrote.");

class TwoDevicesAtOnce : public PairTest {
  void run() override {
    const cl::Program built = built_for_both();
    size_t pitch = kCellBytes;
    for (const cl::Device& one : pair)
      pitch = std::max<size_t>(pitch, one.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8);
    Cells expected = random_values<cl_uint>(2 * pitch / sizeof(cl_uint));
    cl::Buffer whole = buffer_in(both, expected);

    together(2, [&](size_t half) {
      const cl_buffer_region region{half * pitch, kCellBytes};
      const cl::Buffer part = whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
      cl_uint* const first = &expected[region.origin / sizeof(cl_uint)];
      for (cl_uint round = 0; round < 20; ++round) {
        advance(built, queues[half], part, round + half);
        std::ranges::copy(advanced({first, first + kCellCount}, round + half), first);
      }
      queues[half].finish();
    });

    for (const cl::CommandQueue& through : queues) {
      Cells actual = poisoned<cl_uint>(expected.size());
      through.enqueueReadBuffer(whole, CL_TRUE, 0, 2 * pitch, actual.data());
      expect_equal(actual, expected);
    }
  }
};
OCLTST_TEST(TwoDevicesAtOnce, .timeout = 30,
            .rule =
                "OpenCL API, section 5.2.1: two devices may write sub-buffers that do not overlap at the "
                "same time, and both then see the whole parent.");

class TwoDevicesBuiltApart : public PairTest {
  void run() override {
    const cl::Program apart = program_in(both);
    apart.build({pair[1]}, "-D FACTOR=5");
    set_severity(Severity::kMinor);
    expect_constant("build_status", apart.getBuildInfo<CL_PROGRAM_BUILD_STATUS>(pair[0]), CL_BUILD_NONE,
                    "the status of the device that was left out");
    set_severity(Severity::kDefault);
    apart.build({pair[0]}, "-D FACTOR=7");

    expect_advance(apart, pair[0], 7);
    expect_advance(apart, pair[1], 5);
  }
};
OCLTST_TEST(TwoDevicesBuiltApart, .timeout = 30,
            .rule =
                "OpenCL API, section 5.8.4: a program has a status, options and an executable for each "
                "device, and a build touches only the devices of its list.");

class TwoDevicesFromBinaries : public PairTest {
  void run() override {
    const cl::Program source = built_for_both();
    const cl::Program loaded(both, source.getInfo<CL_PROGRAM_DEVICES>(),
                             source.getInfo<CL_PROGRAM_BINARIES>());
    loaded.build();
    for (const cl::Device& one : pair) expect_advance(loaded, one);
  }
};
OCLTST_TEST(TwoDevicesFromBinaries, .timeout = 30,
            .rule =
                "OpenCL API, section 5.8.9: CL_PROGRAM_BINARIES has a binary for each of CL_PROGRAM_DEVICES, "
                "in that order, from which the program can be made again.");

}  // namespace
}  // namespace ocltst::threads
