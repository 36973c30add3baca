// Buffers, SVM and images.
#include <ocltst/sdk/box.hpp>
#include <ocltst/sdk/record.hpp>
#include <ocltst/sdk/test.hpp>

namespace ocltst {
namespace {

constexpr Triple kImageOrigin{};

Triple region_of(const cl::Image& image) {
  const size_t width = image.getImageInfo<CL_IMAGE_WIDTH>();
  switch (image.getInfo<CL_MEM_TYPE>()) {
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {width, image.getImageInfo<CL_IMAGE_ARRAY_SIZE>(), 1};
    case CL_MEM_OBJECT_IMAGE2D:
      return {width, image.getImageInfo<CL_IMAGE_HEIGHT>(), 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {width, image.getImageInfo<CL_IMAGE_HEIGHT>(), image.getImageInfo<CL_IMAGE_ARRAY_SIZE>()};
    case CL_MEM_OBJECT_IMAGE3D:
      return {width, image.getImageInfo<CL_IMAGE_HEIGHT>(), image.getImageInfo<CL_IMAGE_DEPTH>()};
    default:
      return {width, 1, 1};
  }
}

size_t bytes_in(const cl::Image& image, const Triple& region) {
  return region[0] * region[1] * region[2] * image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>();
}

Triple region_filled_by(Test& test, const cl::Image& image, size_t size, Where where) {
  const Triple region = region_of(image);
  if (const size_t needed = bytes_in(image, region); needed != size) {
    detail::Record::of(&test).fail_set_up(
        fmt::format("the image holds {} bytes, but the values hold {}", needed, size), where);
  }
  return region;
}

}  // namespace

cl::Buffer Test::copy_to_buffer(const void* data, size_t size, cl_mem_flags flags, Where where) {
  return cl::Buffer(check_created(
      [&](cl_int* code) {
        return clCreateBuffer(context()(), flags | CL_MEM_COPY_HOST_PTR, size, const_cast<void*>(data), code);
      },
      "clCreateBuffer", where));
}

void Test::read_bytes(const cl::Buffer& buffer, size_t offset, size_t size, void* out, Where where) {
  check(clEnqueueReadBuffer(queue()(), buffer(), CL_TRUE, offset, size, out, 0, nullptr, nullptr),
        "clEnqueueReadBuffer", where);
}

void Test::write_bytes(const cl::Buffer& buffer, size_t offset, size_t size, const void* data, Where where) {
  check(clEnqueueWriteBuffer(queue()(), buffer(), CL_TRUE, offset, size, data, 0, nullptr, nullptr),
        "clEnqueueWriteBuffer", where);
}

void Test::fill_bytes(const cl::Buffer& buffer, const void* pattern, size_t size, size_t first, size_t count,
                      Where where) {
  require_version(1, 2);
  check(clEnqueueFillBuffer(queue()(), buffer(), pattern, size, first * size, count * size, 0, nullptr,
                            nullptr),
        "clEnqueueFillBuffer", where);
}

SvmPointer& Test::allocate_svm(size_t size, cl_svm_mem_flags flags, cl_uint alignment, Where where) {
  require_svm();
  SvmPointer& memory = hold(SvmPointer(nullptr, detail::SvmDeleter{context()}));
  memory.reset(static_cast<uint8_t*>(clSVMAlloc(context()(), flags, size, alignment)));
  if (!memory) fail(fmt::format("clSVMAlloc returned NULL for {} bytes", size), where);
  return memory;
}

Image Test::poisoned_image(cl_image_format format, const cl_image_desc& description, cl_mem_flags flags,
                           Where where) {
  require_version(1, 2);
  require_image_format(format, description.image_type, flags);
  Image image(check_created(
      [&](cl_int* code) { return clCreateImage(context()(), flags, &format, &description, nullptr, code); },
      "clCreateImage", where));
  write_image(image, poisoned(image_bytes(image)), where);
  return image;
}

size_t Test::image_bytes(const cl::Image& image) { return bytes_in(image, region_of(image)); }

void Test::read_pixels(const cl::Image& image, void* out, size_t size, Where where) {
  const Triple region = region_filled_by(*this, image, size, where);
  check(clEnqueueReadImage(queue()(), image(), CL_TRUE, kImageOrigin.data(), region.data(), 0, 0, out, 0,
                           nullptr, nullptr),
        "clEnqueueReadImage", where);
}

void Test::write_pixels(const cl::Image& image, const void* data, size_t size, Where where) {
  const Triple region = region_filled_by(*this, image, size, where);
  check(clEnqueueWriteImage(queue()(), image(), CL_TRUE, kImageOrigin.data(), region.data(), 0, 0, data, 0,
                            nullptr, nullptr),
        "clEnqueueWriteImage", where);
}

}  // namespace ocltst
