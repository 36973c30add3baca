#include "c_extensions.hpp"

#include <fmt/format.h>

#include <ocltst/api/names.hpp>
#include <ocltst/api/versions.hpp>
#include <ocltst/replay/script/versions.hpp>

#include "c_text.hpp"

namespace ocltst::replay {
namespace {

constexpr std::string_view find_function = R"(
static void* extension(const char* name) {
  void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
  if (!address) fprintf(stderr, "the driver has no %s\n", name), _exit(2);
  return address;
}
)";

constexpr std::string_view compare_versions = R"(static int is_before(const char* name, cl_version version) {
  cl_name_version listed[1024] = {{0}};
  clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof listed, listed, NULL);
  for (int i = 0; i < 1024; ++i) if (!strcmp(listed[i].name, name)) return listed[i].version < version;
  return 0;
}
)";

std::string version_of(const api::Function& row, std::string_view separator) {
  const uint32_t before = row.effects.before;
  return fmt::format("{0}{3}{1}{3}{2}", CL_VERSION_MAJOR(before), CL_VERSION_MINOR(before),
                     CL_VERSION_PATCH(before), separator);
}

std::string type_of(const api::Parameter& parameter) {
  if (parameter.type == api::Type::none) return "void";
  if (parameter.is_indirect()) return "const void*";
  if (parameter.type == api::Type::device_address) return "cl_ulong";
  const bool is_value = parameter.type <= api::Type::flags || parameter.type == api::Type::sync_point;
  return is_value ? c_type_of(parameter.type) : "const void*";
}

std::string define_function(const std::string& name, const api::Function& row) {
  std::vector<std::string> types;
  types.reserve(row.parameters.size());
  for (const api::Parameter& parameter : row.parameters) types.push_back(type_of(parameter));
  if (types.empty()) types.emplace_back("void");
  const std::string result = type_of(row.result);
  return fmt::format("#define {} (({} (*)({}))extension(\"{}\"))\n", name,
                     result == "const void*" ? "void*" : result, fmt::join(types, ", "), row.name);
}

// Those of the core are in every header that has OpenCL 3.0. A provisional one may change its value.
std::string define_constants(std::string_view code) {
  constexpr std::string_view owners[] = {"_KHR", "_EXT", "_INTEL", "_ARM", "_IMG", "_QCOM", "_AMD", "_NV"};
  std::set<std::string_view> words;
  for (size_t at = code.find("CL_"); at != std::string_view::npos; at = code.find("CL_", at + 1)) {
    const size_t end = code.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", at);
    const std::string_view word = code.substr(at, end - at);
    if (std::ranges::any_of(owners, [&](std::string_view owner) { return word.ends_with(owner); }))
      words.insert(word);
  }
  std::string out;
  for (const std::string_view group : api::constant_groups()) {
    for (const auto& [name, value] : api::constants(group)) {
      if (words.erase(name) > 0)
        out += fmt::format("#undef {0}\n#define {0} {1}\n", name,
                           value < 0 ? std::to_string(value) : fmt::format("{:#x}", value));
    }
  }
  return out;
}

}  // namespace

std::string CExtensions::name_of(const api::Function& row) {
  if (!row.symbol_version.empty()) return row.name;
  const std::string name = row.effects.before == 0 ? row.name : row.name + "_before_" + version_of(row, "_");
  return functions_.emplace(name, &row).first->first;
}

std::string CExtensions::call(const Step& step, const SpellArguments& arguments) {
  auto versions = step.function->symbol_version.empty() ? api::versions_of(*step.function)
                                                        : std::vector<const api::Function*>();
  if (versions.size() < 2) return name_of(*step.function) + arguments(step);
  picks_versions_ = true;
  std::ranges::sort(versions, {}, [](const api::Function* row) { return row->effects.before - 1; });
  std::string choices;
  for (const api::Function* row : versions) {
    if (row->effects.before != 0)
      choices += fmt::format("is_before({}, CL_MAKE_VERSION({}))\n      ? ", c_string(row->effects.extension),
                             version_of(*row, ", "));
    const std::optional<Step> other = as_version(step, *row);
    choices +=
        other
            ? name_of(*row) + arguments(*other)
            : R"((fputs("the driver's version of the function takes no properties\n", stderr), _exit(2), 0))";
    if (row->effects.before != 0) choices += "\n      : ";
  }
  return choices;
}

bool CExtensions::is_own_struct(const Operand& operand) {
  return operand.row && operand.spelling != operand.row->name;
}

std::string CExtensions::structs(const Operand& operand, const Spell& spell) {
  structs_.emplace(operand.spelling, operand.row);
  const size_t count = operand.row->parameters.size();
  std::vector<std::string> all;
  for (size_t first = 0; first < operand.items.size(); first += count) {
    std::vector<std::string> members;
    for (size_t at = 0; at < count; ++at) {
      const Operand& member = operand.items[first + at];
      if (member.kind != Operand::Kind::number || member.number != 0)
        members.push_back(fmt::format(".{} = {}", operand.row->parameters[at].name, spell(member)));
    }
    if (members.empty()) members.emplace_back("0");
    all.push_back(fmt::format("{{{}}}", fmt::join(members, ", ")));
  }
  return fmt::format("({}[]){{{}}}", operand.spelling, fmt::join(all, ", "));
}

std::string CExtensions::definitions(std::string_view code) const {
  std::string out = define_constants(code);
  for (const auto& [name, row] : structs_) {
    out += name + " {";
    for (const api::Parameter& member : row->parameters)
      out += fmt::format(" {} {};", type_of(member), member.name);
    out += " };\n";
  }
  if (!functions_.empty()) out += find_function;
  if (picks_versions_) out += compare_versions;
  for (const auto& [name, row] : functions_) out += define_function(name, *row);
  return out;
}

}  // namespace ocltst::replay
