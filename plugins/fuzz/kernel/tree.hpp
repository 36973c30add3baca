// A generated program. Each node has a form, which prints it as OpenCL C and evaluates it on the host.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <ocltst/clc/built_ins.hpp>
#include <ocltst/clc/conversions.hpp>

namespace ocltst::fuzz::kernel {

using clc::Type;
using clc::Value;

class Machine;
class Printer;
struct Node;

inline constexpr int kNone = -1;

// A scalar, a vector, a struct or a union, or an array of those.
struct DataType {
  bool is_plain() const { return record == kNone && count == 0; }
  DataType element() const { return {plain, record}; }
  bool operator==(const DataType&) const = default;

  Type plain = clc::kInt;
  int record = kNone;
  size_t count = 0;
};

// The linear id of a work-item in its group.
using Item = uint32_t;
using Items = std::vector<Item>;

struct Address {
  size_t variable;
  size_t offset;
};

// An expression, and how tightly it binds.
struct Text {
  enum Binding { kPostfix, kPrefix, kInfix };

  std::string text;
  Binding binding = kPostfix;
};

// An expression has print(), and evaluate() or locate(). A statement has write() and execute().
struct Form {
  std::string_view feature{};
  bool is_list = false;      // Its kids are any number of statements.
  bool is_loop = false;      // Its id is the counter that it declares.
  bool has_target = false;   // Its first kid is a place, which it does not just read.
  bool is_pointer = false;   // It gives the address that locate() finds, and has the type of what is there.
  bool needs_group = false;  // The whole group must arrive.
  Text (*print)(const Node&, Printer&) = nullptr;
  // Nothing if OpenCL C does not pin the result down for these operands. mend() then gives the node to use.
  std::optional<Value> (*evaluate)(Node&, Machine&, Item) = nullptr;
  Node (*mend)(const Node&) = nullptr;
  Address (*locate)(Node&, Machine&, Item) = nullptr;
  void (*write)(const Node&, Printer&) = nullptr;
  // Runs it for these items, and leaves those that go on to the next statement.
  void (*execute)(Node&, Machine&, Items&) = nullptr;
};

// forms.hpp says which members each form uses.
struct Node {
  bool is(const Form& other) const { return form == &other; }
  bool is_statement() const { return form->execute != nullptr; }

  const Form* form = nullptr;
  DataType type{};
  int id = 0;
  std::vector<Node> kids{};
  std::string text{};
  const clc::BuiltIn* function = nullptr;
  clc::Conversion conversion{};
  Value value{};  // Of a literal. For another expression, the first that it had.
  bool reached = false;
};

enum class Space { kPrivate, kLocal, kGlobal, kConstant, kGeneric };

struct Variable {
  enum Role {
    kObject,    // Declared by a statement, or a helper's parameter.
    kPointer,   // The same. Its type and space are those of what it points to.
    kCounter,   // Of a loop.
    kLabel,     // Only a target of jumps.
    kArgument,  // Of the kernel: a value, a buffer or local memory.
    kShared,    // Local memory that the kernel declares.
    kTable,     // At program scope.
  };

  bool is_scoped() const { return role <= kLabel; }
  bool is_output() const { return space == Space::kGlobal && role == kArgument && !read_only; }

  Role role = kObject;
  Space space = Space::kPrivate;
  DataType type{};
  bool per_item = false;  // An array with one element for each item that shares it, which that item owns.
  bool read_only = false;
  bool uniform = false;  // All items of a group have the same value.
  bool is_volatile = false;
  std::string_view atomic{};  // The one operation that updates it, so that their order cannot matter.
  std::vector<Value> data{};  // An argument's contents, repeated to fill it.
  Node initializer{};         // A table's.
};

// The members of a union are integers, and all have one size.
struct Record {
  bool is_union = false;
  std::vector<DataType> members;
};

struct Function {
  std::vector<int> parameters;
  int result = kNone;        // A label that returns jump to, with the result's type.
  bool gives_value = false;  // It then has no effects, so that the order of operands cannot matter.
  bool needs_group = false;
  Node body;
};

struct Launch {
  size_t group_size() const { return local[0] * local[1] * local[2]; }
  size_t group_count() const { return groups[0] * groups[1] * groups[2]; }
  size_t items() const { return group_size() * group_count(); }
  std::array<size_t, 3> global() const {
    return {local[0] * groups[0], local[1] * groups[1], local[2] * groups[2]};
  }
  bool has_offset() const { return offset != decltype(offset){}; }

  size_t dimensions = 1;
  std::array<size_t, 3> local{1, 1, 1};
  std::array<size_t, 3> groups{1, 1, 1};
  std::array<size_t, 3> offset{};
};

inline constexpr int kPlainVersion = 120;

struct Program {
  // With no padding, since no record passes between host and device.
  size_t size_of(const DataType& type) const;
  DataType type_of(int variable) const;
  // Those that the kernel needs, each after those that it calls.
  std::vector<int> used_functions() const;
  // In order. The first output is among them even if nothing names it, so that there is something to judge.
  std::vector<int> used_variables() const;
  // Each after those that it holds.
  std::vector<int> used_records() const;
  std::vector<int> arguments() const;
  std::string options() const;

  Launch launch;
  int version = kPlainVersion;
  bool optimize = true;
  bool states_group_size = false;
  std::vector<Record> records;
  std::vector<Variable> variables;
  std::vector<Function> functions;  // The first is the kernel.
};

// What a node is to its parent. Only a value can give way to any other of its type.
enum class Use { kStatement, kValue, kTarget, kOther };
Use use_of(const Node& parent, Use parents_use, size_t kid);

// Parents come first.
template <class Tree, class Visitor>
void walk(Tree& node, const Visitor& visit) {
  visit(node);
  for (auto& kid : node.kids) walk(kid, visit);
}

template <class Visitor>
void walk_used(const Program& program, const Visitor& visit) {
  for (const int function : program.used_functions()) walk(program.functions[function].body, visit);
}

template <class Predicate>
bool contains(const Node& node, const Predicate& holds) {
  return holds(node) || std::ranges::any_of(node.kids, [&](const Node& kid) { return contains(kid, holds); });
}

// The variable that a place is part of.
int root_of(const Node& place);

}  // namespace ocltst::fuzz::kernel
