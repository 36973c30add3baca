#include "test_file.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <numeric>

#include <ocltst/api/names.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/replay/emit/c_text.hpp>

namespace ocltst::replay {
namespace {

using ArgumentKind = LaunchArgument::Kind;

constexpr size_t most_lanes = 16;
// As text, a byte takes up to four, and a kernel test file may have 64 MiB.
constexpr uint64_t most_bytes_in_test = uint64_t{12} << 20;

std::string constant_in_test(std::string_view group, uint64_t value, std::string_view prefix = "CL_") {
  return api::enum_name(group, static_cast<int64_t>(value)).substr(prefix.size());
}

// The file has one way to write a NaN, so an input that holds another is written as integers.
Scalar exact_scalar(Scalar scalar, std::string_view bytes) {
  if (scalar.kind == Scalar::Kind::unknown || bytes.size() % scalar.width != 0) return scalar_named("uchar");
  for (size_t at = 0; scalar.kind == Scalar::Kind::real && at < bytes.size(); at += scalar.width) {
    if (std::isnan(scalar.value(bytes.substr(at)))) return {Scalar::Kind::unsigned_integer, scalar.width};
  }
  return scalar;
}

std::string numbers_in(std::string_view bytes, Scalar scalar) {
  constexpr size_t columns = 100;
  std::string text;
  size_t line_start = 0;
  for (size_t at = 0; at < bytes.size(); at += scalar.width) {
    if (text.size() - line_start > columns) line_start = text.append(" \\\n ").size();
    text.append(" ").append(scalar.spelled(bytes.substr(at)));
  }
  return text;
}

std::string contents_in(std::string_view bytes, Scalar scalar) {
  const size_t period = std::lcm(repeated_part(bytes).size(), scalar.width);
  return period < bytes.size() ? " repeat" + numbers_in(bytes.substr(0, period), scalar)
                               : numbers_in(bytes, scalar);
}

std::string type_with_lanes(Scalar scalar, size_t size) {
  return scalar.name() + (size > scalar.width ? std::to_string(size / scalar.width) : "");
}

uint64_t pixel_size(const LaunchMemory& memory) {
  const auto region = api::region_of(memory.image.value_or(capture::Shape()).description());
  return memory.before.size() / (region[0] * region[1] * region[2]);
}

std::string memory_in_test(const LaunchMemory& memory, std::string_view bytes, Scalar scalar) {
  if (!memory.image)
    return fmt::format("buffer {}[{}]{}", scalar.name(), bytes.size() / scalar.width,
                       contents_in(bytes, scalar));
  const capture::Shape& image = *memory.image;
  const bool is_3d = image.type == CL_MEM_OBJECT_IMAGE3D;
  return fmt::format(
      "image {}{} \\\n  image_type {} image_width {} image_height {}{} image_channel_order {} "
      "image_channel_data_type {}",
      type_with_lanes(scalar, pixel_size(memory)), contents_in(bytes, scalar), is_3d ? "3d" : "2d",
      image.width, image.height, is_3d ? fmt::format(" image_depth {}", image.depth) : "",
      constant_in_test("channel_order", image.channel_order),
      constant_in_test("channel_type", image.channel_type));
}

std::string output_in_test(const LaunchMemory& memory, std::string_view expected,
                           const Tolerance& tolerance) {
  Scalar scalar = or_assumed(scalar_of(memory), tolerance);
  if (scalar.kind != Scalar::Kind::real || expected.size() % scalar.width != 0)
    scalar = exact_scalar(scalar, expected);
  std::string text = memory_in_test(memory, expected, scalar);
  if (scalar.kind != Scalar::Kind::real || tolerance.error == 0) return text;
  double largest = 1;
  for (size_t at = 0; at < expected.size(); at += scalar.width) {
    const double value = std::abs(scalar.value(expected.substr(at)));
    if (std::isfinite(value)) largest = std::max(largest, value);
  }
  return fmt::format("{} tolerance {:.3g}", text, tolerance.error * largest);
}

std::string input_in_test(const Launch& launch, const LaunchArgument& argument) {
  switch (argument.kind) {
    case ArgumentKind::memory: {
      const LaunchMemory& memory = launch.memories[argument.memory];
      return memory_in_test(memory, memory.before, exact_scalar(scalar_of(memory), memory.before));
    }
    case ArgumentKind::sampler:
      return fmt::format("sampler normalized_coords {:d} addressing_mode {} filter_mode {}",
                         argument.is_normalized,
                         constant_in_test("addressing_mode", argument.addressing, "CL_ADDRESS_"),
                         constant_in_test("filter_mode", argument.filter, "CL_FILTER_"));
    case ArgumentKind::local:
      return fmt::format("buffer uchar[{}] NULL", argument.local_size);
    case ArgumentKind::null:
      return fmt::format("buffer uchar[{}] NULL", sizeof(cl_mem));
    default: {
      const size_t size = argument.bytes.size();
      Scalar scalar = exact_scalar(scalar_named(argument.type), argument.bytes);
      if (scalar_named(argument.type).kind == Scalar::Kind::unknown)
        scalar.width = std::clamp(size / most_lanes, std::min(size, sizeof(cl_uint)), sizeof(cl_ulong));
      return type_with_lanes(scalar, size) + numbers_in(argument.bytes, scalar);
    }
  }
}

std::string obstacle_in(const Launch& launch, const LaunchArgument& argument) {
  const size_t size = argument.bytes.size();
  if (argument.kind == ArgumentKind::value && (!std::has_single_bit(size) || size > sizeof(cl_ulong16)))
    return fmt::format("is a struct of {} bytes", size);
  if (argument.kind != ArgumentKind::memory) return "";
  if (std::ranges::count(launch.arguments, argument.memory, &LaunchArgument::memory) > 1)
    return "has the same memory as another";
  const LaunchMemory& memory = launch.memories[argument.memory];
  if (!memory.image) return "";
  if (memory.image->type != CL_MEM_OBJECT_IMAGE2D && memory.image->type != CL_MEM_OBJECT_IMAGE3D)
    return "is an image that is neither 2D nor 3D";
  return std::has_single_bit(pixel_size(memory)) ? "" : "is an image of three channels";
}

std::string sizes_in_test(const std::vector<uint64_t>& sizes) {
  return sizes.empty() ? "NULL" : fmt::format("{}", fmt::join(sizes, " "));
}

std::string test_section(const Launch& launch, const Tolerance& tolerance) {
  std::string text = fmt::format("kernel_name: {}\n", launch.kernel);
  if (launch.global_size.size() > 1) text += fmt::format("dimensions: {}\n", launch.global_size.size());
  text += fmt::format("global_size: {}\nlocal_size: {}\n", sizes_in_test(launch.global_size),
                      sizes_in_test(launch.local_size));
  if (!launch.global_offset.empty())
    text += fmt::format("global_offset: {}\n", sizes_in_test(launch.global_offset));
  text += "\n[test]\nname: result\n";
  for (size_t place = 0; place < launch.arguments.size(); ++place) {
    const LaunchArgument& argument = launch.arguments[place];
    text += fmt::format("arg_in:  {} {}\n", place, input_in_test(launch, argument));
    if (argument.kind != ArgumentKind::memory) continue;
    if (const LaunchMemory& memory = launch.memories[argument.memory]; memory.expected)
      text += fmt::format("arg_out: {} {}\n", place, output_in_test(memory, *memory.expected, tolerance));
  }
  return text;
}

// A source that was a kernel test file itself has a header, and a file may have only one.
std::string without_header(std::string source) {
  for (size_t start = 0; (start = source.find("/*!", start)) != std::string::npos; ++start) {
    const size_t end = source.find("*/", start + 3);
    if (end != std::string::npos && source[end - 1] == '!') source.replace(start, end + 2 - start, " ");
  }
  return source;
}

}  // namespace

std::string obstacle_to_test_file(const Launch& launch) {
  if (launch.form != Launch::Form::source) return "the program has no source";
  if (launch.options.find_first_of("#\r\n") != std::string::npos ||
      launch.options.find("*/") != std::string::npos || base::trimmed(launch.options).ends_with('\\'))
    return "the build options have characters that its header gives a meaning to";
  for (size_t place = 0; place < launch.arguments.size(); ++place) {
    if (const std::string obstacle = obstacle_in(launch, launch.arguments[place]); !obstacle.empty())
      return fmt::format("argument {} {}", place, obstacle);
  }
  uint64_t size = 0;
  for (const LaunchMemory& memory : launch.memories)
    size +=
        repeated_part(memory.before).size() + (memory.expected ? repeated_part(*memory.expected).size() : 0);
  if (size > most_bytes_in_test)
    return fmt::format("it has more than {} MiB of data", most_bytes_in_test >> 20);
  const bool has_output =
      std::ranges::any_of(launch.memories, [](const auto& one) { return one.expected.has_value(); });
  return has_output || launch.kernel.empty() ? "" : "nothing says what its output should be";
}

std::string kernel_test_file(const Launch& launch, std::string_view heading, const Tolerance& tolerance) {
  if (const std::string obstacle = obstacle_to_test_file(launch); !obstacle.empty())
    throw std::runtime_error("a kernel test file cannot hold this launch, since " + obstacle +
                             "; give --emit FILE.c");
  std::string text = c_comment(base::replaced(heading, "/*!", "/* !")) + "/*!\n[config]\n";
  if (const auto options = base::trimmed(launch.options); !options.empty())
    text += fmt::format("build_options: {}\n", options);
  if (std::ranges::any_of(launch.memories, [](const LaunchMemory& one) { return one.image.has_value(); }))
    text += "need_image_support: true\n";
  if (!launch.kernel.empty()) text += test_section(launch, tolerance);
  return fmt::format("{}!*/\n\n{}\n", text, base::trimmed(without_header(launch.program)));
}

}  // namespace ocltst::replay
