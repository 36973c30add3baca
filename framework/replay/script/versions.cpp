#include "versions.hpp"

#include <ocltst/trace/format/trace_format.hpp>

#include "recordings.hpp"

namespace ocltst::replay {
namespace {

// Where structs are linked, each starts with its kind: 0 for the list, and this for a change in it.
constexpr api::Word kind_of_linked_change = 1;

bool leads_to_changes(const api::Parameter& parameter) {
  const api::Function* row = trace::is_struct(parameter) ? api::row_of(parameter) : nullptr;
  return row && !row->does(Effect::sets_argument) && !row->does(Effect::sets_kernel_info);
}

// The versions of a row give a parameter the same name.
std::vector<Operand> operands_for(const api::Function& row, const Step& given) {
  std::vector<Operand> operands;
  for (const api::Parameter& parameter : row.parameters) {
    if (const auto position = given.function->position_of(parameter.name)) {
      operands.push_back(given.operands[*position]);
    } else if (parameter.width() == sizeof(void*)) {
      operands.push_back(number_operand(0, "NULL"));
    } else {
      operands.push_back(
          number_operand(row.struct_size != 0 && row.does(Effect::updates) ? kind_of_linked_change : 0));
    }
  }
  return operands;
}

Operand holding(const api::Parameter& parameter, const Step& call, const std::vector<Step>& changes);

void put_changes(const api::Function& row, const Step& call, const std::vector<Step>& changes,
                 std::vector<Operand>& operands) {
  const auto holder = std::ranges::find_if(row.parameters, leads_to_changes);
  if (holder == row.parameters.end()) return;
  // An array beside them gives the kind of each, and there is only the kind 0.
  for (size_t position = 0; holder->length && position < operands.size(); ++position) {
    if (row.parameters[position].length == holder->length && !changes.empty())
      operands[position] =
          array_operand("cl_uint[]", std::vector(changes.size(), Operand{.width = sizeof(cl_uint)}));
  }
  if (holder->length) operands[*holder->length] = number_operand(changes.size());
  operands[holder - row.parameters.begin()] = holding(*holder, call, changes);
}

Operand holding(const api::Parameter& parameter, const Step& call, const std::vector<Step>& changes) {
  const api::Function& row = *api::row_of(parameter);
  if (!row.does(Effect::updates)) {
    std::vector<Operand> members = operands_for(row, call);
    put_changes(row, call, changes, members);
    return structs_operand(parameter, {std::move(members)});
  }
  std::vector<std::vector<Operand>> structs;
  structs.reserve(changes.size());
  for (const Step& change : changes) structs.push_back(operands_for(row, change));
  return structs_operand(parameter, std::move(structs));
}

}  // namespace

std::optional<Step> as_version(const Step& call, const api::Function& row) {
  if (&row == call.function) return call;
  if (call.items_of(Part::properties).size() > 1 && !row.position_of(Part::properties)) return std::nullopt;
  Step other = call;
  other.function = &row;
  other.operands = operands_for(row, call);
  if (call.does(Effect::updates)) put_changes(row, call, structs_in(call, Effect::updates), other.operands);
  return other;
}

}  // namespace ocltst::replay
