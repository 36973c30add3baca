#include "catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include <ocltst/base/files.hpp>
#include <ocltst/base/namer.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::kerneltests {
namespace {

namespace fs = std::filesystem;
using base::Namer;

bool has_extension(const fs::path& path, std::string_view extension) {
  return base::lower_case(path.extension().string()) == extension;
}

std::string read_bytes(const fs::path& path) {
  constexpr uintmax_t kMostMiB = 64;
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error) throw Malformed(0, "cannot read it: " + error.message());
  if (size > kMostMiB << 20) throw Malformed(0, fmt::format("it is over the limit of {} MiB", kMostMiB));
  try {
    return base::read_file(path);
  } catch (const std::system_error& failure) {
    throw Malformed(0, "cannot read it: " + failure.code().message());
  }
}

fs::path program_path(const ListedFile& file) {
  return file.path.parent_path() / file.contents.program->file;
}

void read_contents(ListedFile& file) {
  const std::string bytes = read_bytes(file.path);
  file.contents = has_extension(file.path, ".cl") ? parse_cl(bytes) : parse_program_test(bytes);
  ProgramText& program = *file.contents.program;
  if (program.file.empty()) return;
  try {
    program.bytes = read_bytes(program_path(file));
    if (!program.binary) program.bytes = plain_text(program.bytes);
    if (program.bytes.empty()) throw Malformed(0, "it is empty");
  } catch (const Malformed& error) {
    throw Malformed(program.line, fmt::format("{}: {}", program.file, error.what()));
  }
}

ListedFile read_file(const fs::path& path, const fs::path& folder) {
  ListedFile file{.path = path, .shown_path = path.lexically_relative(folder)};
  try {
    read_contents(file);
  } catch (const Malformed& problem) {
    file.problem = problem;
    file.labels = {"malformed"};
    return file;
  }
  Namer namer;
  for (const Case& test : file.contents.cases) {
    file.labels.push_back(namer.name(test.name, fmt::format("test{}", file.labels.size())));
  }
  if (file.labels.empty()) file.labels = {"build"};
  return file;
}

// `above` has the real paths of the folders that lead here. A link back to one of them has nothing new.
void find_test_files(const fs::path& folder, std::set<fs::path> above, std::set<fs::path>& found) {
  if (!above.insert(fs::canonical(folder)).second) return;
  std::error_code reported_when_read;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& path = entry.path();
    if (path.filename().string().starts_with('.')) continue;
    const bool may_be_lost_folder = !path.has_extension() && !entry.exists(reported_when_read);
    if (entry.is_directory(reported_when_read)) {
      find_test_files(path, above, found);
    } else if (has_extension(path, ".cl") || has_extension(path, ".program_test") || may_be_lost_folder) {
      found.insert(path);
    }
  }
}

// Such a file may build only with the options of the file that names it.
void drop_sources_of_others(std::vector<ListedFile>& files) {
  std::set<fs::path> sources;
  for (const ListedFile& file : files) {
    if (!file.problem && !file.contents.program->file.empty()) {
      sources.insert(program_path(file).lexically_normal());
    }
  }
  std::erase_if(files, [&](const ListedFile& file) {
    return !file.problem && !file.contents.has_config && sources.contains(file.path);
  });
}

}  // namespace

std::vector<ListedFile> read_catalogue(const fs::path& path) {
  std::vector<ListedFile> files;
  if (fs::is_directory(path)) {
    std::set<fs::path> paths;
    find_test_files(path, {}, paths);
    for (const fs::path& found : paths) files.push_back(read_file(found, path));
    if (files.empty()) throw std::runtime_error("the folder holds no .cl or .program_test file");
    drop_sources_of_others(files);
  } else {
    const auto& problem = files.emplace_back(read_file(path, path.parent_path())).problem;
    if (problem && problem->line == 0) throw std::runtime_error(problem->what());
  }

  Namer namer;
  for (ListedFile& file : files) {
    std::string name = fs::path(file.shown_path).replace_extension();
    std::ranges::replace(name, '/', '.');
    file.test_name = namer.name(name, "file");
  }
  return files;
}

}  // namespace ocltst::kerneltests
