#include "program_file.hpp"

#include <link.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <system_error>

namespace ocltst::programs {
namespace {

template <typename Header>
bool read_at(std::ifstream& file, uint64_t offset, Header& header) {
  file.seekg(static_cast<std::streamoff>(offset));
  return static_cast<bool>(file.read(reinterpret_cast<char*>(&header), sizeof header));
}

// Nothing for a file that is not ELF.
std::vector<ElfW(Phdr)> segments_of(std::ifstream& file, ElfW(Ehdr) & header) {
  if (!read_at(file, 0, header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return {};
  std::vector<ElfW(Phdr)> segments;
  for (ElfW(Phdr) segment{}; segments.size() < header.e_phnum &&
                             read_at(file, header.e_phoff + segments.size() * sizeof segment, segment);)
    segments.push_back(segment);
  return segments;
}

// All of a script, and of an executable what is loaded: gigabytes for debuggers may follow.
std::string telling_part_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot read it");
  ElfW(Ehdr) header{};
  uint64_t size = 0;
  for (const ElfW(Phdr) & segment : segments_of(file, header))
    size = std::max<uint64_t>(size, segment.p_offset + segment.p_filesz);
  std::string bytes(size == 0 ? file_size(path) : std::min<uint64_t>(size, file_size(path)), '\0');
  file.clear();
  file.seekg(0).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

bool names_option(std::string_view bytes, std::string_view option) {
  for (size_t at = bytes.find(option); at != std::string_view::npos; at = bytes.find(option, at + 1)) {
    if (bytes.substr(at + option.size(), 1).find_first_of(std::string_view("\0\"')| ", 6)) == 0) return true;
  }
  return false;
}

}  // namespace

bool is_program(const std::filesystem::path& path) {
  const std::string name = path.filename();
  std::error_code absent;
  if (name.ends_with(".so") || contains(name, ".so.") || !is_regular_file(path, absent)) return false;
  std::ifstream file(path, std::ios::binary);
  if (std::array<char, 2> start{}; read_at(file, 0, start) && start == std::array{'#', '!'}) return true;
  ElfW(Ehdr) header{};
  const auto segments = segments_of(file, header);
  return std::ranges::count(segments, PT_INTERP, &ElfW(Phdr)::p_type) > 0 ||
         (!segments.empty() && header.e_type == ET_EXEC);
}

const Convention& convention_of(const std::filesystem::path& file, const Convention& otherwise) {
  const std::string bytes = telling_part_of(file);
  const auto has = [&](std::string_view mark) {
    return memmem(bytes.data(), bytes.size(), mark.data(), mark.size()) != nullptr;
  };
  if (has("gtest_list_tests") || has("_ZN7testing8internal23MakeAndRegisterTestInfo")) return googletest;
  if (has("CL_CONFORMANCE_RESULTS_FILENAME")) return cts;
  if (has("libpiglitutil") || has("PIGLIT:")) return piglit;
  // Such as the CTS's test_spir, which has a main of its own.
  return file.filename().native().starts_with("test_") && names_option(bytes, "--list") ? cts : otherwise;
}

}  // namespace ocltst::programs
