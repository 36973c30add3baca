#include "table.hpp"

#include <sstream>
#include <stdexcept>
#include <tuple>

#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>

#include "dispatch_table.hpp"

namespace ocltst::api {
namespace {

struct ExportedRow {
  const char* text;
  const char* symbol_version;
  size_t slot;
};

constexpr ExportedRow exported_rows[] = {
#define OCLTST_EXPORTED(name, version, count, row) {#name row, version, OCLTST_SLOT(name)},
#include "functions.inc"
};

// NOLINTBEGIN(bugprone-suspicious-missing-comma): a row takes several lines.
constexpr const char* extension_rows[] = {
#include "extensions.inc"
};

constexpr const char* prototype_rows[] = {
#include "prototypes.inc"
};
// NOLINTEND(bugprone-suspicious-missing-comma)

constexpr std::string_view callback_suffix = "_callback";

struct Table {
  std::vector<Function> functions;
  std::vector<Function> prototypes;  // Of callbacks and structs.

  void add(Function row) {
    const bool is_prototype = row.struct_size != 0 || row.name.ends_with(callback_suffix);
    (is_prototype ? prototypes : functions).push_back(std::move(row));
  }
};

void add_vendor_rows(const std::string& path, Table& table) {
  constexpr size_t limit_mib = 16;
  constexpr size_t most_rows = 4096;
  std::istringstream file(base::read_typed_lines(base::as_typed(path), limit_mib));
  size_t rows = 0;
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    const std::string_view row = base::trimmed(std::string_view(line).substr(0, line.find('#')));
    if (row.empty()) continue;
    try {
      if (++rows > most_rows)
        throw std::runtime_error("over the limit of " + std::to_string(most_rows) + " rows");
      table.add(parse_row(row));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(path + ":" + std::to_string(number) + ": " + error.what());
    }
  }
}

Table read_table() {
  Table table;
  for (const ExportedRow& row : exported_rows) {
    table.add(parse_row(row.text));
    table.functions.back().symbol_version = row.symbol_version;
    table.functions.back().slot = row.slot;
  }
  for (const char* row : extension_rows) table.add(parse_row(row));
  for (const char* row : prototype_rows) table.add(parse_row(row));
  try {
    for (const std::string_view path : base::pieces(base::variable_or(vendor_rows_variable, ""), ":"))
      add_vendor_rows(std::string(path), table);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string(vendor_rows_variable) + ": " + error.what());
  }
  size_t id = 0;
  for (Function& function : table.functions) function.id = id++;
  for (Function& prototype : table.prototypes) prototype.id = id++;
  return table;
}

const Table& the_table() {
  static const auto* const table = new Table(read_table());  // Programs call CL while they exit.
  return *table;
}

// Types that a file stores alike count as one.
Type stored_as(Type type) {
  // clang-format off
  switch (type) {
    case Type::int32: case Type::boolean: case Type::blocking: case Type::enumeration: case Type::sync_point:
      return Type::uint32;
    case Type::size: case Type::flags: case Type::device_address: return Type::uint64;
    case Type::handle: case Type::svm: return Type::pointer;
    default: return type;
  }
  // clang-format on
}

auto shape_of(const Parameter& parameter) {
  return std::tuple(stored_as(parameter.type), parameter.out, parameter.fixed_length, parameter.length,
                    parameter.length_needed, parameter.element_sizes);
}

bool have_same_shape(const Function& one, const Function& other) {
  return shape_of(one.result) == shape_of(other.result) &&
         std::ranges::equal(one.parameters, other.parameters, {}, shape_of, shape_of);
}

}  // namespace

size_t Parameter::width() const {
  if (is_indirect()) return sizeof(void*);
  switch (type) {
    case Type::none:
      return 0;
    case Type::int32:
    case Type::uint32:
    case Type::boolean:
    case Type::blocking:
    case Type::status:
    case Type::enumeration:
    case Type::sync_point:
      return 4;
    default:
      return 8;
  }
}

std::optional<size_t> Function::position_of(std::string_view parameter) const {
  const auto found = std::ranges::find(parameters, parameter, &Parameter::name);
  if (found == parameters.end()) return std::nullopt;
  return found - parameters.begin();
}

std::optional<int32_t> invalid_handle_error(Type type) {
  constexpr std::pair<Type, int32_t> errors[] = {
      {Type::device, CL_INVALID_DEVICE},       {Type::context, CL_INVALID_CONTEXT},
      {Type::queue, CL_INVALID_COMMAND_QUEUE}, {Type::mem, CL_INVALID_MEM_OBJECT},
      {Type::program, CL_INVALID_PROGRAM},     {Type::kernel, CL_INVALID_KERNEL},
      {Type::event, CL_INVALID_EVENT},         {Type::sampler, CL_INVALID_SAMPLER}};
  for (const auto& [kind, error] : errors) {
    if (kind == type) return error;
  }
  return std::nullopt;
}

const Access* Function::access_to(size_t position) const {
  const auto found = std::ranges::find(effects.accesses, position, &Access::position);
  return found == effects.accesses.end() ? nullptr : &*found;
}

const std::vector<Function>& functions() { return the_table().functions; }

size_t row_count() { return functions().size() + the_table().prototypes.size(); }

const Function* find_function(std::string_view name) {
  const auto found = std::ranges::find(functions(), name, &Function::name);
  return found == functions().end() ? nullptr : &*found;
}

const Function* find_same_shape(const Function& stored) {
  for (const auto* rows : {&the_table().functions, &the_table().prototypes}) {
    for (const Function& row : *rows) {
      if (row.name == stored.name && have_same_shape(row, stored)) return &row;
    }
  }
  return nullptr;
}

const Function* row_of(const Parameter& parameter) {
  std::string name;
  // clang-format off
  switch (parameter.type) {
    case Type::callback: name = parameter.group + std::string(callback_suffix); break;
    case Type::structure: case Type::structure_pointer: name = "cl_" + parameter.group; break;
    case Type::image_format: name = "cl_image_format"; break;
    case Type::image_desc: name = "cl_image_desc"; break;
    case Type::buffer_region: name = "cl_buffer_region"; break;
    default: return nullptr;
  }
  // clang-format on
  const auto& prototypes = the_table().prototypes;
  const auto found = std::ranges::find(prototypes, name, &Function::name);
  const bool fits =
      found != prototypes.end() && (found->struct_size == 0) == (parameter.type == Type::callback);
  return fits ? &*found : nullptr;
}

}  // namespace ocltst::api
