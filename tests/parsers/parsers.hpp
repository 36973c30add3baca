// Every parser that the project wrote, behind one face, for the property tests and the fuzzer.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ocltst::parsers {

struct Parser {
  std::string name;
  std::vector<std::string> samples;  // It takes each of them.
  // Reads any bytes and uses what it read. Refuses with a std::runtime_error, and throws anything else, such
  // as std::logic_error, only for a bug.
  void (*feed)(std::string_view bytes);
};

const std::vector<Parser>& all();

}  // namespace ocltst::parsers
