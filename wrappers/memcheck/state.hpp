// What the calls of all threads share.
#pragma once

#include <ocltst/common/sent_memory/sent_memory.hpp>

#include "conflicts.hpp"
#include "uses.hpp"

namespace ocltst::memcheck {

struct Options {
  explicit Options(api::Settings& settings);

  bool checks_order_of(const Origin& launch) const {
    return checks_order || reordered.contains(launch.number);
  }

  bool checks_order;
  std::set<uint64_t> reordered;  // The numbers of launches.
  bool checks_finite;
  bool is_strict;
  bool is_lenient;
  uint64_t guard;  // 0 to choose by the memory's size.
  std::optional<std::string> compare;
};

class LaunchCheck;

struct State {
  explicit State(api::Settings& settings);

  // These two take the lock themselves.
  std::shared_ptr<Workshop> workshop(cl_context context, cl_device_id device);
  void judge(const std::vector<Suspicion>& suspicions);

  // With the lock. What they give up is to be released without it.
  std::vector<std::shared_ptr<Workshop>> take_workshops(cl_context only = nullptr);
  void keep(SnapshotPtr snapshot);
  void forget_snapshots();

  const Options options;
  Findings findings;
  common::SentMemory sent;
  std::atomic<bool> has_found_not_finite = false;

  // Guards all below. It is never held during a call that may wait, or one of the program's.
  std::mutex mutex;
  Handles<Counted> contexts;
  Handles<Recording> recordings;
  Memories memories;
  Kernels kernels;
  Order order;
  Conflicts conflicts;
  std::vector<std::shared_ptr<LaunchCheck>> held_launches;
  bool has_failed_gate = false;

 private:
  std::optional<uint64_t> probe_again(const Touch& touch, const ByteSet& bytes, bool counts_reads);

  std::map<std::pair<cl_context, cl_device_id>, std::shared_ptr<Workshop>> workshops_;
  std::deque<SnapshotPtr> snapshots_;
  uint64_t snapshot_bytes_ = 0;
};

}  // namespace ocltst::memcheck
