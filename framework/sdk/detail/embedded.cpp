#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <vector>

#include <ocltst/sdk/embedded.hpp>

// Written by add_module.cmake, which describes the layout.
extern "C" const char ocltst_embedded_files[];

namespace ocltst {
namespace {

std::optional<std::string_view> find_embedded(std::string_view file_name) {
  for (const char* entry = ocltst_embedded_files; *entry != '\0';) {
    const std::string_view name = entry;
    uint64_t size = 0;
    std::memcpy(&size, entry + name.size() + 1, sizeof(size));
    const char* bytes = entry + name.size() + 1 + sizeof(size);
    if (name == file_name) return std::string_view(bytes, size);
    entry = bytes + size + 1;
  }
  return std::nullopt;
}

// The name in `#include "name"`, or nothing.
std::string_view included_name(std::string_view line) {
  for (const std::string_view token : {"#", "include", "\""}) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    if (!line.starts_with(token)) return {};
    line.remove_prefix(token.size());
  }
  return line.substr(0, line.find('"'));
}

// #line keeps the places in a build log true. A file that is already open adds nothing, as if guarded.
void append_source(std::string_view file_name, std::vector<std::string_view>& open_files,
                   std::string& source) {
  if (std::count(open_files.begin(), open_files.end(), file_name) > 0) return;
  open_files.push_back(file_name);
  std::string_view rest = embedded_file(file_name);
  if (rest.starts_with("\xef\xbb\xbf")) rest.remove_prefix(3);

  source += fmt::format("#line 1 {:?}\n", file_name);
  for (size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (const auto name = included_name(line); !name.empty() && find_embedded(name)) {
      append_source(name, open_files, source);
      source += fmt::format("#line {} {:?}\n", number + 1, file_name);
    } else {
      source.append(line) += '\n';
    }
  }
  open_files.pop_back();
}

}  // namespace

std::string_view embedded_file(std::string_view file_name) {
  if (const auto bytes = find_embedded(file_name)) return *bytes;
  throw std::invalid_argument(fmt::format("{} is not among the module's KERNELS", file_name));
}

std::string embedded_source(std::string_view file_name) {
  std::vector<std::string_view> open_files;
  std::string source;
  append_source(file_name, open_files, source);
  return source;
}

}  // namespace ocltst
