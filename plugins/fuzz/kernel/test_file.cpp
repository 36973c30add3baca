#include "test_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "features.hpp"
#include "printer.hpp"

namespace ocltst::fuzz::kernel {
namespace {

constexpr size_t kWidthOfNumbers = 72;

std::vector<uint64_t> lanes_of(Type type, const Bytes& bytes) {
  std::vector<uint64_t> lanes;
  for (size_t start = 0; start < bytes.size(); start += type.size()) {
    const Value value = Value::load(type, &bytes[start]);
    lanes.insert(lanes.end(), value.bits.begin(), value.bits.begin() + std::ptrdiff_t(type.lanes));
  }
  return lanes;
}

std::string numbers_of(Type type, std::span<const uint64_t> lanes) {
  std::string text;
  size_t line_start = 0;
  for (const uint64_t bits : lanes) {
    if (text.size() - line_start > kWidthOfNumbers) line_start = text.append(" \\\n          ").size();
    text.append(" ").append(lane_text(type, bits));
  }
  return text;
}

std::string buffer_of(Type type, const std::vector<uint64_t>& lanes) {
  size_t period = type.lanes;
  while (!std::equal(lanes.begin() + std::ptrdiff_t(period), lanes.end(), lanes.begin()))
    period += type.lanes;
  const bool repeats = 2 * period <= lanes.size();
  return fmt::format("buffer {}[{}]{}{}", type.name(), lanes.size() / type.lanes, repeats ? " repeat" : "",
                     numbers_of(type, std::span(lanes).first(repeats ? period : lanes.size())));
}

// As numbers, 0 would match -0. As bits, a NaN would not match another.
Type type_to_compare(Type type, const std::vector<uint64_t>& lanes) {
  const bool has_zero =
      std::ranges::any_of(lanes, [&](uint64_t bits) { return (bits & ~type.sign_bit()) == 0; });
  const bool has_nan = std::ranges::any_of(lanes, [&](uint64_t bits) { return clc::is_nan(type, bits); });
  return type.is_float() && has_zero && !has_nan ? clc::unsigned_of(type) : type;
}

std::string argument_lines(const Program& program, const Evaluation& evaluation) {
  std::string text;
  size_t number = 0;
  for (const int id : program.arguments()) {
    const Variable& argument = program.variables[id];
    const Type type = argument.type.plain;
    const std::vector<uint64_t> before = lanes_of(type, contents_of(program, id));
    if (argument.is_output()) {
      const std::vector<uint64_t> after = lanes_of(type, evaluation.memory[id]);
      const Type compared = type_to_compare(type, after);
      if (compared != type) text += fmt::format("# As bits, so that the sign of a zero counts.\n");
      text += fmt::format("arg_out: {} {}\n", number, buffer_of(compared, after));
    }
    text += fmt::format("arg_in:  {} {}\n", number++,
                        argument.space == Space::kPrivate ? type.name() + numbers_of(type, before)
                        : argument.space == Space::kLocal
                            ? fmt::format("buffer {}[{}] NULL", type.name(), program.type_of(id).count)
                            : buffer_of(type, before));
  }
  return text;
}

std::string requirement_lines(const Program& program, const Evaluation& evaluation) {
  const Features features = features_used(program, evaluation);
  const auto line_of = [&](const char* key, std::span<const Need> needs) {
    std::string names;
    for (const auto& [feature, name] : needs) {
      if (features.contains(feature)) names += fmt::format(" {}", name);
    }
    return names.empty() ? names : fmt::format("{}:{}\n", key, names);
  };
  constexpr Need kExtensions[] = {
      {"half", "cl_khr_fp16"}, {"double", "cl_khr_fp64"}, {"sub_group_shuffle", "cl_khr_subgroup_shuffle"}};
  return line_of("require_device_extensions", kExtensions) +
         line_of("require_c_features", kLanguageFeatures) +
         (program.version >= kPlainVersion ? fmt::format("clc_version_min: {}\n", program.version / 10) : "");
}

}  // namespace

std::string lane_text(Type type, uint64_t bits) {
  if (!type.is_float())
    return type.is_signed() ? std::to_string(signed_value(type, bits)) : std::to_string(bits);
  const double real = real_of(type, bits);
  if (std::isnan(real)) return "nan";
  return short_decimal(type, bits).value_or(fmt::format("{:a}", real));
}

std::string test_file_of(const Program& program, const Evaluation& evaluation) {
  const Launch& launch = program.launch;
  const auto sizes = [&](const std::array<size_t, 3>& all) {
    return fmt::format("{}", fmt::join(std::span(all).first(launch.dimensions), " "));
  };
  std::string text = fmt::format("/*!\n[config]\n{}build_options: {}\nkernel_name: {}\n",
                                 requirement_lines(program, evaluation), program.options(), kKernelName);
  if (launch.dimensions > 1) text += fmt::format("dimensions: {}\n", launch.dimensions);
  text += fmt::format("global_size: {}\nlocal_size: {}\n", sizes(launch.global()), sizes(launch.local));
  if (launch.has_offset()) text += fmt::format("global_offset: {}\n", sizes(launch.offset));
  return text + "\n[test]\nname: result\n" + argument_lines(program, evaluation) + "!*/\n\n" +
         source_of(program);
}

}  // namespace ocltst::fuzz::kernel
