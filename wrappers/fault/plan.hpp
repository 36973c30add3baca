// The wrapper's settings: which calls it picks, and what it does to them.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <ocltst/api/call.hpp>
#include <ocltst/api/settings.hpp>

namespace ocltst::fault {

enum class Action { error, crash, hang, delay, drop, corrupt, succeed, mute, early, none };
inline constexpr std::array action_names = {"error",   "crash",   "hang", "delay", "drop",
                                            "corrupt", "succeed", "mute", "early", "none"};

bool applies_to(Action action, const api::Function& function);

// How returned data is corrupted.
enum class Damage { bit, invert, zero, size };

class Plan {
 public:
  // Throws a message for the user.
  explicit Plan(api::Settings& settings);

  bool matches(const api::Call& call) const;
  // Whether the matching call of this number, counted from 1, is hit. `stream` tells sub-tests apart.
  bool picks(uint64_t number, uint64_t stream) const;
  // Bits that follow from the seed and the arguments alone.
  uint64_t random(uint64_t number, uint64_t stream) const;
  int32_t error_for(const api::Function& function) const;

  std::string calls;  // As typed.
  Action action = Action::error;
  Damage damage = Damage::bit;
  std::chrono::milliseconds delay{100};
  bool takes_census = false;
  bool must_fire = false;  // A share of the calls may well be none of them.

 private:
  void read_action(api::Settings& settings);
  void read_numbers(api::Settings& settings);
  void read_error(const std::string& typed);
  void read_query(const std::string& typed, std::vector<const api::Function*>& named);
  void read_argument(const std::string& typed, std::vector<const api::Function*>& named);
  bool fits(const api::Function& function) const;
  std::string why_none_fits(const std::vector<const api::Function*>& named) const;

  std::string action_name_;
  std::vector<bool> matching_;  // By function id.
  std::optional<api::Word> query_;
  std::string parameter_;  // If not empty, its argument must be `argument_`.
  api::Word argument_ = 0;
  std::optional<int32_t> error_;
  bool error_is_forced_ = false;
  uint64_t first_ = 1;
  uint64_t last_ = std::numeric_limits<uint64_t>::max();
  double rate_ = 1;
  uint64_t seed_ = 1;
};

}  // namespace ocltst::fault
