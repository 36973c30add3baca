// What a C file declares for itself, since the headers that it is built with may lack an extension, or have
// another version of it than the driver.
#pragma once

#include <set>

#include <ocltst/replay/script/script.hpp>

namespace ocltst::replay {

class CExtensions {
 public:
  using Spell = std::function<std::string(const Operand&)>;
  // Gives a call with its arguments, after the name of its function.
  using SpellArguments = std::function<std::string(const Step&)>;

  // For a provisional function, the expression picks the call that the device's version takes.
  std::string call(const Step& step, const SpellArguments& arguments);

  static bool is_own_struct(const Operand& operand);
  std::string structs(const Operand& operand, const Spell& spell);

  // They go after the variables, and before `code`, which is all that follows them.
  std::string definitions(std::string_view code) const;

 private:
  std::string name_of(const api::Function& row);

  std::map<std::string, const api::Function*> functions_;
  std::map<std::string, const api::Function*> structs_;
  bool picks_versions_ = false;
};

}  // namespace ocltst::replay
