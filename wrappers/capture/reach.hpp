// Which addresses a call lets the device use: through its own arguments, a kernel's, or recorded commands.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "captured_call.hpp"

namespace ocltst::capture {

struct ByteRange {
  uint64_t offset;
  uint64_t size;
};

struct Use {
  api::Word address = 0;
  std::optional<uint64_t> size;  // With none, it is all of the allocation that the address lies in.
  bool writes = true;
  api::Word named = address;      // Or the handle of a memory object that was lent that address.
  std::optional<ByteRange> part;  // Of a buffer, if the call names one.
};

struct Uses {
  std::vector<Use> listed;
  bool is_unlimited = false;  // It may use any allocation that it can learn the address of.
};

// For any thread.
class Reach {
 public:
  // After any call that has succeeded.
  void follow(const api::Call& call);
  // Before the call.
  Uses of(const api::Call& call) const;

 private:
  struct Kernel {
    std::map<api::Word, std::vector<api::Word>> arguments;  // By place: what may be addresses or objects.
    std::map<api::Word, std::vector<api::Word>> lists;      // By the name of the setting.
    std::set<api::Word> leaves;                             // The settings that let it follow any pointer.
  };

  void follow_kernel(const api::Call& call);
  void follow_memory(const api::Call& call);
  api::Word address_of(api::Word object_or_address) const;
  void add_launch(api::Word kernel, Uses& uses) const;

  mutable std::mutex mutex_;
  std::map<api::Word, Kernel> kernels_;
  std::map<api::Word, Uses> recorded_;    // By command buffer.
  std::map<api::Word, api::Word> hosts_;  // By memory object: the host's memory that it was lent.
};

}  // namespace ocltst::capture
