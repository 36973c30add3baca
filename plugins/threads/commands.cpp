// Many threads enqueue at once.
#include <cstring>
#include <mutex>

#include "threads_test.hpp"

namespace ocltst::threads {
namespace {

class OwnObjects : public ThreadsTest {
  enum class Queues { kOne, kOneOutOfOrder, kOwn };
  enum class Work { kCopy, kMap, kImage, kKernel };
  Axis<Queues> queues{this,
                      "queues",
                      {{"one_queue", Queues::kOne},
                       {"one_out_of_order_queue", Queues::kOneOutOfOrder},
                       {"own_queues", Queues::kOwn}}};
  Axis<Work> work{
      this,
      "work",
      {{"copy", Work::kCopy}, {"map", Work::kMap}, {"image", Work::kImage}, {"kernel", Work::kKernel}}};

  const cl::ImageFormat format{CL_RGBA, CL_UNSIGNED_INT8};

  void run() override {
    if (*work == Work::kImage) require_image_format(format);
    const cl::Program built = *work == Work::kKernel ? program("threads.cl") : cl::Program();
    const cl::CommandQueue shared =
        make_queue(*queues == Queues::kOneOutOfOrder ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    auto all_cells = cells_for_each_thread();

    together([&](size_t thread) {
      const cl::CommandQueue through = *queues == Queues::kOwn ? queue_on(context(), device()) : shared;
      Cells& cells = all_cells[thread];
      for (cl_uint round = 0; round < *rounds; ++round) {
        const cl::Buffer to = poisoned_buffer(kCellBytes);
        const cl::Event done = bring(cells, round, to, through, built);
        cells = advanced(cells, round);
        if (round % 3 == 1) done.wait();
        if (round % 3 == 2) through.finish();
        expect_equal(cells_of(through, to, {done}), cells, fmt::format("thread {}, round {}", thread, round));
      }
    });
  }

  // Puts `cells`, advanced by `amount`, into `to`.
  cl::Event bring(const Cells& cells, cl_uint amount, const cl::Buffer& to, const cl::CommandQueue& through,
                  const cl::Program& built) {
    Cells wanted = advanced(cells, amount);
    cl::Event done;
    if (*work == Work::kCopy) {
      through.enqueueCopyBuffer(buffer_from(wanted), to, 0, 0, kCellBytes, nullptr, &done);
    } else if (*work == Work::kMap) {
      void* const mapped = through.enqueueMapBuffer(to, CL_TRUE, CL_MAP_WRITE, 0, kCellBytes);
      std::memcpy(mapped, wanted.data(), kCellBytes);
      through.enqueueUnmapMemObject(to, mapped, nullptr, &done);
    } else if (*work == Work::kImage) {
      const cl::Image2D image(context(), CL_MEM_COPY_HOST_PTR, format, kCellCount / 4, 4, 0, wanted.data());
      through.enqueueCopyImageToBuffer(image, to, {0, 0, 0}, {kCellCount / 4, 4, 1}, 0, nullptr, &done);
    } else {
      done = launch(kernel(built, "advance"), {.global = kCellCount, .queue = through}, to,
                    buffer_from(cells), amount);
    }
    return done;
  }
};
OCLTST_TEST(OwnObjects, .timeout = 30,
            .rule =
                "OpenCL API, section A.2: calls are thread-safe, so each thread that makes, uses and "
                "releases objects of its own gets what it would get alone.");

class OneBuffer : public ThreadsTest {
  enum class Kernels { kOwn, kOne, kOneUnderLock };
  Axis<Kernels> kernels{this,
                        "kernels",
                        {{"own_kernels", Kernels::kOwn},
                         {"one_kernel", Kernels::kOne},
                         {"one_kernel_under_lock", Kernels::kOneUnderLock}}};

  void run() override {
    const cl::Program built = program("threads.cl");
    const cl::Kernel shared = kernel(built, "advance");
    Cells expected = random_values<cl_uint>(kCellCount);
    const auto cells = buffer_from(expected);
    set_arguments(shared, cells, cells, 1U);
    std::mutex mutex;

    together([&](size_t thread) {
      for (cl_uint round = 0; round < *rounds; ++round) {
        if (*kernels == Kernels::kOwn) advance(built, queue(), cells, 1);
        if (*kernels == Kernels::kOne) launch(shared, kCellCount);
        if (round % 4 == 3) queue().flush();
        const std::lock_guard lock(mutex);
        const cl_uint amount = *kernels == Kernels::kOneUnderLock ? thread : 1;
        if (*kernels == Kernels::kOneUnderLock) launch(shared, kCellCount, cells, cells, amount);
        expected = advanced(expected, amount);
      }
    });

    expect_equal(read(cells), expected);
  }
};
OCLTST_TEST(OneBuffer, .timeout = 30,
            .rule =
                "OpenCL API, sections A.2 and 5.14: threads may enqueue on one in-order queue, which runs "
                "their commands one at a time and loses none. A launch takes the arguments that its kernel "
                "has at that moment.");

class OneSourceAndSubBuffers : public ThreadsTest {
  void run() override {
    const cl::Program built = program("threads.cl");
    const size_t pitch = std::max<size_t>(kCellBytes, device().getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8);
    const Cells cells = random_values<cl_uint>(kCellCount);
    const auto source = buffer_from(cells, CL_MEM_READ_ONLY);
    auto whole = poisoned_buffer(*thread_count * pitch);

    together([&](size_t thread) {
      const cl::CommandQueue through = queue_on(context(), device());
      const cl_buffer_region region{thread * pitch, kCellBytes};
      const cl::Buffer part = whole.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
      const cl::Kernel own = kernel(built, "advance");
      for (cl_uint left = *rounds; left-- > 0;)
        launch(own, {.global = kCellCount, .queue = through}, part, source,
               static_cast<cl_uint>(thread + left));
      through.finish();
    });

    for (size_t thread = 0; thread < *thread_count; ++thread) {
      expect_equal(read<cl_uint>(whole, thread * pitch / sizeof(cl_uint), kCellCount),
                   advanced(cells, thread), fmt::format("the part of thread {}", thread));
    }
  }
};
OCLTST_TEST(OneSourceAndSubBuffers, .timeout = 30,
            .rule =
                "OpenCL API, sections A.1 and 5.2.1: the queues of several threads may read one buffer at "
                "once, and write sub-buffers that do not overlap.");

}  // namespace
}  // namespace ocltst::threads
