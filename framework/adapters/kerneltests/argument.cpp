#include "argument.hpp"

#include <fmt/core.h>

#include <utility>

#include <ocltst/api/names.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::kerneltests {
namespace {

using Form = decltype(Argument::form);

ElementType take_type(Words& words) {
  const auto type = ElementType::named(base::lower_case(words.peek()));
  if (!type) words.reject("a type such as int or float4");
  words.take("a type");
  return *type;
}

// `KEYWORD NAME`, where NAME is a constant of `group` less its `prefix`.
cl_uint take_constant(Words& words, std::string_view keyword, std::string_view group,
                      std::string_view prefix) {
  words.expect(keyword);
  const std::string name = std::string(prefix).append(words.peek());
  const auto value = name.find('|') == std::string::npos ? api::constant_value(group, name) : std::nullopt;
  if (!value) words.reject(fmt::format("a known {}", keyword));
  words.take(keyword);
  return *value;
}

// Multiplies the number of elements by the next word.
uint64_t take_extent(Words& words, Values& values) {
  const uint64_t extent = words.take_count("a size");
  if (extent == 0) throw std::invalid_argument("a size must be at least 1");
  if (extent > UINT64_MAX / values.size()) throw std::invalid_argument("the size is over 2^64 bytes");
  values.count *= extent;
  return extent;
}

// Returns whether the numbers are to be repeated.
bool take_contents(Words& words, Values& values) {
  if (words.accept("null")) {
    values.fill = Values::kNull;
    return false;
  }
  if (words.accept("random")) {
    values.fill = Values::kRandom;
    return false;
  }
  const bool repeated = words.accept("repeat");
  const auto is_keyword = [](const std::string& word) {
    return word == "tolerance" || word.starts_with("image_");
  };
  while (!words.empty() && !is_keyword(base::lower_case(words.peek()))) {
    append_lane(values.pattern, parse_lane(words.take("a number"), values.type), values.type);
  }
  if (values.pattern.empty()) words.reject("a number");
  return repeated;
}

InImage take_image(Words& words, Values& values) {
  InImage image;
  words.expect("image_type");
  const bool solid = words.accept("3d");
  if (!solid && !words.accept("2d")) words.reject("2d or 3d");
  image.type = solid ? CL_MEM_OBJECT_IMAGE3D : CL_MEM_OBJECT_IMAGE2D;
  constexpr const char* kExtents[] = {"image_width", "image_height", "image_depth"};
  for (size_t axis = 0; axis < (solid ? 3 : 2); ++axis) {
    words.expect(kExtents[axis]);
    image.extent[axis] = take_extent(words, values);
  }
  image.order = take_constant(words, "image_channel_order", "channel_order", "");
  image.channel = take_constant(words, "image_channel_data_type", "channel_type", "");
  return image;
}

AsSampler take_sampler(Words& words) {
  words.expect("normalized_coords");
  return {.normalized = words.take_truth(),
          .addressing = take_constant(words, "addressing_mode", "addressing_mode", "ADDRESS_"),
          .filter = take_constant(words, "filter_mode", "filter_mode", "FILTER_")};
}

Allowance take_tolerance(Words& words, ElementType type) {
  if (!type.is_float()) {
    const uint64_t whole = words.take_count("a tolerance of 0 or more");
    if (words.accept("ulp")) throw std::invalid_argument("a tolerance in ulp needs half, float or double");
    return {.whole = whole};
  }
  const double real = parse_real(words.take("a tolerance"));
  if (!(real >= 0)) throw std::invalid_argument("a tolerance must be 0 or more");
  return {.real = real, .in_ulps = words.accept("ulp")};
}

Form take_form(Words& words, Values& values) {
  if (words.accept("sampler")) return take_sampler(words);
  const bool buffer = words.accept("buffer");
  const bool image = !buffer && words.accept("image");
  values.type = take_type(words);
  Form form;
  if (buffer) {
    form = InBuffer{};
    words.expect("[");
    take_extent(words, values);
    words.expect("]");
  }
  const bool repeated = take_contents(words, values);
  if (image) {
    form = take_image(words, values);
    if (values.fill == Values::kNull) throw std::invalid_argument("an image cannot be NULL");
  }

  const uint64_t given = values.pattern.size() / values.type.lane_size;
  const uint64_t needed = values.count * values.type.lanes;
  if (values.fill == Values::kPattern && !repeated && given != needed) {
    throw std::invalid_argument(fmt::format("{}{} takes {} number{}, not {}", values.type.name(),
                                            buffer || image ? fmt::format("[{}]", values.count) : "", needed,
                                            needed == 1 ? "" : "s", given));
  }
  return form;
}

void require_output(const Form& form, const Values& values) {
  if (!std::holds_alternative<InBuffer>(form) && !std::holds_alternative<InImage>(form)) {
    throw std::invalid_argument("only a buffer or an image can be an output");
  }
  if (values.fill != Values::kPattern) throw std::invalid_argument("an output cannot be NULL or random");
}

void require_same_object(const Argument& argument, const Form& form, size_t other_line) {
  if (argument.form != form) {
    throw std::invalid_argument(fmt::format("line {} makes it another kind of object", other_line));
  }
  if (argument.in->fill == Values::kNull) throw std::invalid_argument("a NULL buffer cannot be an output");
  if (argument.in->size() != argument.out->size()) {
    throw std::invalid_argument(
        fmt::format("arg_in has {} bytes, but arg_out has {}", argument.in->size(), argument.out->size()));
  }
}

}  // namespace

void read_argument(Words& words, bool output, size_t line, Case& test) {
  const uint64_t index = words.take_count("the argument's number");
  Values values{.line = line};
  const Form form = take_form(words, values);
  if (output) require_output(form, values);
  if (words.accept("tolerance")) {
    if (!output) throw std::invalid_argument("only an output has a tolerance");
    values.tolerance = take_tolerance(words, values.type);
  }
  words.expect_end();

  Argument& argument = test.arguments.try_emplace(index, Argument{.form = form}).first->second;
  auto& slot = output ? argument.out : argument.in;
  if (slot) throw std::invalid_argument(fmt::format("line {} already gives argument {}", slot->line, index));
  slot = std::move(values);
  if (const auto& other = output ? argument.in : argument.out)
    require_same_object(argument, form, other->line);
}

}  // namespace ocltst::kerneltests
