#include "table.hpp"

#include <CL/cl_icd.h>

#include <cstddef>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "text.hpp"

namespace ocltst::api {
namespace {

struct BuiltInRow {
  const char* text;
  const char* symbol_version;
  std::optional<size_t> slot;
};

constexpr BuiltInRow built_in_rows[] = {
#define OCLTST_EXPORTED(name, version, count, row) \
  {#name row, version, offsetof(cl_icd_dispatch, name) / sizeof(void*)},
#define OCLTST_BY_ADDRESS(name, row) {#name row, "", std::nullopt},
#include "functions.inc"
};

void add_vendor_rows(const std::string& path, std::vector<Function>& table) {
  std::ifstream file(path);
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    const std::string_view row = trimmed(std::string_view(line).substr(0, line.find('#')));
    if (row.empty()) continue;
    try {
      Function function = parse_row(row);
      // A vendor's file keeps working when a later release learns one of its functions.
      if (std::ranges::count(table, function.name, &Function::name) == 0)
        table.push_back(std::move(function));
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(path + ":" + std::to_string(number) + ": " + error.what());
    }
  }
  if (!file.eof()) throw std::runtime_error("cannot read " + path + ", named in " + vendor_rows_variable);
}

std::vector<Function> read_table() {
  std::vector<Function> table;
  for (const BuiltInRow& row : built_in_rows) {
    table.push_back(parse_row(row.text));
    table.back().symbol_version = row.symbol_version;
    table.back().slot = row.slot;
  }
  if (const char* paths = std::getenv(vendor_rows_variable)) {
    for (const std::string_view path : pieces(paths, ":")) add_vendor_rows(std::string(path), table);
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

const std::vector<Function>& functions() {
  static const auto* const table = new std::vector(read_table());  // Programs call CL while they exit.
  return *table;
}

const Function* find_function(std::string_view name) {
  const auto found = std::ranges::find(functions(), name, &Function::name);
  return found == functions().end() ? nullptr : &*found;
}

}  // namespace ocltst::api
