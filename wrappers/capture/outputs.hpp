// capture:outputs. It finishes each command, and stores the memory that the command may have written. What a
// command finds is stored only where the earlier records of that object do not add up to it.
#pragma once

#include <map>
#include <mutex>

#include "addresses.hpp"
#include "reach.hpp"

namespace ocltst::capture {

// For any thread.
class Outputs {
  // Objects that share their bytes.
  struct Family {
    uint64_t writes = 0;
    std::multimap<api::Word, bool> maps;  // By pointer: whether the host may write.
    std::vector<Event> unfinished;        // Commands that could not be waited for.
    bool is_host_visible = false;
    bool has_contents = false;  // Which a replay gives it too.
  };

  struct Memory {
    Extent extent;
    std::shared_ptr<Family> family;
    std::optional<uint64_t> writes_when_stored;  // The family's.
    int references = 1;
    bool is_read_only = false;
  };

 public:
  struct Touch {
    std::shared_ptr<Memory> memory;
    bool writes = false;
    std::optional<ByteRange> part;  // Without one, it may be any of the memory.
  };
  using Visit = std::vector<Touch>;

  Outputs(const Addresses& addresses, const Gates& gates) : addresses_(addresses), gates_(gates) {}

  Visit before(CapturedCall& captured);
  void after(const CapturedCall& captured, const Visit& visit);

 private:
  std::shared_ptr<Memory> memory_at(api::Word object_or_address) const;
  Visit mapped_by(const api::Call& call) const;
  Visit touched_by(const api::Call& call) const;
  bool may_wait(const CapturedCall& captured) const;
  static bool is_at_rest(Family& family);
  void follow_objects(const api::Call& call);
  void add_object(const api::Call& call);
  static void follow_maps(const api::Call& call, Family& family);
  bool store(const CapturedCall& captured, Extent extent, Moment moment,
             std::optional<ByteRange> part = {}) const;

  const Addresses& addresses_;
  const Gates& gates_;
  Reach reach_;
  mutable std::mutex mutex_;
  std::map<api::Word, std::shared_ptr<Memory>> memories_;  // By handle, or by an allocation's start.
  std::map<api::Word, api::Word> default_queues_;          // By command buffer.
};

}  // namespace ocltst::capture
