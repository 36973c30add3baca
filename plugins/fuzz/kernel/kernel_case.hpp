// A settled program as a case of the fuzzer.
#pragma once

#include <ocltst/generator/generator.hpp>

#include "edits.hpp"
#include "machine.hpp"

namespace ocltst::fuzz::kernel {

class KernelCase : public Case {
 public:
  // Throws as settle() does.
  KernelCase(Program program, Features allowed, size_t budget);

  const Program& program() const { return program_; }
  const Evaluation& expected() const { return expected_; }

  Features features() const override;
  Features operations() const override;
  size_t candidate_count() const override { return edits().size(); }
  std::unique_ptr<Case> candidate(size_t index) const override;
  void run(Test& test) const override;
  Reproducer reproducer() const override;

 private:
  const std::vector<Edit>& edits() const;

  Program program_;
  Features allowed_;
  size_t budget_;
  Evaluation expected_;
  mutable std::vector<Edit> edits_;
};

}  // namespace ocltst::fuzz::kernel
