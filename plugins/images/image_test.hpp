#pragma once

#include <string_view>
#include <vector>

#include "picture.hpp"
#include "pixels.hpp"

namespace ocltst::images {

inline constexpr size_t kWorkItems = 256;

struct Making {
  cl_mem_flags access = CL_MEM_READ_ONLY;
  Storage storage = kCopied;
  Values values = Values::kOrdinary;
};

inline const std::vector<Labelled<Values>> kBothValues = {{"ordinary", Values::kOrdinary},
                                                          {"extreme", Values::kExtreme}};

// The `kind` argument of the kernels.
cl_int kind_of(const Format& format);
std::vector<cl_int4> places_in(const Box& box);
std::string place_text(const Triple& place);
std::string box_text(const Box& box);

// The fixture holds the pictures that it gives until the sub-test's end.
class ImageTest : public Test {
 protected:
  bool can_write_in_kernels(const ImageType& type);
  void require_image_type(const ImageType& type);
  void require_kernel_writes(const ImageType& type, const Format& format);

  // Has random pixels. Skips if the device does not list the format for the type and the access.
  Picture& picture(const ImageType& type, const Format& format, const Triple& extent, const Making& how = {});
  // Creates the image that the picture describes.
  Image create_image(const Picture& of, cl_mem_flags flags, void* host, cl_mem parent);
  Bytes random_pixels(const Picture& of, size_t count, Values values = Values::kOrdinary);
  std::vector<Colour> random_colours(const Format& format, size_t count, Values values = Values::kOrdinary);

  // Touches no edge where the extent allows that.
  Box inner_box(const Triple& extent);
  // An inner box, the last pixel and the whole image.
  std::vector<Box> boxes_in(const Picture& of);
  // Pitches with gaps, which every call accepts for this type.
  static BoxPlace padded(const Picture& of, const Triple& region);

  // These three block.
  Bytes read_box(const Picture& source, const Box& box);
  void write_random(Picture& target, const Box& box);
  // Runs a kernel whose arguments start (image, places, colours, count, kind), and gives the colours.
  std::vector<Colour> run_reader(const cl::Kernel& reader, const Picture& source, const cl::Buffer& places,
                                 size_t count);

  cl::Kernel image_kernel(const Picture& of, std::string_view name, std::string_view file = "access.cl",
                          std::string_view options = {});
  cl::Buffer colour_buffer(const Format& format, const std::vector<Colour>& colours);
  std::vector<Colour> read_colours(const Format& format, const Buffer<cl_uint>& bits);
  // Enqueues a kernel that writes a colour to each pixel of the box.
  void store_colours(const Picture& target, const Box& box, const std::vector<Colour>& colours);

  // Compares memory that starts with a pixel, but for the bits of pixels that belong to no channel.
  void expect_pixels(const Picture& of, Bytes actual, Bytes expected, std::string_view what,
                     Where where = Where::current());
  void expect_image(const Picture& source, std::string_view what, Where where = Where::current());
  // The box holds the colours, or one colour throughout, and the rest is unchanged. Takes over their
  // rounding.
  void expect_stored(Picture& target, const Box& box, const std::vector<Colour>& colours,
                     Where where = Where::current());
  // The colours are those of the box's pixels.
  void expect_colours(const Picture& source, const Box& box, const std::vector<Colour>& colours,
                      std::string_view what, Where where = Where::current());
  // Before the failure of a read. A wrong alpha of a format that has none is one bug in many tests.
  void blame_missing_alpha(const Format& format, const Colour& expected, Colour actual,
                           std::string_view cause);
  void expect_kernel_reads(const Picture& source, const Box& box, Where where = Where::current());
  // Before failing on a colour of the last that were read: says what would have been right.
  void tell_wanted_colour(const Format& format, size_t index, const Colour& expected,
                          const std::function<bool(const Colour&)>& is_right);

 private:
  std::vector<cl_uint> colour_words_;  // As they were last read.

  size_t pixel_size_of(const ImageType& type, const Format& format, cl_mem_flags access);
};

// Drivers have a path for each type and for each format, but seldom for a pair of them. So a test takes every
// format in 2D and a few in the other types, and leaves the whole matrix to a slow twin.
enum class Coverage { kEach, kMatrix };

inline const std::vector<ImageType> kTypesBut2d = {k1d, k1dBuffer, k1dArray, k2dArray, k3d};

// One for each size of pixel, and each kind of colour among them.
inline std::vector<Format> few_formats() {
  return formats_named({"r8", "r16ui", "bgra8", "rgba16i", "rgba32f"});
}

template <class T>
class WholeMatrix : public T {
 public:
  WholeMatrix() : T(Coverage::kMatrix) {}
};

template <class T>
using RegisterMatrix = Register<WholeMatrix<T>>;

#define OCLTST_TEST_AND_MATRIX(Class, requirement) \
  OCLTST_TEST(Class, .rule = (requirement));       \
  const RegisterMatrix<Class> matrix_of_##Class(#Class "Matrix", {.tags = {"slow"}, .rule = (requirement)})

// Sub-tests for types and formats, and then for other sizes and storages.
template <class Base>
class EveryImage : public Base {
 public:
  explicit EveryImage(Coverage coverage = Coverage::kEach)
      : type(this, "type", coverage == Coverage::kEach ? std::vector{k2d} : kTypesBut2d) {
    if (coverage == Coverage::kMatrix) return;
    const Block types(this, type.with(kTypesBut2d), format.with(few_formats()));
    const Block sizes(this, type.with(kImageTypes), format.with(formats_named({"r8", "rgba32f"})),
                      size.with(kOtherSizes));
    const Block storages(this, type.with(kImageTypes), format.with(formats_named({"rgba8ui"})),
                         storage.with(kOtherStorages));
  }

 protected:
  Axis<ImageType> type;
  Axis<Format> format{this, "format", Format::all()};
  Axis<Size> size{this, "size", {kOddSize}};
  Axis<Storage> storage{this, "storage", {kCopied}};

  Picture& subject(cl_mem_flags access = CL_MEM_READ_ONLY) {
    return this->picture(*type, *format, size->of(*type), {access, *storage});
  }
};
using EveryImageTest = EveryImage<ImageTest>;

}  // namespace ocltst::images
