// How a program came from source, so that it can be made again.
#pragma once

#include <CL/cl_icd.h>

#include <memory>
#include <string>
#include <vector>

namespace ocltst::override {

struct Text {
  std::string given;   // By the program.
  std::string passed;  // To the driver.
};

struct Recipe {
  enum class Step { none, build, compile, link };

  struct Input {
    std::shared_ptr<const Recipe> recipe;  // Null unless it came from source.
    std::string name;                      // Of a header.
  };

  std::shared_ptr<const Text> source;  // Null for a link.
  std::string stem;                    // Of its files.
  Step step = Step::none;
  Text options;
  std::vector<cl_device_id> devices;
  std::vector<Input> inputs;

  bool is_altered() const;
  bool is_all_source() const;
};

// Where to make a program, and from which side of each Text.
struct Making {
  const cl_icd_dispatch& driver;
  std::string Text::* side;
  cl_context context;
  std::vector<cl_device_id> devices;
};

// Null if a step fails.
cl_program make_program(const Recipe& recipe, const Making& making);

}  // namespace ocltst::override
