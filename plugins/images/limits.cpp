// "Image Descriptor": an image may be as long in each dimension as the device says.
#include "image_test.hpp"

namespace ocltst::images {
namespace {

struct Limit {
  const char* label;
  ImageType type;
  size_t axis;
  cl_device_info query;
};
constexpr Limit kLimits[] = {{"1d_width", k1d, 0, CL_DEVICE_IMAGE2D_MAX_WIDTH},
                             {"1d_array_width", k1dArray, 0, CL_DEVICE_IMAGE2D_MAX_WIDTH},
                             {"1d_array_layers", k1dArray, 2, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE},
                             {"2d_width", k2d, 0, CL_DEVICE_IMAGE2D_MAX_WIDTH},
                             {"2d_height", k2d, 1, CL_DEVICE_IMAGE2D_MAX_HEIGHT},
                             {"2d_array_width", k2dArray, 0, CL_DEVICE_IMAGE2D_MAX_WIDTH},
                             {"2d_array_height", k2dArray, 1, CL_DEVICE_IMAGE2D_MAX_HEIGHT},
                             {"2d_array_layers", k2dArray, 2, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE},
                             {"3d_width", k3d, 0, CL_DEVICE_IMAGE3D_MAX_WIDTH},
                             {"3d_height", k3d, 1, CL_DEVICE_IMAGE3D_MAX_HEIGHT},
                             {"3d_depth", k3d, 2, CL_DEVICE_IMAGE3D_MAX_DEPTH}};

class LongestImage : public ImageTest {
  Axis<Limit> limit{this, "limit", kLimits};

  void run() override {
    require_image_type(limit->type);
    Triple extent = limit->type.reduced({3, 2, 2}, 1);
    device().getInfo(limit->query, &extent[limit->axis]);
    Picture& target = picture(limit->type, Format::named("rgba8ui"), extent, {CL_MEM_READ_WRITE});
    Box far_end = target.whole();
    far_end.origin[limit->axis] = extent[limit->axis] - 9;
    far_end.region[limit->axis] = 9;

    write_random(target, far_end);
    expect_image(target, "the image");
    expect_kernel_reads(target, far_end);
    if (!can_write_in_kernels(limit->type)) return;
    const auto colours = random_colours(target.format, far_end.count());
    store_colours(target, far_end, colours);
    expect_stored(target, far_end, colours);
  }
};
OCLTST_TEST(LongestImage, .rule =
                              "OpenCL API, section 5.3.1.2: an image may be as long in each dimension as the "
                              "device's limits say, and its far end can be read and written.");

// Its last pixels may be more than 4 GiB into the buffer, and past what a float can count.
class LongestImageBuffer : public ImageTest {
  void run() override {
    require_image_type(k1dBuffer);
    constexpr size_t kPixels = 9;
    Picture far_end{k1dBuffer, Format::named("rgba8ui"), {kPixels, 1, 1}, 4};
    require_image_format(far_end.format.cl, k1dBuffer.cl, CL_MEM_READ_ONLY);
    size_t width = 0;
    device().getInfo(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, &width);
    // A kernel's coordinate is an int.
    width = std::min<uint64_t>({width, device().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() / 4, CL_INT_MAX});
    require_memory(4 * width);
    Picture all{k1dBuffer, far_end.format, {width, 1, 1}, 4};
    all.buffer = cl::Buffer(context(), CL_MEM_READ_ONLY, 4 * width);
    all.image = create_image(all, 0, nullptr, all.buffer());
    const Box box{{width - kPixels, 0, 0}, far_end.extent};

    far_end.expected = random_pixels(far_end, kPixels);
    write(all.buffer, far_end.expected, 4 * box.origin[0]);

    expect_equal(read_box(all, box), far_end.expected, "the last pixels");
    expect_colours(far_end, far_end.whole(),
                   run_reader(image_kernel(all, "load"), all, buffer_from(places_in(box)), kPixels),
                   "at the image's end, a kernel's read");
  }
};
OCLTST_TEST(LongestImageBuffer, .tags = {"slow"}, .timeout = 300, .alone = true,
            .rule =
                "OpenCL API, section 5.3.1.2: a 1D image buffer may be as wide as "
                "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, and its last pixels can be read.");

}  // namespace
}  // namespace ocltst::images
