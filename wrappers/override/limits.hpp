// A device's numbers, lowered.
#pragma once

#include <atomic>
#include <list>
#include <span>

#include <ocltst/api/wrapper.hpp>

namespace ocltst::override {

class Limits {
 public:
  explicit Limits(api::Settings& settings);

  bool empty() const { return limits_.empty(); }
  // Throws if a limit is above that of every device.
  void check(std::span<const cl_device_id> devices) const;
  // Whether the call asks for one of them. It is then answered.
  bool answer(api::Call& call);

 private:
  struct Limit {
    std::string_view name;
    int64_t key;
    std::string typed;
    bool is_flags;
    bool is_array;
    std::vector<uint64_t> values;  // The last also holds for any further elements.
    std::atomic<bool> has_warned = false;

    // The numbers in an answer. None if it is no number.
    std::vector<uint64_t> numbers_in(std::string_view answer) const;
    uint64_t value_for(size_t index) const { return values[std::min(index, values.size() - 1)]; }
    uint64_t lowered(size_t index, uint64_t number) const;
    bool raises(const std::vector<uint64_t>& numbers) const;
  };

  void add(std::string_view name, int64_t key, const std::string& typed);

  std::list<Limit> limits_;
};

}  // namespace ocltst::override
