#include "script.hpp"

#include <mutex>
#include <set>

namespace ocltst::replay {
namespace {

void visit_variables(const Operand& operand, const std::function<void(Index)>& visit) {
  if (operand.kind == Operand::Kind::variable || operand.kind == Operand::Kind::output) visit(operand.index);
  for (const Operand& item : operand.items) visit_variables(item, visit);
}

const Operand* first_input(const Step& step, api::Type type, bool has_length) {
  for (size_t position = 0; position < step.operands.size(); ++position) {
    const api::Parameter& parameter = step.function->parameters[position];
    if (parameter.type == type && !parameter.out && parameter.length.has_value() == has_length)
      return &step.operands[position];
  }
  return nullptr;
}

}  // namespace

bool Step::counts_reference(api::Lifetime change) const {
  if (operands.empty()) return false;
  const api::Parameter& first = function->parameters[0];
  return first.lifetime == change && first.is_handle() && !first.is_array();
}

bool Step::blocks() const {
  return does(Effect::finishes) || does(Effect::waits) || does(Effect::drains) ||
         number_of(Part::blocking) != 0;
}

const Operand* Step::operand(Part part) const {
  const auto position = function->position_of(part);
  return position && *position < operands.size() ? &operands[*position] : nullptr;
}

const Operand* Step::operand(api::Type type) const { return first_input(*this, type, false); }
const Operand* Step::list(api::Type type) const { return first_input(*this, type, true); }

const std::vector<Operand>& Step::items_of(Part part) const {
  static const std::vector<Operand> no_items;
  return operand(part) ? operand(part)->items : no_items;
}

Index Step::queue() const {
  const Operand* given = operand(Part::queue);
  if (!given || (given->index == none && given->items.empty())) return default_queue;
  return given->items.empty() ? given->index : given->items[0].index;
}

void Step::for_each_variable(const std::function<void(Index)>& visit) const {
  for (const Operand& one : operands) visit_variables(one, visit);
  visit_variables(pointer, visit);
  for (const Index variable : {result, row_pitch, slice_pitch}) {
    if (variable != none) visit(variable);
  }
}

std::string Script::bytes_of(Index index) const {
  std::string bytes;
  read_rows(index, {size_of(index)}, [&](uint64_t, uint64_t, std::string_view run) { bytes += run; });
  return bytes;
}

void Script::read_rows(Index index, const api::HostRows& rows, const TakeRun& take) const {
  uint64_t row = 0;
  uint64_t piece_start = 0;
  const auto take_piece = [&](std::string_view piece) {
    const uint64_t piece_end = piece_start + piece.size();
    for (; row < rows.height * rows.depth; ++row) {
      const uint64_t start = row / rows.height * rows.slice_pitch + row % rows.height * rows.row_pitch;
      const uint64_t from = std::max(start, piece_start);
      const uint64_t to = std::min(start + rows.width, piece_end);
      if (from < to) take(row, from - start, piece.substr(from - piece_start, to - from));
      if (start + rows.width > piece_end) break;
    }
    piece_start = piece_end;
  };
  if (!data[index].blob) return take_piece(data[index].bytes);
  try {
    file->read(*data[index].blob, take_piece);
  } catch (const trace::Damage& damage) {
    refuse(file->problem().value_or(damage.what()));
  }
}

Index Script::add_variable(Variable variable) {
  variables.push_back(std::move(variable));
  return variables.size() - 1;
}

Index Script::add_data(std::string bytes) {
  data.push_back({.bytes = std::move(bytes)});
  return data.size() - 1;
}

Index Script::add_step(Step step) {
  step.origin = steps.size();
  if (step.kind == Step::Kind::call) step.operands.resize(step.function->parameters.size());
  return steps.emplace_back(std::move(step)).origin;
}

void Script::refuse(std::string_view why) const {
  if (file) file->refuse(why);
  throw std::runtime_error(std::string(name.empty() ? "the script" : name).append(" ").append(why));
}

const char* interned(const std::string& text) {
  static auto* const texts = new std::set<std::string>;
  static std::mutex turn;
  const std::lock_guard lock(turn);
  return texts->insert(text).first->c_str();
}

Operand number_operand(api::Word number, const char* spelling) {
  return {.number = number, .spelling = spelling};
}

Operand variable_operand(Index variable, uint64_t offset) {
  return {.kind = Operand::Kind::variable, .index = variable, .number = offset};
}

Operand array_operand(const char* c_type, std::vector<Operand> items) {
  return {.kind = Operand::Kind::items, .spelling = c_type, .items = std::move(items)};
}

Operand struct_operand(const api::Function& row, std::vector<Operand> members) {
  const size_t count = row.parameters.size();
  for (size_t at = 0; at < members.size(); ++at) {
    const api::Parameter& field = row.parameters[at % count];
    members[at].width = field.width();
    // A pair reads well without names.
    members[at].member = count > 2 ? field.name.c_str() : nullptr;
  }
  return {
      .kind = Operand::Kind::items, .spelling = row.name.c_str(), .items = std::move(members), .row = &row};
}

Operand structs_operand(const api::Parameter& parameter, std::vector<std::vector<Operand>> structs) {
  if (structs.empty()) return number_operand(0, "NULL");
  const api::Function& row = *api::row_of(parameter);
  // Headers may lack it or have another version, so a C file has its own.
  const auto operand_of = [&](std::vector<Operand> members) {
    Operand made = struct_operand(row, std::move(members));
    made.spelling = interned("struct " + parameter.group);
    return made;
  };
  std::vector<Operand> items;
  for (std::vector<Operand>& members : structs) {
    if (parameter.type == api::Type::structure_pointer) {
      items.push_back(operand_of(std::move(members)));
    } else {
      std::ranges::move(members, std::back_inserter(items));
    }
  }
  return parameter.type == api::Type::structure ? operand_of(std::move(items))
                                                : array_operand("const void*[]", std::move(items));
}

Operand sync_point_output(Script& script) {
  const auto name = "point" + std::to_string(script.variables.size());
  return {.kind = Operand::Kind::output, .index = script.add_variable({name, api::Type::sync_point})};
}

std::string c_type_of(api::Type type, std::string_view group) {
  using enum api::Type;
  // In the order of Type.
  constexpr const char* scalars[] = {"cl_platform_id", "cl_device_id", "cl_context", "cl_command_queue",
                                     "cl_mem",         "cl_program",   "cl_kernel",  "cl_event",
                                     "cl_sampler",     "void*",        "cl_int",     "cl_uint",
                                     "cl_ulong",       "size_t",       "cl_bool",    "cl_bool",
                                     "cl_int",         "cl_uint",      "cl_bitfield"};
  if (type <= flags) return scalars[static_cast<size_t>(type)];
  switch (type) {
    case properties:
      // Headers may lack an extension's own type.
      return group.ends_with("_properties") || group.starts_with("device_partition")
                 ? "cl_" + std::string(group)
                 : "cl_properties";
    case sync_point:
      return "cl_uint";
    case string:
      return "const char*";
    case bytes:
      return "const unsigned char*";
    case device_address:
      return "cl_ulong";
    case image_format:
      return "cl_image_format";
    case image_desc:
      return "cl_image_desc";
    case buffer_region:
      return "cl_buffer_region";
    default:
      return "void*";
  }
}

}  // namespace ocltst::replay
