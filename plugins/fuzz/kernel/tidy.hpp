// Takes out of a program what an edit has left hanging.
#pragma once

#include "tree.hpp"

namespace ocltst::fuzz::kernel {

// Puts constants for variables that are not declared, and drops statements that cannot stand without them or
// that jump to nowhere.
void repair(Program& program);

// Drops the statements, variables and parameters that cannot reach an output. Gives whether there were any.
bool sweep(Program& program);

// Every edit must lower it, so that reducing ends.
size_t weight_of(const Program& program);
size_t weight_of(const Node& node);

template <class Predicate>
bool drop_statements(Program& program, const Predicate& unwanted) {
  size_t dropped = 0;
  for (const int function : program.used_functions()) {
    walk(program.functions[function].body, [&](Node& node) {
      if (node.form->is_list) dropped += std::erase_if(node.kids, unwanted);
    });
  }
  return dropped > 0;
}

}  // namespace ocltst::fuzz::kernel
