#pragma once

#include <CL/cl.h>

#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include <ocltst/common/allocations.hpp>

#include "returned_data.hpp"

namespace ocltst::fault {

// Corrupts what calls return. The data of a command that does not block arrives later, and waiting for it
// could deadlock. But a program learns that it has arrived only from a call or a callback, so that is when
// the damage is done.
class Corruptor {
 public:
  using Report = std::function<void(const std::string& what)>;

  explicit Corruptor(Damage how) : how_(how) {}

  // Every call is made through one of these two. `report` is told of any damage when it is done.
  void corrupt(api::Call& call, uint64_t random, const Report& report);
  void pass(api::Call& call);

  // Leaves alone the data that has not arrived yet.
  void abandon();

 private:
  struct Awaited {
    cl_event event;
    std::vector<Region> regions;
    uint64_t random;
    Report report;
  };

  void corrupt_data(api::Call& call, uint64_t random, const Report& report);
  void await(Awaited data);
  void run_recorded(api::Call& call);
  void apply(const Awaited& data) const;
  void settle(cl_event completed = nullptr);
  void abandon_if(const std::function<bool(const Awaited&)>& is_gone);
  bool misalign(api::Call& call);
  void allocate_or_free(api::Call& call);
  bool is_out_of_reach(const Region& region) const;

  Damage how_;
  std::mutex mutex_;
  std::vector<Awaited> awaited_;
  std::multimap<api::Word, Awaited>
      recorded_;                    // By command buffer: what each run of it gives, with no event.
  std::set<api::Word> misaligned_;  // As the program has them.
  common::Allocations allocations_;
};

}  // namespace ocltst::fault
