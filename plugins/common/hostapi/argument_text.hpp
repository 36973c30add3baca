// Spells the arguments of a call, by the function's row in the API table. The text has no addresses, so it is
// the same in every run.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::hostapi {

// What a test knows of its objects: "a buffer of another context".
using HandleNames = std::map<uint64_t, std::string>;

// A parameter, or one member of a struct that a parameter points to.
struct ArgumentText {
  std::string name;
  std::string value;
  std::vector<uint64_t> words;  // Tell apart the objects whose text is the same.
  std::string length{};         // Of a list: the name of the parameter that counts it.
  bool is_output = false;
};

// `words` are the arguments, each widened to 64 bits. A list must be as long as its count says, or NULL.
std::vector<ArgumentText> spell_arguments(std::string_view function, std::span<const uint64_t> words,
                                          const HandleNames& names);

}  // namespace ocltst::hostapi
