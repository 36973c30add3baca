// Objects that pass from one sub-test to the next, because they are slow to make.
#pragma once

#include <memory>
#include <string>

#include <ocltst/abi/module.h>

namespace ocltst {

// A copy of the object that the host keeps under `key`. If there is none, makes it and offers it.
template <class T, class Make>
T borrow_or_make(const ocltst_host& host, const std::string& key, Make make) {
  if (const void* kept = host.borrow(&host, key.c_str())) return *static_cast<const T*>(kept);
  T made = make();
  auto* offered = new T(made);
  if (!host.keep(&host, key.c_str(), offered, [](void* kept) { delete static_cast<T*>(kept); }))
    delete offered;
  return made;
}

}  // namespace ocltst
