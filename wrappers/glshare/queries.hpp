// Answers to clGet*Info calls. Each function throws Refusal.
#pragma once

#include <functional>
#include <span>
#include <string>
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

template <typename Element>
std::vector<Element> ask(const Query& driver) {
  size_t size = 0;
  refuse_on_error(driver(0, nullptr, &size));
  std::vector<Element> list(size / sizeof(Element));
  if (!list.empty()) refuse_on_error(driver(size, list.data(), nullptr));
  return list;
}

std::string ask_text(const Query& driver);

// These give the driver's list, with glshare's extensions for GL in the place of its own.
void answer_extensions(const Query& driver, bool with_depth, const Answer& answer);
void answer_extensions_with_version(const Query& driver, bool with_depth, const Answer& answer);

}  // namespace ocltst::glshare
