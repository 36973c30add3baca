// libFuzzer's entry points. PARSER names the parser, whose samples start the corpus in the folder `corpus`.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "parsers.hpp"

namespace {

const ocltst::parsers::Parser* fuzzed = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* name = std::getenv("PARSER");
  for (const auto& parser : ocltst::parsers::all()) {
    if (name == nullptr) std::cout << parser.name << "\n";
    if (name != nullptr && parser.name == name) fuzzed = &parser;
  }
  if (fuzzed == nullptr) std::exit(name == nullptr ? 0 : 2);
  std::filesystem::create_directory("corpus");
  for (size_t number = 0; const std::string& sample : fuzzed->samples)
    std::ofstream("corpus/sample" + std::to_string(number++), std::ios::binary) << sample;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  fuzzed->feed({reinterpret_cast<const char*>(data), size});
  return 0;
} catch (const std::runtime_error&) {
  return 0;
}
