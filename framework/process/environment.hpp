// What a worker or a program must find in its environment to run as it was configured.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <ocltst/protocol/messages.hpp>

namespace ocltst::runner {

// Changes to the runner's own environment. An empty value removes the variable.
using Environment = std::map<std::string, std::string>;

Environment environment_for(const protocol::Configure& configuration);

// `first`, then what the runner's variable `name` holds, as a list with colons.
std::string before_inherited(const std::string& first, const char* name);

// Strings in the form that exec takes.
class StringArray {
 public:
  explicit StringArray(std::vector<std::string> strings);
  explicit StringArray(const Environment& changes);
  StringArray(const StringArray&) = delete;
  StringArray& operator=(const StringArray&) = delete;

  char* const* get() const { return pointers_.data(); }

 private:
  std::vector<std::string> strings_;
  std::vector<char*> pointers_;
};

}  // namespace ocltst::runner
