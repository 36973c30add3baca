#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "generator.hpp"

namespace ocltst::fuzz {

// The module defines it: the features of all its generators, which share `--param without`.
Features module_features();

// A test whose sub-tests are the seeds of a generator. `ocltst fuzz` drives it through its params alone.
class SeedTest : public Test {
 public:
  void run() override;
  void close() override;

 protected:
  // `extension` is that of a reproducer.
  SeedTest(const Generator& generator, uint32_t default_count, std::string extension);

 private:
  Features features_to_use();
  void attach_description(double seconds);
  void attach_reproducer();

  const Generator& generator_;
  std::string extension_;
  Param<uint64_t> first_{this, "first", 0, 0, INT64_MAX};
  Param<uint32_t> count_;
  Param<std::string> without_{this, "without", ""};
  Param<std::string> edits_{this, "edits", ""};
  // What is attached before the driver can crash: "description", "reproducer" or both.
  Param<std::string> attach_{this, "attach", ""};
  Axis<uint64_t> seed_{this, "seed", generate(*count_, [this](size_t index) { return *first_ + index; })};

  std::vector<size_t> edit_list_;
  Features attached_;
  std::unique_ptr<Case> case_;
};

}  // namespace ocltst::fuzz
