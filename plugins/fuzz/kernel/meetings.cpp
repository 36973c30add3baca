// The forms through which items meet: barriers, atomics, and work-group and sub-group functions.
#include <fmt/format.h>

#include <cmath>

#include "forms.hpp"
#include "machine.hpp"
#include "printer.hpp"

namespace ocltst::fuzz::kernel {
namespace {

constexpr SubGroupIdentity kIdentities[] = {
    {"sub_group", "sub_group_scan_inclusive_add",
     "sub_group_scan_inclusive_add({0}) - sub_group_scan_exclusive_add({0})"},
    {"sub_group", "sub_group_reduce_min", "max(sub_group_reduce_min({0}), {0})"},
    {"sub_group", "sub_group_scan_inclusive_max", "min(sub_group_scan_inclusive_max({0}), {0})"},
    {"sub_group", "sub_group_reduce_add", "{0} + sub_group_reduce_add(1U) - get_sub_group_size()"},
    {"sub_group", "sub_group_scan_exclusive_add",
     "{0} + sub_group_scan_exclusive_add(1U) - get_sub_group_local_id()"},
    {"sub_group", "sub_group_broadcast",
     "select({0}, sub_group_broadcast({0}, 0), get_sub_group_local_id() == 0)"},
    {"sub_group", "sub_group_any", "{0} * (sub_group_any({0} != 0) != 0)"},
    {"sub_group", "sub_group_all", "{0} * (sub_group_all({0} == 0) == 0)"},
    {"sub_group_shuffle", "sub_group_shuffle", "sub_group_shuffle({0}, get_sub_group_local_id())"},
    {"sub_group_shuffle", "sub_group_shuffle",
     "sub_group_shuffle(sub_group_shuffle({0}, get_sub_group_size() - 1 - get_sub_group_local_id()), "
     "get_sub_group_size() - 1 - get_sub_group_local_id())"},
};

void write_barrier(const Node& node, Printer& printer) {
  constexpr std::array kFlags{"CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                              "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"};
  printer.line(fmt::format("barrier({});", kFlags[node.id - 1]));
}

std::optional<Value> combined(std::string_view operation, const Value& one, const Value& other) {
  constexpr std::pair<std::string_view, std::string_view> kOperators[] = {
      {"add", "+"}, {"sub", "-"}, {"inc", "+"}, {"dec", "-"}, {"and", "&"}, {"or", "|"}, {"xor", "^"}};
  for (const auto& [name, sign] : kOperators) {
    if (name == operation) operation = sign;
  }
  return (*clc::find_built_in(operation, 2, one.type))(std::array{one, other}, kArithmetic);
}

void write_atomic(const Node& node, Printer& printer) {
  const std::string operand = node.kids.size() > 1 ? ", " + printer.text(node.kids[1]) : "";
  printer.line(fmt::format("atomic_{}(&{}{});", node.text, printer.text(node.kids[0]), operand));
}

void execute_atomic(Node& node, Machine& machine, Items& items) {
  const Type type = node.kids[0].type.plain;
  for (const Item item : items) {
    machine.spend(4);
    const Value operand =
        node.kids.size() > 1 ? machine.evaluate(node.kids[1], item) : Value::filled(type, 1);
    uint8_t* bytes = machine.atomically(machine.locate(node.kids[0], item), type.size());
    combined(node.text, Value::load(type, bytes), operand).value().store(bytes);
  }
}

void write_sub_group_atomic(const Node& node, Printer& printer) {
  printer.line(fmt::format("atomic_{0}(&{1}, sub_group_reduce_{0}({2}){3});", node.text,
                           printer.text(node.kids[0]), printer.text(node.kids[1]),
                           node.text == "add" ? " * (get_sub_group_local_id() == 0)" : ""));
}

void write_work_group(const Node& node, Printer& printer) {
  const Launch& launch = printer.program().launch;
  std::string arguments = printer.text(node.kids[1]);
  size_t rest = node.id;
  for (size_t i = 0; node.text == "broadcast" && i < launch.dimensions; rest /= launch.local[i++])
    arguments += fmt::format(", {}", rest % launch.local[i]);
  const bool is_vote = node.text == "all" || node.text == "any";
  printer.line(fmt::format("{} = work_group_{}({}){};", printer.text(node.kids[0]), node.text, arguments,
                           is_vote ? " != 0" : ""));
}

Value identity_of(std::string_view operation, Type type) {
  if (operation == "add") return Value{type};
  if (type.is_float())
    return Value::filled(type, nearest_bits(type, operation == "min" ? HUGE_VAL : -HUGE_VAL));
  return Value::filled(type, operation == "min" ? clc::most(type) : clc::least(type));
}

// Turns each item's operand into its result. False if that is not pinned down.
bool share(const Node& node, std::vector<Value>& values) {
  const std::string_view name = node.text;
  const auto is_true = [](const Value& value) { return value.bits[0] != 0; };
  if (name == "broadcast" || name == "all" || name == "any") {
    const bool vote =
        name == "all" ? std::ranges::all_of(values, is_true) : std::ranges::any_of(values, is_true);
    const Value result =
        name == "broadcast" ? values[node.id % values.size()] : Value::filled(clc::kInt, vote);
    std::ranges::fill(values, result);
    return true;
  }
  const std::string_view operation = name.substr(name.size() - 3);
  for (size_t i = 0; i < values.size(); ++i) {
    if (i == 0 && operation == "add") continue;
    const auto next = combined(operation, values[i == 0 ? 0 : i - 1], values[i]);
    if (!next) return false;
    values[i] = *next;
  }
  if (name.starts_with("reduce")) std::ranges::fill(values, Value(values.back()));
  if (name.starts_with("scan_exclusive")) {
    values.insert(values.begin(), identity_of(operation, values[0].type));
    values.pop_back();
  }
  return true;
}

void execute_work_group(Node& node, Machine& machine, Items& items) {
  std::vector<Value> values(items.size());
  machine.spend(4 * items.size());
  for (const Item item : items) values[item] = machine.evaluate(node.kids[1], item);
  if (std::vector<Value> results = values; share(node, results)) {
    values = std::move(results);
  } else {
    node.form = &kAssign;
    machine.note_mend();
  }
  for (const Item item : items) machine.assign(node.kids[0], values[item], item);
}

void write_sub_group(const Node& node, Printer& printer) {
  printer.line(
      fmt::format("{} = {};", printer.text(node.kids[0]),
                  fmt::format(fmt::runtime(kIdentities[node.id].pattern), printer.operand(node.kids[1]))));
}

}  // namespace

std::span<const SubGroupIdentity> sub_group_identities() { return kIdentities; }

const Form kBarrier{.feature = "barrier",
                    .needs_group = true,
                    .write = write_barrier,
                    .execute = [](Node& node, Machine& machine, Items&) { machine.fence(node.id); }};

const Form kAtomic{.feature = "atomic", .has_target = true, .write = write_atomic, .execute = execute_atomic};

const Form kWorkGroup{.feature = "work_group",
                      .has_target = true,
                      .needs_group = true,
                      .write = write_work_group,
                      .execute = execute_work_group};

const Form kSubGroup{
    .feature = "sub_group",
    .has_target = true,
    .needs_group = true,
    .write = write_sub_group,
    .execute = [](Node& node, Machine& machine, Items& items) { kAssign.execute(node, machine, items); }};

const Form kSubGroupAtomic{.feature = "sub_group",
                           .has_target = true,
                           .needs_group = true,
                           .write = write_sub_group_atomic,
                           .execute = execute_atomic};

const Form kSubGroupBarrier{
    .feature = "sub_group",
    .needs_group = true,
    .write = [](const Node&, Printer& printer) { printer.line("sub_group_barrier(CLK_LOCAL_MEM_FENCE);"); },
    .execute = [](Node&, Machine&, Items&) {}};

}  // namespace ocltst::fuzz::kernel
