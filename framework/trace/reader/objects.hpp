// Gives handles their stable names, by following the calls that make and release them.
#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "events.hpp"

namespace ocltst::trace {

class Objects {
 public:
  // `type` is a handle's, or mapped, or svm; `group` is the kind of a vendor's handle.
  // One that no call was seen to make, such as a device, is named when first seen.
  Object find_or_add(api::Type type, std::string_view group, api::Word address);
  // Also one that was released, while its address has not been used again.
  Object find(api::Type type, api::Word address) const;
  bool is_alive(api::Type type, api::Word address) const;
  Object create(api::Type type, std::string_view group, api::Word address);
  // For a callback that is given an object before the call that makes it has returned.
  void expect(api::Type type, api::Word address);

  void count_reference(api::Type type, api::Word address, int change);
  Object label_kernel(api::Word address, std::string_view name);

 private:
  struct Entry {
    Object object;
    int64_t references = 1;
    bool is_expected = false;
  };

  Object next_of(std::string_view kind);

  // By type and address. They hold as many as the program ever had at once, or little more.
  std::array<std::unordered_map<api::Word, Entry>, static_cast<size_t>(api::Type::none)> entries_;
  std::map<std::string, uint64_t, std::less<>> counts_;
  std::set<std::string, std::less<>> labels_;
};

}  // namespace ocltst::trace
