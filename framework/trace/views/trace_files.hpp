#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <ocltst/trace/reader/reader.hpp>

namespace ocltst::trace {

// What a command has to say beside its output.
struct Remarks {
  std::vector<std::string> lines;
  bool has_bad_input = false;

  // Once all is read: says where and why the trace ends, unless it is whole.
  void add_ending(Reader& reader);
};

struct TraceFile {
  std::filesystem::path path;
  std::filesystem::path subfolder;  // Within the folder that was searched.
  uint64_t start_time;
};

// The file itself, or the traces in a folder and beneath it: by subfolder, then as they began. One in a
// folder that cannot be read gets a remark. Throws std::runtime_error if there is none to read.
std::vector<TraceFile> find_traces(const std::filesystem::path& path, Remarks& remarks);

// Standard output, written in large blocks. It throws std::runtime_error if that fails.
class Output {
 public:
  std::string text;

  void flush_if_large();
  void flush();
};

}  // namespace ocltst::trace
