// The SVM and USM that is alive, as the rows of the calls that make and free it say.
#pragma once

#include <CL/cl_icd.h>

#include <mutex>
#include <vector>

#include <ocltst/api/call.hpp>

#include "range_map.hpp"

namespace ocltst::common {

struct Allocation {
  api::Word start = 0;
  uint64_t size = 0;
  bool is_host_visible = false;  // The host may use it with no map.
};

bool allocates(const api::Function& function);

// What a call that allocates has made. It may ask `driver` about the kinds of SVM.
Allocation allocation_made_by(const api::Call& call, const cl_icd_dispatch& driver);

// Whether the parameter names what this call frees. With a callback, it is that which frees them.
bool frees(const api::Call& call, size_t position);

// For any thread.
class Allocations {
 public:
  // Whether `follow` has anything to learn from the function.
  static bool are_changed_by(const api::Function& function);

  // In the place of call.proceed().
  void follow(api::Call& call, const cl_icd_dispatch& driver);

  // The one that the address lies in.
  std::optional<Allocation> find(api::Word address) const;
  std::vector<Allocation> all() const;

 private:
  mutable std::mutex mutex_;
  RangeMap<Allocation> ranges_;
};

}  // namespace ocltst::common
