#include "printer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace ocltst::fuzz::kernel {
namespace {

constexpr size_t kColumns = 120;

const char* qualifier_of(Space space) {
  constexpr std::array kQualifiers{"private ", "local ", "global ", "constant ", ""};
  return kQualifiers[size_t(space)];
}

const char* prefix_of(const Variable& variable) {
  constexpr std::array kByRole{"v", "p", "i", "done", "n", "shared", "table"};
  if (variable.role != Variable::kArgument || variable.space == Space::kPrivate)
    return kByRole[variable.role];
  if (variable.space == Space::kLocal) return "shared";
  return variable.read_only ? "in" : "out";
}

// "get_local_id(0) + 4 * get_local_id(1)"
std::string linear(std::string_view function, const std::array<size_t, 3>& sizes, size_t stride) {
  std::vector<std::string> terms;
  for (size_t i = 0; i < sizes.size(); stride *= sizes[i++]) {
    if (sizes[i] == 1) continue;
    terms.push_back(fmt::format("{}{}({})", stride == 1 ? "" : fmt::format("{} * ", stride), function, i));
  }
  return terms.empty() ? fmt::format("{}(0)", function) : fmt::format("{}", fmt::join(terms, " + "));
}

bool is_one_line(const Node& statement) {
  return is_store(statement) || is_jump(statement) || statement.is(kRun) || statement.form->needs_group;
}

}  // namespace

std::string source_of(const Program& program) { return Printer(program).source(); }

std::optional<std::string> short_decimal(Type type, uint64_t bits) {
  const double real = real_of(type, bits);
  if (!(std::abs(real) < 1e6) || real * 64 != std::trunc(real * 64)) return std::nullopt;
  return real == std::trunc(real) ? fmt::format("{:.1f}", real) : fmt::format("{}", real);
}

std::string Printer::source() {
  const std::vector<int> variables = program_.used_variables();
  write_pragmas(variables);
  write_records();
  for (const int id : variables) {
    const Variable& table = program_.variables[id];
    if (table.role != Variable::kTable) continue;
    const std::string declared = declaration(id);
    line(fmt::format("{} = {};", declared, text(table.initializer)));
  }
  for (const int function : program_.used_functions()) {
    if (function != 0) write_helper(function);
  }
  write_kernel(variables);
  return source_;
}

std::string Printer::operand(const Node& expression, Text::Binding loosest) {
  const Text printed = expression.form->print(expression, *this);
  return printed.binding > loosest ? "(" + printed.text + ")" : printed.text;
}

std::string Printer::list(std::span<const Node> expressions) {
  std::string joined;
  for (const Node& expression : expressions) joined += (joined.empty() ? "" : ", ") + text(expression);
  return joined;
}

// Numbers follow the order of ids, not that of the calls here, which C++ may leave open.
std::string Printer::numbered(const std::string& prefix, int id) {
  if (numbers_.empty()) {
    for (const int each : program_.used_variables())
      numbers_[prefix_of(program_.variables[each])].push_back(each);
    numbers_["f"] = program_.used_functions();
    numbers_["done"].clear();
    walk_used(program_, [&](const Node& node) {
      if (node.is(kLabelled)) numbers_["done"].push_back(node.id);
    });
  }
  const std::vector<int>& ids = numbers_[prefix];
  return ids.size() == 1 ? prefix : fmt::format("{}{}", prefix, std::ranges::find(ids, id) - ids.begin());
}

std::string Printer::name(int variable) {
  return numbered(prefix_of(program_.variables[variable]), variable);
}

std::string Printer::type_name(const DataType& type) {
  return type.record == kNone ? type.plain.name() : fmt::format("T{}", type.record);
}

std::string Printer::declaration(int variable) {
  const Variable& declared = program_.variables[variable];
  const DataType type = program_.type_of(variable);
  const bool is_private = declared.space == Space::kPrivate;
  if (declared.role == Variable::kPointer || (declared.role == Variable::kArgument && !is_private)) {
    const bool is_const = declared.read_only && declared.space != Space::kConstant;
    return fmt::format("{}{}{}* {}", qualifier_of(declared.space), is_const ? "const " : "", type_name(type),
                       name(variable));
  }
  return fmt::format("{}{}{} {}{}", is_private ? "" : qualifier_of(declared.space),
                     declared.is_volatile ? "volatile " : "", type_name(type), name(variable),
                     type.count > 0 ? fmt::format("[{}]", type.count) : "");
}

void Printer::line(const std::string& text) {
  std::string_view rest = text;
  for (size_t indent = 2 * depth_;; indent = 2 * depth_ + 4) {
    const size_t end = indent + rest.size() > kColumns ? rest.rfind(' ', kColumns - indent) : rest.npos;
    source_.append(indent, ' ').append(rest.substr(0, end)).push_back('\n');
    if (end == rest.npos) return;
    rest.remove_prefix(end + 1);
  }
}

void Printer::indented(const Node& statement) {
  ++depth_;
  write(statement);
  --depth_;
}

void Printer::headed(const std::string& head, const Node& block) {
  if (block.kids.empty()) return line(head + " {}");
  if (block.kids.size() == 1 && is_one_line(block.kids[0])) {
    const size_t start = source_.size();
    write(block.kids[0]);
    const std::string body = source_.substr(start + 2 * depth_, source_.size() - start - 2 * depth_ - 1);
    source_.resize(start);
    if (2 * depth_ + head.size() + body.size() < kColumns && body.find('\n') == body.npos)
      return line(head + " " + body);
  }
  line(head + " {");
  indented(block);
  line("}");
}

void Printer::write_pragmas(const std::vector<int>& variables) {
  std::set<std::string_view> extensions;
  bool may_contract = false;
  for (const int id : variables) extensions.insert(clc::extension_for(program_.variables[id].type.plain));
  for (const int record : program_.used_records()) {
    for (const DataType& member : program_.records[record].members)
      extensions.insert(clc::extension_for(member.plain));
  }
  walk_used(program_, [&](const Node& node) {
    extensions.insert(clc::extension_for(node.type.plain));
    if (program_.version < 300 && node.form->feature == "sub_group") extensions.insert("cl_khr_subgroups");
    may_contract |= node.is(kApply) && node.function->name == "*" && node.type.plain.is_float();
  });
  extensions.erase("");
  for (const std::string_view extension : extensions)
    line(fmt::format("#pragma OPENCL EXTENSION {} : enable", extension));
  if (may_contract) line("#pragma OPENCL FP_CONTRACT OFF");
}

void Printer::write_records() {
  for (const int id : program_.used_records()) {
    const Record& record = program_.records[id];
    std::string members;
    for (size_t i = 0; i < record.members.size(); ++i) {
      const DataType& member = record.members[i];
      members += fmt::format("{} m{}{}; ", type_name(member), i,
                             member.count ? fmt::format("[{}]", member.count) : "");
    }
    line(fmt::format("typedef {} {{ {}}} T{};", record.is_union ? "union" : "struct", members, id));
  }
}

void Printer::write_helper(int function) {
  const Function& helper = program_.functions[function];
  std::vector<std::string> parameters;
  parameters.reserve(helper.parameters.size());
  for (const int id : helper.parameters) parameters.push_back(declaration(id));
  if (parameters.empty()) parameters.emplace_back("void");
  line(fmt::format("{} {}({}) {{", helper.gives_value ? type_name(program_.type_of(helper.result)) : "void",
                   function_name(function), fmt::join(parameters, ", ")));
  indented(helper.body);
  line("}");
}

void Printer::write_kernel(const std::vector<int>& variables) {
  std::vector<std::string> parameters;
  for (const int id : program_.arguments()) parameters.push_back(declaration(id));
  if (program_.states_group_size)
    line(fmt::format("__attribute__((reqd_work_group_size({})))", fmt::join(program_.launch.local, ", ")));
  line(fmt::format("kernel void {}({}) {{", kKernelName, fmt::join(parameters, ", ")));
  ++depth_;
  for (const int id : variables) {
    if (program_.variables[id].role == Variable::kShared) line(declaration(id) + ";");
  }
  write_positions();
  write(program_.functions[0].body);
  --depth_;
  line("}");
}

void Printer::write_positions() {
  const Launch& launch = program_.launch;
  const auto uses = [&](Position which) {
    return contains(program_.functions[0].body,
                    [&](const Node& node) { return node.is(kPosition) && node.id == which; });
  };
  const bool needs_id = uses(kInLaunch) && launch.group_count() > 1;
  const bool is_global_id = launch.dimensions == 1 && !launch.has_offset();
  if (uses(kInGroup) || (uses(kInLaunch) && !(needs_id && is_global_id)))
    line(fmt::format("int me = {};", linear("get_local_id", launch.local, 1)));
  if (!needs_id) return;
  line(is_global_id
           ? "int id = get_global_id(0);"
           : fmt::format("int id = me + {};", linear("get_group_id", launch.groups, launch.group_size())));
}

}  // namespace ocltst::fuzz::kernel
