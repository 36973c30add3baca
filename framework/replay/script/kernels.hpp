// What the sources in a script say about its kernels.
#pragma once

#include <ocltst/kernel_source/functions.hpp>

#include "script.hpp"

namespace ocltst::replay {

// The source that a call makes a program of. Nothing if it is no such call.
std::optional<std::string> source_given_to(const Script& script, const Step& step);

// The bytes of a text, or "" for any other operand and for null.
std::string text_of(const Script& script, const Operand* operand);

// Whether the step makes or builds a program that may have variables which last from one launch to the next.
// Only OpenCL C 1.x is sure to have none.
bool may_make_variables(const Script& script, const Step& step);

// Each question is about a launch, and must come just after `follow` was given it. A source is read only when
// a question needs it.
class Kernels {
 public:
  explicit Kernels(const Script& script) : script_(script) {}

  // For each step in turn. Says whether it is a launch.
  bool follow(const Step& step);

  const std::string& name() const { return launched_->name; }
  // The step that built its source, which tells kernels of one name apart; or `none`.
  Index build() const {
    return launched_->program->units.empty() ? none : launched_->program->units[0].build->origin;
  }
  // False if a part of its program is a binary or IL.
  bool has_source() const { return launched_->program->is_all_source; }
  kernel_source::Parameter parameter(size_t place);
  bool may_print();

 private:
  struct Unit {
    const Step* creation;
    const Step* build;
  };

  // As one build or link left it.
  struct Program {
    std::vector<Unit> units;
    bool is_all_source = false;
    bool is_too_complex = false;
    std::optional<bool> mentions_printf;
    std::optional<kernel_source::Functions> functions;
    std::map<std::string, bool> printing;  // By kernel.
  };

  struct Kernel {
    std::string name;
    std::shared_ptr<Program> program = std::make_shared<Program>();
  };

  Program link(const Operand& inputs) const;
  std::map<std::string, std::string> headers_of(const Step& build) const;
  bool mentions_printf(const Unit& unit) const;
  const kernel_source::Functions& functions();

  const Script& script_;
  std::map<Index, const Step*> creations_;  // Of programs from source.
  std::map<Index, std::shared_ptr<Program>> programs_;
  std::map<Index, Kernel> kernels_;
  const Kernel* launched_ = nullptr;
};

}  // namespace ocltst::replay
