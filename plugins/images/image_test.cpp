// Making pictures, and moving their pixels.
#include "image_test.hpp"

#include <algorithm>
#include <span>

#include <ocltst/clc/mismatches.hpp>

namespace ocltst::images {

std::string place_text(const Triple& place) {
  return fmt::format("({}, {}, {})", place[0], place[1], place[2]);
}

std::string box_text(const Box& box) {
  return fmt::format("region {} at {}", place_text(box.region), place_text(box.origin));
}

void ImageTest::require_image_type(const ImageType& type) {
  require_images();
  if (type.cl != k2d.cl && type.cl != k3d.cl) require_version(1, 2);
  if (type.cl == k3d.cl) {
    require(device().getInfo<CL_DEVICE_IMAGE3D_MAX_WIDTH>() > 0, "the device has no 3D images");
  }
}

size_t ImageTest::pixel_size_of(const ImageType& type, const Format& format, cl_mem_flags access) {
  if (format.size == format.size_with_x) return format.size;
  Picture probe{type, format, type.reduced({2, 2, 2}, 1), 0};
  if (type.cl == k1dBuffer.cl) probe.buffer = poisoned_buffer(2 * format.size_with_x);
  const size_t size =
      create_image(probe, access, nullptr, probe.buffer()).getImageInfo<CL_IMAGE_ELEMENT_SIZE>();
  if (size != format.size && size != format.size_with_x)
    fail(fmt::format("CL_IMAGE_ELEMENT_SIZE is {}", size));
  return size;
}

Image ImageTest::create_image(const Picture& of, cl_mem_flags flags, void* host, cl_mem parent) {
  const auto [width, height, depth] = of.extent;
  const size_t row_pitch = of.host_pitches.row_pitch;
  const size_t slice_pitch = of.type.has_slices() ? of.host_pitches.slice_pitch : 0;
  const cl_image_format* format = &of.format.cl;
  if (has_version(1, 2)) {
    cl_image_desc description{of.type.cl, width, 0, 0, 0, row_pitch, slice_pitch, 0, 0, {parent}};
    if (of.type.dimensions >= 2) description.image_height = height;
    if (of.type.has_slices())
      (of.type.layered ? description.image_array_size : description.image_depth) = depth;
    return Image(OCLTST_CREATE(clCreateImage, context()(), flags, format, &description, host));
  }
  if (of.type.cl == k2d.cl) {
    return Image(OCLTST_CREATE(clCreateImage2D, context()(), flags, format, width, height, row_pitch, host));
  }
  require(depth > 1, "before OpenCL 1.2, a 3D image has at least two slices");
  return Image(OCLTST_CREATE(clCreateImage3D, context()(), flags, format, width, height, depth, row_pitch,
                             slice_pitch, host));
}

Picture& ImageTest::picture(const ImageType& type, const Format& format, const Triple& extent,
                            const Making& how) {
  require_image_type(type);
  require(!format.is_depth() || type.dimensions == 2, "depth images are 2D");
  require_image_format(format.cl, type.cl, how.access);
  Bytes& host_memory = hold(Bytes());  // First, so that it outlasts the image.
  Picture& made = hold(Picture{type, format, extent, pixel_size_of(type, format, how.access)});
  made.expected = random_pixels(made, made.whole().count(), how.values);

  const cl_mem_flags flags = how.storage.flags;
  uint8_t* host = nullptr;
  if (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) {
    constexpr size_t kPage = 4096;
    if (how.storage.pitched && type.cl != k1dBuffer.cl) made.host_pitches = padded(made, extent);
    if (how.storage.pitched && (flags & CL_MEM_USE_HOST_PTR) && type.has_slices())
      set_cause("slices in padded host memory");
    host_memory = poisoned(made.host_pitches.slice_step(made.in_bytes(extent)) * extent[2] + kPage);
    host = host_memory.data() + -reinterpret_cast<uintptr_t>(host_memory.data()) % kPage;
    made.get(made.whole(), host, made.host_pitches);
  }

  if (type.cl == k1dBuffer.cl) {
    made.buffer = cl::Buffer(context(), flags, made.expected.size(), host);
    made.image = create_image(made, how.access & ~CL_MEM_KERNEL_READ_AND_WRITE, nullptr, made.buffer());
  } else {
    // That flag is only for the query of formats.
    made.image = create_image(made, (how.access & ~CL_MEM_KERNEL_READ_AND_WRITE) | flags, host, nullptr);
  }

  if (flags & CL_MEM_USE_HOST_PTR) {
    made.host_pointer = host;
  } else if (host) {
    std::ranges::fill(host_memory, kPoison);  // The driver must have taken its copy by now.
  } else {
    write_random(made, made.whole());
  }
  return made;
}

Bytes ImageTest::random_pixels(const Picture& of, size_t count, Values values) {
  Bytes pixels(count * of.pixel_size);
  Random& random = rng();
  for (size_t i = 0; i < count; ++i) randomise_pixel(of.format, values, random, &pixels[i * of.pixel_size]);
  return pixels;
}

std::vector<Colour> ImageTest::random_colours(const Format& format, size_t count, Values values) {
  std::vector<Colour> colours(count);
  Random& random = rng();
  for (Colour& colour : colours) colour = random_colour(format, values, random);
  return colours;
}

Box ImageTest::inner_box(const Triple& extent) {
  Box box{{}, extent};
  for (size_t axis = 0; axis < 3; ++axis) {
    if (extent[axis] < 4) continue;
    box.origin[axis] = rng().between<size_t>(1, extent[axis] / 2 - 1);
    box.region[axis] = rng().between<size_t>(2, extent[axis] - 1 - box.origin[axis]);
  }
  return box;
}

std::vector<Box> ImageTest::boxes_in(const Picture& of) {
  return {inner_box(of.extent), {of.whole().place(of.whole().count() - 1), {1, 1, 1}}, of.whole()};
}

BoxPlace ImageTest::padded(const Picture& of, const Triple& region) {
  const size_t row = (region[0] + 3) * of.pixel_size;
  if (!of.type.has_slices()) return {{}, row};
  // A 1D array whose two pitches differ has a test of its own.
  return {{}, row, of.type.dimensions == 1 ? row : row * (region[1] + 2)};
}

Bytes ImageTest::read_box(const Picture& source, const Box& box) {
  Bytes pixels = poisoned(box.count() * source.pixel_size);
  queue().enqueueReadImage(source.image, CL_TRUE, source.type.for_api(box.origin),
                           source.type.for_api(box.region), 0, 0, pixels.data());
  return pixels;
}

void ImageTest::write_random(Picture& target, const Box& box) {
  const Bytes pixels = random_pixels(target, box.count());
  queue().enqueueWriteImage(target.image, CL_TRUE, target.type.for_api(box.origin),
                            target.type.for_api(box.region), 0, 0, pixels.data());
  target.set(box, pixels.data());
}

void ImageTest::expect_pixels(const Picture& of, Bytes actual, Bytes expected, std::string_view what,
                              Where where) {
  if (actual != expected) {
    const Bytes mask = channel_mask(of.format, of.pixel_size);
    for (size_t i = 0; i < actual.size(); ++i) {
      expected[i] ^= (expected[i] ^ actual[i]) & ~mask[i % mask.size()];
    }
  }
  expect_equal(actual, expected, what, where);
}

void ImageTest::expect_image(const Picture& source, std::string_view what, Where where) {
  expect_pixels(source, read_box(source, source.whole()), source.expected, what, where);
}

void ImageTest::expect_stored(Picture& target, const Box& box, const std::vector<Colour>& colours,
                              Where where) {
  const Format& format = target.format;
  const Bytes actual = read_box(target, target.whole());
  const bool embedded = is_embedded_profile();
  clc::Mismatches mismatches(*this);
  for (size_t i = 0; i < box.count(); ++i) {
    const Colour& colour = colours[i % colours.size()];
    const size_t offset = target.offset_of(box.place(i));
    const std::span pixel(&actual[offset], target.pixel_size);
    if (!is_stored_as(format, colour, pixel.data(), embedded)) {
      const bool unchanged = std::equal(pixel.begin(), pixel.end(), &target.expected[offset]);
      const bool has_nan = std::ranges::any_of(colour, [](double part) { return std::isnan(part); });
      mismatches.add(
          has_nan && !unchanged,
          fmt::format("pixel {} was given {}, but holds {}{}", place_text(box.place(i)),
                      colour_text(format, colour), colour_text(format, decode(format, pixel.data())),
                      unchanged ? " (never written)" : ""),
          where);
    }
    std::ranges::copy(pixel, &target.expected[offset]);
  }
  expect_pixels(target, actual, target.expected, "the pixels around those that were written", where);
  mismatches.report();
}

}  // namespace ocltst::images
