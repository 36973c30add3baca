#include "source_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <xxhash.h>

#include <ocltst/api/wrapper.hpp>
#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::override {
namespace {

namespace fs = std::filesystem;

constexpr size_t file_limit_mib = 256;

// pyopencl ends a source with a line that is new in each run, until it has a binary in its cache.
std::string_view lasting_part(std::string_view source) {
  const size_t last_line = source.rfind("\n\n__constant int pyopencl_defeat_cache_");
  const bool is_last =
      last_line != std::string_view::npos && source.find('\n', last_line + 2) == std::string_view::npos;
  return is_last ? source.substr(0, last_line) : source;
}

// Only a help to find the file, so a comment or a macro may mislead it.
std::string_view first_kernel_name(std::string_view source) {
  constexpr std::string_view start = "kernel void";
  constexpr size_t longest = 48;
  const size_t found = source.find(start);
  const auto rest =
      found == std::string_view::npos ? "" : base::trimmed(source.substr(found + start.size(), longest));
  const auto* const end = std::ranges::find_if(rest, [](unsigned char letter) {
    return letter > 'z' || (std::isalnum(letter) == 0 && letter != '_');
  });
  return end == rest.begin() ? "program" : std::string_view(rest.begin(), end);
}

// Another process never sees a part of the file, and one that is there stays.
void write_if_absent(const fs::path& path, std::string_view bytes) {
  const fs::path draft = path.parent_path() / fmt::format(".{}.{}", path.filename().string(), gettid());
  std::error_code error;
  try {
    base::write_file(draft, bytes);
    fs::create_hard_link(draft, path, error);
    if (error) fs::copy_file(draft, path, fs::copy_options::skip_existing);
  } catch (const std::runtime_error&) {
    fs::remove(draft, error);
    throw;
  }
  fs::remove(draft, error);
}

// Less what saving a file may change.
std::string as_saved(std::string_view text) {
  std::string plain = base::replaced(base::replaced(text, "\uFEFF", ""), "\u00A0", " ");
  plain = base::replaced(plain, "\r\n", "\n");
  std::ranges::replace(plain, '\r', '\n');
  return std::string(base::trimmed(plain));
}

}  // namespace

SourceFolder::SourceFolder(const std::string& typed) {
  if (typed.empty()) throw std::runtime_error("setting 'sources' must name a folder");
  folder_ = fs::absolute(base::as_typed(typed));
  std::error_code error;
  fs::create_directories(folder_, error);
  if (!error && access(folder_.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
  if (error) throw std::system_error(error, fmt::format("cannot keep sources in {}", folder_.string()));
}

void SourceFolder::begin() {
  const std::lock_guard lock(mutex_);
  reported_.clear();
}

std::string SourceFolder::stem_for(std::string_view source) {
  source = lasting_part(source);
  return fmt::format("{}-{:016x}", first_kernel_name(source), XXH64(source.data(), source.size(), 0));
}

std::string SourceFolder::source(const std::string& stem, const std::string& given) {
  return edited(stem + ".cl", lasting_part(given)).value_or(given);
}

std::string SourceFolder::options(const std::string& stem, const std::string& given) {
  const std::string name = fmt::format("{}.{:016x}.options", stem, XXH64(given.data(), given.size(), 0));
  const auto lines = edited(name, given + "\n");
  return lines ? fmt::to_string(fmt::join(base::pieces(*lines, "\n"), " ")) : given;
}

std::optional<std::string> SourceFolder::edited(const std::string& name, std::string_view given) {
  const fs::path path = folder_ / name;
  if (!fs::exists(path)) {
    write_if_absent(path, given);
    api::Wrapper::note(api::NoteKind::record, fmt::format("wrote {}", path.string()));
    return std::nullopt;
  }
  std::string text = base::read_typed_lines(path, file_limit_mib);
  if (base::trimmed(text) == as_saved(given)) return std::nullopt;
  const std::lock_guard lock(mutex_);
  if (reported_.insert(name).second)
    api::Wrapper::note(api::NoteKind::warning, fmt::format("took the edited {}", path.string()));
  return text;
}

}  // namespace ocltst::override
