// The part of ImageTest that runs kernels.
#include <algorithm>
#include <iterator>

#include <ocltst/sdk/wanted.hpp>

#include "image_test.hpp"

namespace ocltst::images {

cl_int kind_of(const Format& format) {
  if (!format.is_integer()) return 'f';
  return format.encoding() == Encoding::kSigned ? 'i' : 'u';
}

std::vector<cl_int4> places_in(const Box& box) {
  std::vector<cl_int4> places(box.count());
  for (size_t i = 0; i < places.size(); ++i) std::ranges::copy(box.place(i), places[i].s);
  return places;
}

bool ImageTest::can_write_in_kernels(const ImageType& type) {
  if (type.cl == k3d.cl) return has_extension("cl_khr_3d_image_writes");
  return type.cl != k2dArray.cl || !is_embedded_profile() || has_extension("cles_khr_2d_image_array_writes");
}

void ImageTest::require_kernel_writes(const ImageType& type, const Format& format) {
  require(can_write_in_kernels(type), "the device's kernels cannot write this type of image");
  if (format.encoding() == Encoding::kSrgb) require_extension("cl_khr_srgb_image_writes");
}

cl::Kernel ImageTest::image_kernel(const Picture& of, std::string_view name, std::string_view file,
                                   std::string_view options) {
  std::string all = fmt::format("-D{} {}", of.type.macro, options);
  // A device that only reads depth images need not have their write functions.
  const bool read_only =
      of.format.is_depth() && !has_image_format(of.format.cl, of.type.cl, CL_MEM_WRITE_ONLY);
  if (can_write_in_kernels(of.type) && !read_only) all += " -DWRITABLE";
  if (of.format.is_depth()) all += " -DDEPTH " + (options.empty() ? newest_c_option() : "");
  return kernel(file, name, all);
}

cl::Buffer ImageTest::colour_buffer(const Format& format, const std::vector<Colour>& colours) {
  std::vector<cl_uint> words;
  for (const Colour& colour : colours) std::ranges::copy(to_bits(format, colour), std::back_inserter(words));
  return buffer_from(words);
}

std::vector<Colour> ImageTest::read_colours(const Format& format, const Buffer<cl_uint>& bits) {
  const auto& words = colour_words_ = read(bits);
  std::vector<Colour> colours;
  for (size_t i = 0; i < words.size(); i += 4) {
    colours.push_back(from_bits(format, {words[i], words[i + 1], words[i + 2], words[i + 3]}));
  }
  return colours;
}

void ImageTest::tell_wanted_colour(const Format& format, size_t index, const Colour& expected,
                                   const std::function<bool(const Colour&)>& is_right) {
  const ColourBits right = to_bits(format, expected);
  for (size_t component = 0; component < right.size(); ++component) {
    const auto is_right_with = [&](uint64_t word) {
      ColourBits bits = right;
      bits[component] = word;
      return is_right(from_bits(format, bits));
    };
    const cl_uint& actual = colour_words_.at(right.size() * index + component);
    if (is_right_with(actual)) continue;
    const ElementType type = format.is_integer() ? element_type<cl_uint> : element_type<cl_float>;
    return tell_wanted_around(*this, type, &actual, right[component], is_right_with);
  }
}

std::vector<Colour> ImageTest::run_reader(const cl::Kernel& reader, const Picture& source,
                                          const cl::Buffer& places, size_t count) {
  const auto bits = poisoned_buffer<cl_uint>(4 * count);
  launch(reader, kWorkItems, source.image, places, bits, static_cast<cl_uint>(count), kind_of(source.format));
  return read_colours(source.format, bits);
}

void ImageTest::store_colours(const Picture& target, const Box& box, const std::vector<Colour>& colours) {
  launch(image_kernel(target, "store"), kWorkItems, target.image, hold(buffer_from(places_in(box))),
         hold(colour_buffer(target.format, colours)), static_cast<cl_uint>(box.count()),
         kind_of(target.format));
}

void ImageTest::blame_missing_alpha(const Format& format, const Colour& expected, Colour actual,
                                    std::string_view cause) {
  const auto gives_alpha = [](const Channel& channel) { return channel.name == 'a' || channel.name == 'i'; };
  actual[3] = expected[3];
  if (std::ranges::none_of(format.channels, gives_alpha) &&
      is_read_as(format, expected, actual, is_embedded_profile()))
    set_cause(cause);
}

void ImageTest::expect_colours(const Picture& source, const Box& box, const std::vector<Colour>& colours,
                               std::string_view what, Where where) {
  const Format& format = source.format;
  const bool embedded = is_embedded_profile();
  for (size_t i = 0; i < box.count(); ++i) {
    const Colour expected = decode(format, &source.expected[source.offset_of(box.place(i))]);
    const auto is_right = [&](const Colour& colour) {
      return is_read_as(format, expected, colour, embedded);
    };
    if (is_right(colours[i])) continue;
    blame_missing_alpha(format, expected, colours[i], "alpha of a format without one");
    tell_wanted_colour(format, i, expected, is_right);
    fail(fmt::format("{} of pixel {}: expected {}, got {}", what, place_text(box.place(i)),
                     colour_text(format, expected), colour_text(format, colours[i])),
         where);
  }
  expect(box.count() > 0, "some pixel was compared", where);
}

void ImageTest::expect_kernel_reads(const Picture& source, const Box& box, Where where) {
  const auto colours =
      run_reader(image_kernel(source, "load"), source, buffer_from(places_in(box)), box.count());
  expect_colours(source, box, colours, "a kernel's read", where);
}

}  // namespace ocltst::images
