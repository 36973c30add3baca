#include "pipeline.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <queue>
#include <thread>

#include <ocltst/sdk/kept.hpp>
#include <ocltst/sdk/wanted.hpp>

namespace accuracy {
namespace {

// Host memory that a GPU writes to directly.
class Pinned {
 public:
  Pinned(const cl::Context& context, const cl::Device& device, size_t bytes)
      : queue_(context, device),
        buffer_(context, CL_MEM_ALLOC_HOST_PTR, bytes),
        data_(queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes)) {}
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
  ~Pinned() {
    clEnqueueUnmapMemObject(queue_(), buffer_(), data_, 0, nullptr, nullptr);
    clFinish(queue_());
  }

  uint8_t* data() const { return static_cast<uint8_t*>(data_); }

 private:
  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  void* data_;
};

template <class Bits>
std::vector<Bits> column(const Inputs& inputs, size_t argument, size_t lanes) {
  constexpr clc::Type kType{clc::Type::kFloat, sizeof(Bits)};
  std::vector<Bits> values(lanes, ocltst::nearest_bits(kType, 1));
  for (size_t i = 0; i < inputs.count; ++i)
    values[i] = ocltst::nearest_bits(kType, inputs.listed[i][argument]);
  return values;
}

bool is_same(const Arguments& one, const Arguments& other) {
  return std::ranges::equal(one, other, [](double a, double b) {
    return std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b);
  });
}

}  // namespace

Pipeline::Pipeline(ocltst::Test& test, const Judge& judge, cl::Kernel apply, size_t width, Batches batches)
    : test_(test),
      judge_(judge),
      batches_(std::move(batches)),
      width_(width),
      lane_bytes_(type_of(judge.arithmetic().precision).size()),
      queue_(test.queue()),
      apply_(std::move(apply)),
      group_(std::bit_floor(std::min(kBlock, test.largest_group(apply_)))),
      batch_bytes_(padded(batches_.most_inputs) * lane_bytes_),
      results_(test.poisoned_buffer(batch_bytes_)) {
  for (size_t i = 0; i < judge.function().arity; ++i)
    arguments_.push_back(test.poisoned_buffer(batch_bytes_));
  set_buffers();
}

void Pipeline::set_buffers() {
  for (size_t i = 0; i < 3; ++i) apply_.setArg(i, arguments_[std::min(i, arguments_.size() - 1)]);
  apply_.setArg(3, results_);
}

Tally Pipeline::run(size_t threads) {
  threads = std::min(threads, batches_.count);
  uint8_t* memory = host_memory(threads * 2 * batch_bytes_);
  std::vector<Tally> tallies(threads, Tally(judge_));
  const auto share = [&](size_t thread) {
    test_.guard([&] { work(tallies[thread], memory + thread * 2 * batch_bytes_); });
    Judge::free_thread_caches();
  };
  {
    std::vector<std::jthread> others;
    for (size_t thread = 1; thread < threads; ++thread) others.emplace_back(share, thread);
    share(0);
  }
  for (size_t thread = 1; thread < threads; ++thread) tallies[0].add(tallies[thread]);
  return tallies[0];
}

// The other lanes of a vector may be what spoils it.
std::vector<Arguments> Pipeline::inputs_of_item_with(const Arguments& at) const {
  std::vector<Arguments> item(width_, at);
  for (size_t batch = 0; width_ > 1 && batch < batches_.count; ++batch) {
    const Inputs inputs = batches_.make(batch);
    if (inputs.spread) break;
    const auto found =
        std::ranges::find_if(inputs.listed, [&](const Arguments& one) { return is_same(one, at); });
    if (found == inputs.listed.end()) continue;
    const size_t first = (found - inputs.listed.begin()) / width_ * width_;
    std::copy_n(&inputs.listed[first], std::min(width_, inputs.listed.size() - first), item.begin());
    break;
  }
  return item;
}

void Pipeline::repeat_for_reproducer(const Finding& wrong) {
  const std::vector<Arguments> item = inputs_of_item_with(wrong.at);
  const clc::Type type = type_of(judge_.arithmetic().precision);
  // Another size of group would have some drivers compile again.
  const size_t lanes = group_ * width_;
  for (size_t i = 0; i < arguments_.size(); ++i) {
    ocltst::Bytes bytes(lanes * lane_bytes_);
    for (size_t lane = 0; lane < lanes; ++lane) {
      const uint64_t bits = ocltst::nearest_bits(type, item[lane % width_][i]);
      std::memcpy(&bytes[lane * lane_bytes_], &bits, lane_bytes_);
    }
    arguments_[i] = test_.buffer_from(bytes);
  }
  results_ = test_.poisoned_buffer(lanes * lane_bytes_);
  set_buffers();
  queue_.enqueueNDRangeKernel(apply_, cl::NullRange, group_, group_);
  const ocltst::Bytes results = test_.read(results_, 0, width_ * lane_bytes_);
  const size_t lane =
      std::ranges::find_if(item, [&](const Arguments& one) { return is_same(one, wrong.at); }) - item.begin();
  const auto exact = static_cast<double>(judge_.function().exact(wrong.at, judge_.arithmetic().precision));
  ocltst::tell_wanted_around(
      test_, type, &results[lane * lane_bytes_], ocltst::nearest_bits(type, exact),
      [&](uint64_t bits) { return judge_(wrong.at, ocltst::real_of(type, bits)).allowed; });
}

// A thread judges one half of its memory while the device fills the other.
void Pipeline::work(Tally& tally, uint8_t* memory) {
  std::queue<Pending> pending;
  size_t started = 0;
  const auto start = [&] {
    if (auto next = start_next(memory + started++ % 2 * batch_bytes_)) pending.push(std::move(*next));
  };
  for (start(); !pending.empty(); pending.pop()) {
    start();
    pending.front().read.wait();
    tally.add(pending.front().inputs, pending.front().results);
    if (tally.seen_enough() || test_.failed()) next_batch_ = batches_.count;
  }
}

std::optional<Pipeline::Pending> Pipeline::start_next(void* results) {
  const size_t batch = next_batch_++;
  if (batch >= batches_.count) return std::nullopt;
  Pending pending{batches_.make(batch), results};
  const size_t lanes = padded(pending.inputs.count);

  // Enough to show a read that never happened, at no cost to large batches.
  std::memset(results, ocltst::kPoison, kBlock);

  const std::lock_guard lock(device_mutex_);
  upload(pending.inputs, lanes);
  queue_.enqueueNDRangeKernel(apply_, cl::NullRange, lanes / width_, group_);
  queue_.enqueueReadBuffer(results_, CL_FALSE, 0, lanes * lane_bytes_, results, nullptr, &pending.read);
  queue_.flush();
  return pending;
}

void Pipeline::upload(const Inputs& inputs, size_t lanes) {
  if (const auto& spread = inputs.spread) {
    if (spread_() == nullptr) spread_ = test_.kernel("spread.cl", "spread");
    test_.set_arguments(spread_, arguments_[0], spread->first, spread->shift, spread->seed);
    queue_.enqueueNDRangeKernel(spread_, cl::NullRange, lanes, group_);
    return;
  }
  for (size_t i = 0; i < arguments_.size(); ++i) {
    if (lane_bytes_ == 2) test_.write(arguments_[i], column<uint16_t>(inputs, i, lanes));
    if (lane_bytes_ == 4) test_.write(arguments_[i], column<uint32_t>(inputs, i, lanes));
    if (lane_bytes_ == 8) test_.write(arguments_[i], column<uint64_t>(inputs, i, lanes));
  }
}

// To whole work-groups and whole blocks.
size_t Pipeline::padded(size_t inputs) const {
  const size_t unit = kBlock * width_;
  return std::max<size_t>(1, (inputs + unit - 1) / unit) * unit;
}

uint8_t* Pipeline::host_memory(size_t bytes) {
  constexpr size_t kWorthPinning = 2 << 20;
  if (bytes < kWorthPinning) return test_.hold(ocltst::poisoned(bytes)).data();
  // Pinning is slow, so the memory passes to later sub-tests. It holds its context, which keeps the key
  // unique.
  bytes = std::bit_ceil(bytes);
  const auto key = fmt::format("accuracy pinned {} {}", static_cast<void*>(test_.context()()), bytes);
  const auto make = [&] { return std::make_shared<Pinned>(test_.context(), test_.device(), bytes); };
  return test_.hold(ocltst::borrow_or_make<std::shared_ptr<Pinned>>(test_.host(), key, make))->data();
}

}  // namespace accuracy
