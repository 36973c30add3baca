#include <fmt/format.h>
#include <gnu/libc-version.h>
#include <link.h>
#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <span>
#include <vector>

#include <ocltst/identity/libraries.hpp>

namespace ocltst::identity {
namespace {

using Visit = std::function<void(const dl_phdr_info&)>;

void for_each_loaded(Visit visit) {
  const auto call = [](dl_phdr_info* library, size_t, void* data) {
    (*static_cast<Visit*>(data))(*library);
    return 0;
  };
  dl_iterate_phdr(call, &visit);
}

std::string build_id_in(const dl_phdr_info& library, const ElfW(Phdr) & notes) {
  const auto padded = [&](size_t size) { return (size + 3) & ~size_t{3}; };
  const auto* at = reinterpret_cast<const uint8_t*>(library.dlpi_addr + notes.p_vaddr);
  for (const uint8_t* end = at + notes.p_memsz; at + sizeof(ElfW(Nhdr)) <= end;) {
    const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(at);
    const uint8_t* content = at + sizeof note + padded(note.n_namesz);
    at = content + padded(note.n_descsz);
    if (note.n_type == NT_GNU_BUILD_ID && at <= end) {
      return fmt::format("{:02x}", fmt::join(std::span(content, note.n_descsz), ""));
    }
  }
  return "";
}

Library described(const dl_phdr_info& loaded) {
  std::error_code ignored;
  Library library{std::filesystem::weakly_canonical(loaded.dlpi_name, ignored)};
  for (const auto& segment : std::span(loaded.dlpi_phdr, loaded.dlpi_phnum)) {
    if (segment.p_type == PT_NOTE) library.build_id += build_id_in(loaded, segment);
  }
  return library;
}

std::string build_of(const Library& library) {
  return library.build_id.empty() ? digest_of_file(library.path) : library.build_id;
}

}  // namespace

Library library_at(const void* address) {
  Library found;
  for_each_loaded([&](const dl_phdr_info& loaded) {
    const auto holds_address = [&](const ElfW(Phdr) & segment) {
      return segment.p_type == PT_LOAD &&
             reinterpret_cast<uintptr_t>(address) - loaded.dlpi_addr - segment.p_vaddr < segment.p_memsz;
    };
    if (std::ranges::any_of(std::span(loaded.dlpi_phdr, loaded.dlpi_phnum), holds_address))
      found = described(loaded);
  });
  return found;
}

std::map<std::string, std::string> parts_of_driver(const Library& driver) {
  std::map<std::string, std::string> parts = {{"driver", build_of(driver)}};
  const std::string folder = driver.path.parent_path() / "";
  if (library_at(gnu_get_libc_version()).path.native().starts_with(folder)) return parts;
  for_each_loaded([&](const dl_phdr_info& loaded) {
    const Library library = described(loaded);
    if (library.path != driver.path && library.path.native().starts_with(folder))
      parts[library.path.filename()] = build_of(library);
  });
  return parts;
}

std::string digest_of_file(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) return "";
  XXH64_hash_t digest = 0;
  std::vector<char> portion(size_t{1} << 16);
  while (stream.read(portion.data(), std::ssize(portion)).gcount() > 0)
    digest = XXH64(portion.data(), stream.gcount(), digest);
  return fmt::format("{:016x}", digest);
}

}  // namespace ocltst::identity
