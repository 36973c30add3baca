// Writes a program as OpenCL C, with only the declarations that it needs.
#pragma once

#include <map>
#include <set>
#include <span>

#include "forms.hpp"

namespace ocltst::fuzz::kernel {

inline constexpr const char* kKernelName = "k";

std::string source_of(const Program& program);

// The shortest decimal number that is just this lane, if it has few digits.
std::optional<std::string> short_decimal(Type type, uint64_t bits);

class Printer {
 public:
  explicit Printer(const Program& program) : program_(program) {}
  std::string source();

  const Program& program() const { return program_; }

  std::string text(const Node& expression) { return expression.form->print(expression, *this).text; }
  // In parentheses, if it binds more loosely than that.
  std::string operand(const Node& expression, Text::Binding loosest = Text::kPrefix);
  std::string list(std::span<const Node> expressions);
  std::string name(int variable);
  std::string function_name(int function) { return numbered("f", function); }
  std::string type_name(const DataType& type);
  std::string declaration(int variable);

  void line(const std::string& text);
  void write(const Node& statement) { statement.form->write(statement, *this); }
  void indented(const Node& statement);
  // A head such as "if (x)", and its block. One simple statement needs no braces.
  void headed(const std::string& head, const Node& block);

 private:
  std::string numbered(const std::string& prefix, int id);
  void write_pragmas(const std::vector<int>& variables);
  void write_records();
  void write_helper(int function);
  void write_kernel(const std::vector<int>& variables);
  void write_positions();

  const Program& program_;
  std::map<std::string, std::vector<int>> numbers_;
  std::string source_;
  size_t depth_ = 0;
};

}  // namespace ocltst::fuzz::kernel
