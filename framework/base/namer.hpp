#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace ocltst::base {

// Makes any texts into names that fit in an id and differ from each other, even in another letter case.
class Namer {
 public:
  std::string name(std::string_view text, std::string_view otherwise);

 private:
  std::map<std::string, size_t> uses_;
  std::set<std::string> taken_;
};

}  // namespace ocltst::base
