// A wrapper's settings: "key=value,key,...". Keys are read in any letter case.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::api {

// Every member throws std::runtime_error, for the user, on a value that it cannot take.
class Settings {
 public:
  explicit Settings(std::string_view typed);

  std::optional<std::string> text(const std::string& key);
  std::optional<uint64_t> count(const std::string& key);
  std::optional<double> real(const std::string& key);
  // The one of `choices` that was typed, in any letter case.
  std::optional<std::string> choice(const std::string& key, const std::vector<std::string>& choices);
  // True for a bare key, and for 1, true, yes or on.
  bool flag(const std::string& key);

  // Refuses any key that nothing above has asked for.
  void reject_unknown() const;

 private:
  struct Entry {
    std::string key;
    std::string value;
  };
  std::map<std::string, Entry> given_;
  std::vector<std::string> known_;
};

}  // namespace ocltst::api
