// Creates each object of a sequence just before its first use, and gives its variable.
#pragma once

#include <map>
#include <string>

#include "script.hpp"

namespace ocltst::fuzz::calls {

class Objects {
 public:
  Objects(const Sequence& sequence, Script& script) : sequence_(sequence), script_(script) {}

  std::string queue(size_t index);
  std::string kernel(const std::string& name);
  std::string memory(size_t index);
  // The array that was given for an object that has host data.
  const std::string& host_data(size_t index) const { return host_data_.at(index); }
  // A new array of the host's.
  std::string host_array(const Bytes& bytes, bool aligned = false);

 private:
  void create(size_t index);
  Argument memory_flags(size_t index) const;
  Arguments access_flags(size_t root) const;

  const Sequence& sequence_;
  Script& script_;
  std::map<size_t, std::string> queues_;
  std::map<std::string, std::string> kernels_;
  std::map<size_t, std::string> memory_;
  std::map<size_t, std::string> host_data_;
};

}  // namespace ocltst::fuzz::calls
