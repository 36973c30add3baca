#include "table.hpp"

#include <sstream>
#include <stdexcept>

#include "dispatch_table.hpp"
#include "files.hpp"
#include "text.hpp"

namespace ocltst::api {
namespace {

struct BuiltInRow {
  const char* text;
  const char* symbol_version;
  std::optional<size_t> slot;
};

constexpr BuiltInRow built_in_rows[] = {
#define OCLTST_EXPORTED(name, version, count, row) {#name row, version, OCLTST_SLOT(name)},
#define OCLTST_BY_ADDRESS(name, row) {#name row, "", std::nullopt},
#include "functions.inc"
};

void add_vendor_rows(const std::string& path, std::vector<Function>& table) {
  constexpr size_t limit_mib = 16;
  constexpr size_t most_rows = 4096;
  std::istringstream file(read_typed_lines(as_typed(path), limit_mib));
  size_t rows = 0;
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    const std::string_view row = trimmed(std::string_view(line).substr(0, line.find('#')));
    if (row.empty()) continue;
    try {
      if (++rows > most_rows)
        throw std::runtime_error("over the limit of " + std::to_string(most_rows) + " rows");
      Function function = parse_row(row);
      // A vendor's file keeps working when a later release learns one of its functions.
      if (std::ranges::count(table, function.name, &Function::name) == 0)
        table.push_back(std::move(function));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(path + ":" + std::to_string(number) + ": " + error.what());
    }
  }
}

std::vector<Function> read_table() {
  std::vector<Function> table;
  for (const BuiltInRow& row : built_in_rows) {
    table.push_back(parse_row(row.text));
    table.back().symbol_version = row.symbol_version;
    table.back().slot = row.slot;
  }
  try {
    for (const std::string_view path : pieces(variable_or(vendor_rows_variable, ""), ":"))
      add_vendor_rows(std::string(path), table);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(std::string(vendor_rows_variable) + ": " + error.what());
  }
  for (size_t id = 0; id < table.size(); ++id) table[id].id = id;
  return table;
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

const std::vector<Function>& functions() {
  static const auto* const table = new std::vector(read_table());  // Programs call CL while they exit.
  return *table;
}

const Function* find_function(std::string_view name) {
  const auto found = std::ranges::find(functions(), name, &Function::name);
  return found == functions().end() ? nullptr : &*found;
}

}  // namespace ocltst::api
