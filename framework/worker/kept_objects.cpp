#include "kept_objects.hpp"

#include <string_view>
#include <utility>

#include <ocltst/abi/keys.h>

namespace ocltst::worker {

void* KeptObjects::borrow(const char* key) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : found->second;
}

bool KeptObjects::keep(const char* key, void* object, Release release) {
  const std::scoped_lock lock(mutex_);
  if (!by_key_.emplace(key, object).second) return false;
  (std::string_view(key) == OCLTST_KEY_CONTEXT ? context_ : in_order_.emplace_back()) = {object, release};
  return true;
}

void KeptObjects::release_all_but_context() {
  std::erase_if(by_key_, [](const auto& kept) { return kept.first != OCLTST_KEY_CONTEXT; });
  for (; !in_order_.empty(); in_order_.pop_back()) {
    const auto [object, release] = in_order_.back();
    if (release != nullptr) release(object);
  }
}

void KeptObjects::release_them_if_many() {
  // Bounds the driver's memory in a module that builds a new program for each sub-test.
  constexpr size_t many = 256;
  if (in_order_.size() > many) release_all_but_context();
}

void KeptObjects::release_context() {
  by_key_.erase(OCLTST_KEY_CONTEXT);
  const auto [object, release] = std::exchange(context_, {});
  if (release != nullptr) release(object);
}

}  // namespace ocltst::worker
