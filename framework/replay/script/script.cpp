#include "script.hpp"

#include <set>

namespace ocltst::replay {
namespace {

void visit_variables(const Operand& operand, const std::function<void(Index)>& visit) {
  if (operand.kind == Operand::Kind::variable || operand.kind == Operand::Kind::output) visit(operand.index);
  for (const Operand& item : operand.items) visit_variables(item, visit);
}

}  // namespace

bool Step::blocks() const {
  if (calls("clFinish") || calls("clWaitForEvents")) return true;
  for (size_t position = 0; position < operands.size(); ++position) {
    if (function->parameters[position].type == api::Type::blocking) return operands[position].number != 0;
  }
  return false;
}

const Operand* Step::operand(std::string_view name) const {
  const auto position = function->position_of(name);
  return position && *position < operands.size() ? &operands[*position] : nullptr;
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
  trace::InputFile& file = reader->file();
  try {
    file.read(*data[index].blob, take_piece);
  } catch (const trace::Damage& damage) {
    refuse(file.problem().value_or(damage.what()));
  }
}

Index Script::add_variable(Variable variable) {
  variables.push_back(std::move(variable));
  return variables.size() - 1;
}

const char* interned(const std::string& text) {
  static auto* const texts = new std::set<std::string>;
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
      return "cl_" + std::string(group);
    case string:
      return "const char*";
    case bytes:
      return "const unsigned char*";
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
