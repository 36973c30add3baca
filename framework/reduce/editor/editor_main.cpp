// The process in which ocltst has clang read and edit a kernel's source.
#include <cstdio>

#include <ocltst/base/files.hpp>

#include "answer.hpp"

int main(int count, char** arguments) try {
  using namespace ocltst;
  if (count != 2) throw std::runtime_error("This is a part of 'ocltst reduce'.");
  base::write_file(arguments[1],
                   encoded(reduce::answer_to(reduce::decoded_request(base::read_file(arguments[1])))));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
