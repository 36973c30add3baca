// What the declarations of a program say about its kernels.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "tokens.hpp"

namespace ocltst::kernel_source {

// What memory is made of. Vectors and structs count as their members, if those are all alike.
enum class Element : uint8_t { unknown, integer, half, single, double_precision };

struct Parameter {
  Element element = Element::unknown;
  bool is_read_only = false;
  std::string name;
  std::string type;  // Of a number in it, such as "float" or "ushort"; empty if that is not known.
  bool is_pointer = false;
  bool is_volatile = false;

  bool operator==(const Parameter&) const = default;
};

class Functions {
 public:
  // Adds those of a preprocessed source.
  void add(const Tokens& tokens);

  // An unknown one, if the source does not tell.
  Parameter parameter(const std::string& function, size_t place) const;
  // Too few, if a macro that only the driver can settle stands for several.
  size_t parameter_count(const std::string& function) const;
  // Whether the function, or one that it calls, may use the name.
  bool may_reach(const std::string& function, const std::string& name) const;
  // All such names.
  std::set<std::string> reached_from(const std::string& function) const;
  // Whether some call of `callee` there is more than a statement of its own.
  bool may_use_result(const std::string& function, const std::string& callee) const;
  // Whether a variable at program scope, or a static one, may keep a value between launches. Nothing if the
  // source does not tell.
  std::optional<bool> has_variables() const;

 private:
  struct Function {
    std::vector<Parameter> parameters;
    std::set<std::string> names;
    std::set<std::string> results_used;
  };

  std::map<std::string, Function> functions_;
  std::set<std::string> all_names_;
  bool is_understood_ = true;
  bool has_variables_ = false;
  bool may_have_variables_ = false;
};

}  // namespace ocltst::kernel_source
