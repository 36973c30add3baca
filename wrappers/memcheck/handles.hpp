// The live objects of one kind, by the program's own count of their references.
#pragma once

#include <memory>
#include <unordered_map>

#include <ocltst/api/call.hpp>

namespace ocltst::memcheck {

struct Counted {
  api::Word handle = 0;
  size_t references = 1;  // With those of the objects that keep it alive.
};

template <typename Object>
class Handles {
 public:
  using Pointer = std::shared_ptr<Object>;

  Pointer find(api::Word handle) const {
    const auto found = objects_.find(handle);
    return found == objects_.end() ? nullptr : found->second;
  }

  void add(const Pointer& object) { objects_[object->handle] = object; }

  // Says whether that was its last reference. Another thread may have been given its handle by now.
  bool release(const Pointer& object) {
    if (object->references == 0) return false;
    if (--object->references > 0) return false;
    if (find(object->handle) == object) objects_.erase(object->handle);
    return true;
  }

  const auto& all() const { return objects_; }

 private:
  std::unordered_map<api::Word, Pointer> objects_;
};

// Those of the parameter that plays the part.
inline std::span<const api::Word> words_of(const api::Call& call, api::Part part) {
  const auto position = call.function.position_of(part);
  return position ? call.words_in(*position) : std::span<const api::Word>();
}

}  // namespace ocltst::memcheck
