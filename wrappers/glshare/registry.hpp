#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace ocltst::glshare {

// What glshare knows about some of the driver's handles. It counts the program's references, so that an
// entry goes in the program's last release: before the driver can reuse the handle, and not at some later
// time on one of the driver's threads.
template <typename Value>
class Registry {
 public:
  void add(const void* handle, Value value) {
    auto entry = Entry{std::make_shared<Value>(std::move(value)), 1};
    const std::lock_guard lock(mutex_);
    std::swap(entries_[handle], entry);
  }

  // Null for a handle that is not ours.
  std::shared_ptr<const Value> find(const void* handle) const {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(handle);
    return found == entries_.end() ? nullptr : found->second.value;
  }

  void retain(const void* handle) {
    const std::lock_guard lock(mutex_);
    if (const auto found = entries_.find(handle); found != entries_.end()) ++found->second.references;
  }

  void release(const void* handle) {
    std::shared_ptr<const Value> last;  // Destroyed outside the lock, since that may wait for the GL thread.
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(handle);
    if (found == entries_.end() || --found->second.references > 0) return;
    last = std::move(found->second.value);
    entries_.erase(found);
  }

  template <typename Predicate>
  std::vector<std::shared_ptr<const Value>> find_all(Predicate is_wanted) const {
    std::vector<std::shared_ptr<const Value>> found;
    const std::lock_guard lock(mutex_);
    for (const auto& [handle, entry] : entries_) {
      if (is_wanted(*entry.value)) found.push_back(entry.value);
    }
    return found;
  }

 private:
  struct Entry {
    std::shared_ptr<const Value> value;
    size_t references = 0;
  };

  mutable std::mutex mutex_;
  std::unordered_map<const void*, Entry> entries_;
};

}  // namespace ocltst::glshare
