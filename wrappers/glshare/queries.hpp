// Answers to clGet*Info calls. Each function throws Refusal.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "refusal.hpp"

namespace ocltst::glshare {

// The last three arguments of every such call.
struct Answer {
  size_t capacity;
  void* value;
  size_t* size;

  void give_bytes(std::span<const std::byte> bytes) const;

  template <typename Element>
  void give(const std::vector<Element>& list) const {
    give_bytes(std::as_bytes(std::span(list)));
  }
};

// A query with all but those arguments bound.
using Query = std::function<cl_int(size_t capacity, void* value, size_t* size)>;

// These give the driver's list with cl_khr_gl_sharing and cl_khr_gl_event in it.
void answer_extensions(const Query& driver, const Answer& answer);
void answer_extensions_with_version(const Query& driver, const Answer& answer);

}  // namespace ocltst::glshare
