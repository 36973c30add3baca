// One launch of one kernel with all that it needs, cut loose from its program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <ocltst/replay/script/difference.hpp>
#include <ocltst/replay/script/script.hpp>

namespace ocltst::replay {

// A buffer or an image. SVM and USM become buffers.
struct LaunchMemory {
  std::optional<capture::Shape> image;  // Its size is not used.
  std::string before;                   // With no padding between an image's rows.
  // What a correct driver leaves. Only memory that has this is compared.
  std::optional<std::string> expected;
  // One element as OpenCL C spells it, such as "float4", or empty if that is not known or is a struct.
  std::string element;
};

struct LaunchArgument {
  enum class Kind : uint8_t { value, memory, local, null, sampler };

  Kind kind = Kind::value;
  std::string bytes;  // Of a value.
  std::string type;   // Of a value, as `LaunchMemory::element`.
  Index memory = none;
  uint64_t local_size = 0;
  bool is_normalized = false;
  cl_addressing_mode addressing = CL_ADDRESS_NONE;
  cl_filter_mode filter = CL_FILTER_NEAREST;
};

struct Launch {
  enum class Form : uint8_t { source, il, binary };

  Form form = Form::source;
  std::string program;  // A source has its headers inside it.
  std::string options;
  std::string kernel;  // If empty, the program is only built.
  // Each has one number for each dimension. The last two are empty where the program gave NULL.
  std::vector<uint64_t> global_size;
  std::vector<uint64_t> local_size;
  std::vector<uint64_t> global_offset;
  std::vector<LaunchMemory> memories;  // Several arguments may name one.
  std::vector<LaunchArgument> arguments;
};

// For another process of the same build.
std::string encoded(const std::vector<Launch>& launches);
std::vector<Launch> decoded_launches(std::string_view bytes);

// Of the numbers in it.
Scalar scalar_of(const LaunchMemory& memory);

}  // namespace ocltst::replay
