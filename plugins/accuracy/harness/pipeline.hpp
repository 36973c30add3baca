// Runs one function on batches of inputs, and judges each batch while the device works on later ones.
#pragma once

#include <atomic>
#include <mutex>

#include <ocltst/accuracy/reference/tally.hpp>
#include <ocltst/sdk/test.hpp>

namespace accuracy {

struct Batches {
  size_t count;
  size_t most_inputs;                  // In one batch.
  std::function<Inputs(size_t)> make;  // Called on any thread.
};

class Pipeline {
 public:
  // `apply` is from apply.cl, with its last argument set. A work-item takes `width` inputs.
  Pipeline(ocltst::Test& test, const Judge& judge, cl::Kernel apply, size_t width, Batches batches);

  Tally run(size_t threads);
  // Gets a wrong result once more, from one work-item's inputs, and says what would have been right there.
  void repeat_for_reproducer(const Finding& wrong);

 private:
  struct Pending {
    Inputs inputs;
    const void* results;
    cl::Event read;
  };

  std::vector<Arguments> inputs_of_item_with(const Arguments& at) const;
  void set_buffers();
  void work(Tally& tally, uint8_t* memory);
  std::optional<Pending> start_next(void* results);
  void upload(const Inputs& inputs, size_t lanes);
  size_t padded(size_t inputs) const;
  uint8_t* host_memory(size_t bytes);

  ocltst::Test& test_;
  const Judge& judge_;
  Batches batches_;
  size_t width_;
  size_t lane_bytes_;
  std::atomic<size_t> next_batch_ = 0;

  // The queue is in order, so one set of buffers serves every batch.
  std::mutex device_mutex_;
  cl::CommandQueue queue_;
  cl::Kernel apply_;
  cl::Kernel spread_;
  size_t group_;
  size_t batch_bytes_;
  std::vector<cl::Buffer> arguments_;
  cl::Buffer results_;
};

}  // namespace accuracy
