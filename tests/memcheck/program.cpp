// Runs the scenarios that its arguments name. A number sets the size of the buffers for those that follow.
#include <cstdio>
#include <span>
#include <stdexcept>

#include "session.hpp"

int main(int argument_count, char** arguments) try {
  size_t count = 1000;
  for (const char* name : std::span(arguments + 1, argument_count - 1)) {
    if (std::isdigit(name[0]) != 0) {
      count = std::stoul(name);
    } else {
      const std::string shown = run_scenario(name, count);
      std::printf("%s:%s\n", name, shown.c_str());
      std::fflush(stdout);
    }
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 3;
}
