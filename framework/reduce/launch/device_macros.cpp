#include "device_macros.hpp"

#include <fmt/core.h>

#include <set>

#include <ocltst/base/text.hpp>
#include <ocltst/kernel_source/tokens.hpp>

namespace ocltst::reduce {
namespace {

// Those in conditions, and through the source's own macros those in their bodies.
std::set<std::string> names_in_conditions(std::string_view source) {
  std::multimap<std::string, std::string> bodies;
  std::vector<std::string> waiting;
  while (!source.empty()) {
    const kernel_source::Line line = kernel_source::take_line(source);
    const bool is_condition = line.is_directive("if") || line.is_directive("elif") ||
                              line.is_directive("ifdef") || line.is_directive("ifndef");
    for (size_t at = 2; at < line.tokens.size(); ++at) {
      if (!line.tokens[at].is_name()) continue;
      if (is_condition) waiting.push_back(line.tokens[at].text);
      if (line.is_directive("define")) bodies.emplace(line.tokens[2].text, line.tokens[at].text);
    }
  }
  std::set<std::string> names;
  while (!waiting.empty()) {
    const std::string name = std::move(waiting.back());
    waiting.pop_back();
    if (name != "defined" && name != "__VA_ARGS__" && !name.starts_with("__has_")) names.insert(name);
    while (auto body = bodies.extract(name)) waiting.push_back(body.mapped());
  }
  return names;
}

}  // namespace

std::optional<replay::Launch> macro_probe(const replay::Launch& launch) {
  const std::set<std::string> names = names_in_conditions(launch.program);
  if (names.empty()) return std::nullopt;
  constexpr size_t room_for_value = 256;
  size_t size = 0;
  std::string source =
      "#define OCLTST_TEXT(...) #__VA_ARGS__\n"
      "#define OCLTST_VALUE(name) OCLTST_TEXT(name)\n"
      "__constant char ocltst_macros[] =\n";
  for (const std::string& name : names) {
    source +=
        fmt::format("#ifdef {0}\n\"{0}=\" OCLTST_VALUE({0}) \"\\n\"\n#else\n\"{0}\\n\"\n#endif\n", name);
    size += name.size() + room_for_value;
  }
  source += fmt::format(
      ";\n__kernel void ocltst_probe(__global char* ocltst_out) {{\n"
      "  for (int ocltst_at = 0; ocltst_at < {} && ocltst_macros[ocltst_at]; ++ocltst_at)\n"
      "    ocltst_out[ocltst_at] = ocltst_macros[ocltst_at];\n}}\n",
      size);
  return replay::Launch{.program = source,
                        .options = launch.options,
                        .kernel = "ocltst_probe",
                        .global_size = {1},
                        .memories = {{.before = std::string(size, '\0')}},
                        .arguments = {{.kind = replay::LaunchArgument::Kind::memory, .memory = 0}}};
}

std::vector<std::string> macro_arguments(std::string_view answer) {
  std::vector<std::string> arguments;
  for (const std::string_view line : base::pieces(answer.substr(0, answer.find('\0')), "\n")) {
    const size_t equals = line.find('=');
    const std::string_view name = line.substr(0, equals);
    arguments.push_back(fmt::format("-U{}", name));
    if (equals == std::string_view::npos) continue;
    // Any but a whole number stands for itself, since what it expands to may be this driver's own.
    const std::string_view value = line.substr(equals + 1);
    arguments.push_back(fmt::format("-D{}={}", name, base::integer_in<int64_t>(value) ? value : name));
  }
  return arguments;
}

}  // namespace ocltst::reduce
