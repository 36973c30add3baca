#include <algorithm>

#include "image_test.hpp"

namespace ocltst::images {
namespace {

class FormatList : public ImageTest {
  Axis<ImageType> type{this, "type", kImageTypes};
  Axis<cl_mem_flags> access{this,
                            "access",
                            {{"read_only", CL_MEM_READ_ONLY},
                             {"write_only", CL_MEM_WRITE_ONLY},
                             {"kernel_read_write", CL_MEM_KERNEL_READ_AND_WRITE}}};

  void run() override {
    require_image_type(*type);
    if (*access != CL_MEM_READ_ONLY) require_kernel_writes(*type, Format::all()[0]);
    if (*access == CL_MEM_KERNEL_READ_AND_WRITE) {
      require_feature("__opencl_c_read_write_images");
      require(!is_embedded_profile(), "only the full profile has a minimum for this access");
    }
    std::vector<cl::ImageFormat> listed;
    context().getSupportedImageFormats(*access, type->cl, &listed);

    std::string missing;
    for (const Format& format : required()) {
      if (std::ranges::none_of(listed, [&](const auto& one) { return format.is(one); }))
        missing += " " + format.label;
    }
    expect(missing.empty(), "the list has the required formats" + missing);
    for (const cl_image_format& one : listed) {
      if (std::ranges::any_of(Format::all(), [&](const Format& format) { return format.is(one); })) continue;
      log(fmt::format("not tested: channel order {:#x} with type {:#x}", one.image_channel_order,
                      one.image_channel_data_type));
    }
  }

  std::vector<Format> required() {
    const bool both = *access == CL_MEM_KERNEL_READ_AND_WRITE;
    const bool full_2x = has_version(2, 0) && !has_version(3, 0) && !is_embedded_profile();
    std::vector<Format> formats;
    for (const Format& format : Format::all()) {
      const auto [order, data] = format.cl;
      const bool order_needed =
          order == CL_RGBA || (order == CL_R && (both || full_2x)) || (order == CL_RG && full_2x && !both);
      const bool type_needed = format.encoding() == Encoding::kSnorm ? full_2x && !both
                               : data == CL_UNORM_INT16              ? !both
                                                                     : data != CL_UNORM_INT_101010_2;
      const bool also_needed =
          (format.label == "bgra8" && !is_embedded_profile()) ||
          (full_2x && type->dimensions == 2 && format.is_depth()) ||
          (full_2x && format.label == "srgba8" && *access == CL_MEM_READ_ONLY && type->cl != k1dBuffer.cl);
      if ((order_needed && type_needed) || (also_needed && !both)) formats.push_back(format);
    }
    return formats;
  }
};
OCLTST_TEST(FormatList,
            .rule =
                "OpenCL API, section 5.3.2.1: clGetSupportedImageFormats lists at least the formats that the "
                "device's version and profile require.",
            .severity = Severity::kMajor);

class ImageQueries : public ImageTest {
  Axis<ImageType> type{this, "type", kImageTypes};
  Axis<Storage> storage{this, "storage", kOtherStorages};

  void run() override {
    const Picture& source =
        picture(*type, Format::named("rgba16"), kOddSize.of(*type), {.storage = *storage});
    const Image& image = source.image;
    const auto [width, height, depth] = type->reduced(source.extent, 0);
    expect_constant("mem_object_type", image.getInfo<CL_MEM_TYPE>(), type->cl, "CL_MEM_TYPE");
    expect_equal(image.getInfo<CL_MEM_CONTEXT>()(), context()(), "CL_MEM_CONTEXT");
    expect_equal(image.getImageInfo<CL_IMAGE_WIDTH>(), width, "CL_IMAGE_WIDTH");
    expect_equal(image.getImageInfo<CL_IMAGE_HEIGHT>(), height, "CL_IMAGE_HEIGHT");
    expect_equal(image.getImageInfo<CL_IMAGE_DEPTH>(), type->layered ? 0 : depth, "CL_IMAGE_DEPTH");
    if (!source.buffer()) {
      expect_equal(image.getInfo<CL_MEM_FLAGS>(), CL_MEM_READ_ONLY | storage->flags, "CL_MEM_FLAGS");
      expect_equal(image.getInfo<CL_MEM_HOST_PTR>(), source.host_pointer, "CL_MEM_HOST_PTR");
    }
    if (!has_version(1, 2)) return;
    expect_equal(image.getImageInfo<CL_IMAGE_ARRAY_SIZE>(), type->layered ? depth : 0, "CL_IMAGE_ARRAY_SIZE");
    expect_equal(image.getImageInfo<CL_IMAGE_NUM_MIP_LEVELS>(), 0, "CL_IMAGE_NUM_MIP_LEVELS");
    expect_equal(image.getImageInfo<CL_IMAGE_NUM_SAMPLES>(), 0, "CL_IMAGE_NUM_SAMPLES");
    auto buffer = poisoned<cl_mem>(1);
    OCLTST_CHECK(clGetImageInfo(image(), CL_IMAGE_BUFFER, sizeof(cl_mem), buffer.data(), nullptr));
    expect_equal(buffer[0], source.buffer(), "CL_IMAGE_BUFFER");
  }
};
OCLTST_TEST(ImageQueries,
            .rule =
                "OpenCL API, sections 5.3.9 and 5.5.6: an image tells the type, size, flags, context and "
                "buffer that it was made with. CL_MEM_HOST_PTR is NULL unless it has CL_MEM_USE_HOST_PTR.",
            .severity = Severity::kMinor);

class PitchQueries : public ImageTest {
  Axis<ImageType> type{this, "type", kImageTypes};
  Axis<Storage> storage{this, "storage", kOtherStorages};

  void run() override {
    const Picture& source =
        picture(*type, Format::named("rgba16"), kOddSize.of(*type), {.storage = *storage});
    const Triple bytes = source.in_bytes(source.extent);
    const size_t row = source.image.getImageInfo<CL_IMAGE_ROW_PITCH>();
    const size_t slice = source.image.getImageInfo<CL_IMAGE_SLICE_PITCH>();
    const size_t expected_row = source.host_pitches.row_step(bytes);
    const size_t expected_slice = type->has_slices() ? source.host_pitches.slice_step(bytes) : 0;

    // Earlier editions let a driver report the layout of its own storage.
    if (source.host_pointer || has_version(3, 1)) {
      expect_equal(row, expected_row, "CL_IMAGE_ROW_PITCH");
      expect_equal(slice, expected_slice, "CL_IMAGE_SLICE_PITCH");
      return;
    }
    const std::string pitches = fmt::format("the pitches {} and {}", row, slice);
    expect_at_least(row, bytes[0], "CL_IMAGE_ROW_PITCH");
    expect_between(slice, type->has_slices() ? row * bytes[1] : 0, type->has_slices() ? SIZE_MAX : 0,
                   "CL_IMAGE_SLICE_PITCH");
    if (row != expected_row || slice != expected_slice) {
      warn(fmt::format("{} are not {} and {}", pitches, expected_row, expected_slice));
    }
  }
};
OCLTST_TEST(PitchQueries,
            .rule =
                "OpenCL API, section 5.3.9: CL_IMAGE_ROW_PITCH and CL_IMAGE_SLICE_PITCH are the pitches that "
                "the image was made with, or else those without gaps. Before OpenCL 3.1 they may be those of "
                "the driver's own storage.",
            .severity = Severity::kMinor);

class FormatQueries : public ImageTest {
  Axis<Format> format{this, "format", Format::all()};

  void run() override {
    const Picture& source = picture(k2d, *format, {3, 2, 1});
    const cl_image_format reported = source.image.getImageInfo<CL_IMAGE_FORMAT>();
    expect_constant("channel_order", reported.image_channel_order, format->cl.image_channel_order,
                    "the channel order");
    expect_constant("channel_type", reported.image_channel_data_type, format->cl.image_channel_data_type,
                    "the channel type");
    expect_equal(source.image.getImageInfo<CL_IMAGE_ELEMENT_SIZE>(), source.pixel_size,
                 "CL_IMAGE_ELEMENT_SIZE");
  }
};
OCLTST_TEST(FormatQueries,
            .rule =
                "OpenCL API, section 5.3.9: an image tells the format that it was made with, and the size of "
                "its pixels.",
            .severity = Severity::kMinor);

}  // namespace
}  // namespace ocltst::images
