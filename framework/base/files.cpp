#include "files.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "text.hpp"

namespace ocltst::base {
namespace {

// In portions, since a pipe has no size to ask for.
template <typename Take>
void read_portions(const std::filesystem::path& path, Take take) {
  std::ifstream file(path, std::ios::binary);
  for (std::array<char, 16384> portion{}; file.read(portion.data(), portion.size()).gcount() > 0;)
    take(std::string_view(portion.data(), file.gcount()));
  if (!file.eof()) throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
}

}  // namespace

std::filesystem::path as_typed(const std::filesystem::path& path) {
  return variable_or("OCLTST_DIRECTORY", "") / path;
}

std::string read_file(const std::filesystem::path& path) {
  std::string bytes;
  read_portions(path, [&](std::string_view portion) { bytes += portion; });
  return bytes;
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

std::string read_typed_lines(const std::filesystem::path& path, size_t limit_mib) {
  std::string text;
  read_portions(path, [&](std::string_view portion) {
    if (portion.find('\0') != std::string_view::npos)
      throw std::runtime_error(path.string() + " is UTF-16 or binary; save it as UTF-8");
    if (text.size() + portion.size() > limit_mib << 20)
      throw std::runtime_error(path.string() + " is over the limit of " + std::to_string(limit_mib) + " MiB");
    text += portion;
  });
  text = replaced(text, "\uFEFF", "");  // Also in the middle of files that were joined.
  text = replaced(text, "\u00A0", " ");
  text = replaced(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

}  // namespace ocltst::base
