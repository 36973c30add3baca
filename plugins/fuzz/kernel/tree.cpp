#include "tree.hpp"

#include <fmt/core.h>

#include <set>

#include "forms.hpp"

namespace ocltst::fuzz::kernel {
namespace {

void add_with_callees(const Program& program, int function, std::vector<int>& order) {
  if (std::ranges::count(order, function) > 0) return;
  walk(program.functions[function].body, [&](const Node& node) {
    if (is_call(node)) add_with_callees(program, node.id, order);
  });
  order.push_back(function);
}

}  // namespace

size_t Program::size_of(const DataType& type) const {
  if (type.count > 0) return type.count * size_of(type.element());
  if (type.record == kNone) return type.plain.size();
  const Record& record = records[type.record];
  if (record.is_union) return size_of(record.members[0]);
  size_t size = 0;
  for (const DataType& member : record.members) size += size_of(member);
  return size;
}

DataType Program::type_of(int variable) const {
  const Variable& declared = variables[variable];
  DataType type = declared.type;
  if (declared.per_item) type.count = declared.space == Space::kLocal ? launch.group_size() : launch.items();
  return type;
}

std::vector<int> Program::used_functions() const {
  std::vector<int> order;
  add_with_callees(*this, 0, order);
  return order;
}

std::vector<int> Program::used_variables() const {
  std::set<int> used;
  for (const int function : used_functions()) {
    used.insert(functions[function].parameters.begin(), functions[function].parameters.end());
    used.insert(functions[function].result);
    walk(functions[function].body, [&](const Node& node) {
      if (node.is(kName) || node.is(kDeclare) || node.form->is_loop) used.insert(node.id);
    });
  }
  if (std::ranges::none_of(used, [&](int id) { return variables[id].is_output(); }))
    used.insert(int(std::ranges::find_if(variables, &Variable::is_output) - variables.begin()));
  return {used.begin(), used.end()};
}

std::vector<int> Program::used_records() const {
  std::set<int> used;
  for (const int id : used_variables()) used.insert(variables[id].type.record);
  for (int id = int(records.size()) - 1; id >= 0; --id) {
    if (!used.contains(id)) continue;
    for (const DataType& member : records[id].members) used.insert(member.record);
  }
  used.erase(kNone);
  return {used.begin(), used.end()};
}

std::vector<int> Program::arguments() const {
  std::vector<int> ids = used_variables();
  std::erase_if(ids, [&](int id) { return variables[id].role != Variable::kArgument; });
  std::ranges::stable_partition(ids, [&](int id) { return variables[id].is_output(); });
  return ids;
}

std::string Program::options() const {
  return fmt::format("-cl-std=CL{}.{}{}", version / 100, version / 10 % 10,
                     optimize ? "" : " -cl-opt-disable");
}

Use use_of(const Node& parent, Use parents_use, size_t kid) {
  const Node& node = parent.kids[kid];
  if (node.is_statement()) return Use::kStatement;
  if (kid == 0 && (parent.form->has_target || (parent.is(kSwizzle) && parents_use == Use::kTarget)))
    return Use::kTarget;
  return node.type.is_plain() && !node.form->is_pointer ? Use::kValue : Use::kOther;
}

int root_of(const Node& place) { return place.is(kName) ? place.id : root_of(place.kids[0]); }

}  // namespace ocltst::fuzz::kernel
