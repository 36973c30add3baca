#pragma once

#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace ocltst::worker {

// What a module passes from one sub-test to the next, such as its context and built programs.
class KeptObjects {
 public:
  using Release = void (*)(void*);

  // From any thread.
  void* borrow(const char* key);
  bool keep(const char* key, void* object, Release release);

  // Only between sub-tests. The newest goes first, since it may depend on older ones.
  void release_all_but_context();
  void release_them_if_many();
  // What is under OCLTST_KEY_CONTEXT serves every module.
  void release_context();

 private:
  using Object = std::pair<void*, Release>;

  std::mutex mutex_;
  std::unordered_map<std::string, void*> by_key_;
  std::vector<Object> in_order_;
  Object context_{};
};

}  // namespace ocltst::worker
