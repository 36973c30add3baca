#include "not_finite.hpp"

#include <cstring>

#include <ocltst/host/note_codes.hpp>

namespace ocltst::memcheck {
namespace {

using kernel_source::Element;

struct FloatFormat {
  size_t size = 0;  // 0 for what is no float.
  uint64_t exponent = 0;

  uint64_t bits_at(const void* address) const {
    uint64_t bits = 0;
    std::memcpy(&bits, address, size);
    return bits;
  }
  bool is_finite(uint64_t bits) const { return (bits & exponent) != exponent; }
  bool is_nan(uint64_t bits) const { return (bits & (exponent - 1) & ~exponent) != 0; }
};

FloatFormat float_format(Element element) {
  if (element == Element::half) return {2, 0x7c00};
  if (element == Element::single) return {4, 0x7f800000};
  return element == Element::double_precision ? FloatFormat{8, 0x7ff0000000000000} : FloatFormat();
}

Element element_of_argument(const Launch& launch, size_t index) {
  const Memory* memory = launch.arguments[index].memory.get();
  if (!memory || !memory->is_image()) return launch.traits->parameters[index].element;
  const uint64_t type = memory->extent.shape.channel_type;
  return type == CL_FLOAT ? Element::single : type == CL_HALF_FLOAT ? Element::half : Element::integer;
}

// The first that is not finite, and is not so in `before` too.
std::optional<uint64_t> first_not_finite(const unsigned char* bytes, Range range, FloatFormat format,
                                         const unsigned char* before = nullptr) {
  for (uint64_t at = range.begin; format.size != 0 && at + format.size <= range.end; at += format.size) {
    if (!format.is_finite(format.bits_at(bytes + at)) &&
        (!before || format.is_finite(format.bits_at(before + at))))
      return at;
  }
  return std::nullopt;
}

Range copied_range(const Launch& launch, size_t region, size_t index) {
  return launch.regions[region].in_copy(launch.arguments[index].memory->bytes).hull();
}

bool is_given_one(const Rehearsal& rehearsal) {
  const Launch& launch = rehearsal.launch();
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    const Argument& argument = launch.arguments[index];
    if (argument.memory || !argument.value) continue;
    const FloatFormat format = float_format(element_of_argument(launch, index));
    if (first_not_finite(reinterpret_cast<const unsigned char*>(argument.value->data()), {0, argument.size},
                         format))
      return true;
  }
  for (size_t region = 0; region < launch.regions.size(); ++region) {
    for (const size_t index : launch.regions[region].arguments) {
      if (first_not_finite(rehearsal.given()[region].data(), copied_range(launch, region, index),
                           float_format(element_of_argument(launch, index))))
        return true;
    }
  }
  return false;
}

}  // namespace

bool check_finite(const Rehearsal& rehearsal, Findings& findings) {
  const Launch& launch = rehearsal.launch();
  for (size_t region = 0; region < launch.regions.size(); ++region) {
    const Bytes& before = rehearsal.given()[region];
    const Bytes& after = rehearsal.baseline()[region];
    if (before == after) continue;
    for (const size_t index : launch.regions[region].arguments) {
      const Element element = element_of_argument(launch, index);
      if (element == Element::unknown) {
        findings.report_partly_checked(
            launch.origin, "NaNs are not looked for",
            fmt::format("the type of the numbers in argument {} is not known", index));
      }
      const FloatFormat format = float_format(element);
      const auto found =
          first_not_finite(after.data(), copied_range(launch, region, index), format, before.data());
      if (!found) continue;
      if (is_given_one(rehearsal)) return false;
      const Operand& operand = launch.operands.at(index);
      const uint64_t stored = launch.regions[region].in_storage(*found);
      findings.report({api::codes::not_finite, launch.origin,
                       fmt::format("writes {} to {}, with none in its inputs",
                                   format.is_nan(format.bits_at(&after[*found])) ? "a NaN" : "an infinity",
                                   operand.place(stored)),
                       operand, stored});
      return true;
    }
  }
  return false;
}

}  // namespace ocltst::memcheck
