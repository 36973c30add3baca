#include "trace_files.hpp"

#include <fmt/core.h>

#include <cstring>

namespace ocltst::trace {

void Remarks::add_ending(Reader& reader) {
  const InputFile& file = reader.file();
  const std::string path = file.path().string();
  const std::string where = fmt::format("after {} calls, at {:.6f} s", reader.call_count(),
                                        static_cast<double>(reader.time()) / 1e9);
  if (const auto problem = file.problem()) {
    lines.push_back(fmt::format("{} {}; what is whole ends {}", path, *problem, where));
    has_bad_input = true;
  } else if (file.header().state == FileState::stopped) {
    lines.push_back(
        fmt::format("{} ends {}: there was no room for more, and the program went on", path, where));
  } else if (file.header().state == FileState::open) {
    lines.push_back(
        fmt::format("{} ends {}: its process died, left without exit(), or still runs", path, where));
  }
}

std::vector<TraceFile> find_traces(const std::filesystem::path& path, Remarks& remarks) {
  namespace fs = std::filesystem;
  std::error_code reported_on_opening;
  if (!fs::is_directory(path, reported_on_opening)) return {{path, {}, InputFile(path).header().start_time}};
  std::vector<TraceFile> files;
  for (const fs::path& found : fs::recursive_directory_iterator(path)) {
    if (found.extension() != file_extension || fs::is_directory(found)) continue;
    try {
      files.push_back(
          {found, found.lexically_relative(path).parent_path(), InputFile(found).header().start_time});
    } catch (const std::runtime_error& error) {
      remarks.lines.emplace_back(error.what());
      remarks.has_bad_input = true;
    }
  }
  if (files.empty()) {
    throw std::runtime_error(
        fmt::format("{} holds no trace that can be read; record one with --wrap trace", path.string()));
  }
  std::ranges::sort(files, {},
                    [](const TraceFile& file) { return std::tie(file.subfolder, file.start_time); });
  return files;
}

void Output::flush_if_large() {
  if (text.size() >= 65536) flush();
}

void Output::flush() {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw std::runtime_error(fmt::format("cannot write the output: {}", std::strerror(errno)));
  text.clear();
}

}  // namespace ocltst::trace
