// 5.3, "Image Objects", and 5.7, "Sampler Objects".
#include "copy_conditions.hpp"

namespace ocltst::errors {

static void describe_image(Arguments& a, Objects& /*t*/) {
  a.format.item = kFormat;
  a.shape.item = {CL_MEM_OBJECT_IMAGE2D, kImageSide, kImageSide, 2, 2};
}

// One past a limit of the device, in an image of that type.
static void exceed(Arguments& a, Objects& t, cl_mem_object_type type, size_t& length, cl_device_info limit) {
  a.shape.item.image_type = type;
  length = t.limit(limit) + 1;
}

static void with_row_pitch(Arguments& a, size_t pitch) {
  a.flags = CL_MEM_COPY_HOST_PTR;
  a.user_data = a.answer;
  a.shape.item.image_row_pitch = pitch;
}

static void unlisted_format(Arguments& a, Objects& t) {
  for (const cl_image_format format :
       {cl_image_format{CL_RGBx, CL_UNORM_SHORT_555}, {CL_RGB, CL_UNORM_INT_101010}, {CL_RA, CL_FLOAT}}) {
    a.format.item = format;
    if (!t.has_image_format(format, a.shape.item.image_type)) return;
  }
  t.skip("the device lists even the rarest formats");
}

// A format that is not valid is also not supported, and a size that is not valid makes the description so.
constexpr std::array<cl_int, 3> kBadFormat{CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_IMAGE_FORMAT_NOT_SUPPORTED};
constexpr std::array<cl_int, 3> kBadShape{CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR};

constexpr Conditions kNewImage{
    {"null_format", "the image format is NULL", {CL_INVALID_IMAGE_FORMAT_DESCRIPTOR}, WITH(a.format.clear())},
    {"unknown_order", "the image format is not valid", kBadFormat,
     WITH(a.format.item.image_channel_order = kUnknownName)},
    {"unknown_channel_type", "the image format is not valid", kBadFormat,
     WITH(a.format.item.image_channel_data_type = kUnknownName)},
    {"packed_type_with_alpha", "the image format is not valid", kBadFormat,
     WITH(a.format.item.image_channel_data_type = CL_UNORM_SHORT_565)},
    {"unlisted_format",
     "no device supports the image format",
     {CL_IMAGE_FORMAT_NOT_SUPPORTED},
     unlisted_format},
    {"width_zero", "a dimension of the image is 0", kBadShape, WITH(a.shape.item.image_width = 0)},
    {"height_zero", "a dimension of the image is 0", kBadShape, WITH(a.shape.item.image_height = 0)},
    {"row_pitch_without_pointer", "a row pitch is given without a host pointer", kBadShape,
     WITH(a.shape.item.image_row_pitch = 4 * kImageSide)},
    {"row_pitch_short", "the row pitch is less than a row of pixels", kBadShape,
     WITH(with_row_pitch(a, 4 * kImageSide - 4))},
    {"row_pitch_not_a_multiple", "the row pitch is no multiple of a pixel's size", kBadShape,
     WITH(with_row_pitch(a, 4 * kImageSide + 1))}};

constexpr Conditions kLimits2d{
    {"too_wide", "a dimension of the image is above the device's limit", kBadShape,
     WITH(exceed(a, t, CL_MEM_OBJECT_IMAGE2D, a.shape.item.image_width, CL_DEVICE_IMAGE2D_MAX_WIDTH))},
    {"too_high", "a dimension of the image is above the device's limit", kBadShape,
     WITH(exceed(a, t, CL_MEM_OBJECT_IMAGE2D, a.shape.item.image_height, CL_DEVICE_IMAGE2D_MAX_HEIGHT))}};
constexpr Conditions kLimits3d{
    {"too_wide_3d", "a dimension of the image is above the device's limit", kBadShape,
     WITH(exceed(a, t, CL_MEM_OBJECT_IMAGE3D, a.shape.item.image_width, CL_DEVICE_IMAGE3D_MAX_WIDTH))},
    {"too_deep", "a dimension of the image is above the device's limit", kBadShape,
     WITH(exceed(a, t, CL_MEM_OBJECT_IMAGE3D, a.shape.item.image_depth, CL_DEVICE_IMAGE3D_MAX_DEPTH))}};

static void over_buffer(Arguments& a, Objects& t, cl_mem_flags parent, cl_mem_flags own) {
  a.shape.item.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER;
  a.shape.item.buffer = t.buffer(parent);
  a.flags = own;
}

constexpr Conditions kDescription{
    {"null_description",
     "the image descriptor is NULL",
     {CL_INVALID_IMAGE_DESCRIPTOR},
     WITH(a.shape.clear())},
    {"unknown_image_type",
     "the type is not one of an image",
     {CL_INVALID_IMAGE_DESCRIPTOR},
     WITH(a.shape.item.image_type = CL_MEM_OBJECT_BUFFER)},
    {"too_many_layers", "a dimension of the image is above the device's limit", kBadShape,
     WITH(exceed(a, t, CL_MEM_OBJECT_IMAGE2D_ARRAY, a.shape.item.image_array_size,
                 CL_DEVICE_IMAGE_MAX_ARRAY_SIZE))},
    {"samples", "num_samples is not 0", {CL_INVALID_IMAGE_DESCRIPTOR}, WITH(a.shape.item.num_samples = 4)},
    {"mip_levels",
     "num_mip_levels is not 0, without cl_khr_mipmap_image",
     {CL_INVALID_IMAGE_DESCRIPTOR},
     WITH(t.require(!t.has_extension("cl_khr_mipmap_image"), "the device has mip levels");
          a.shape.item.num_mip_levels = 2)},
    {"no_buffer",
     "a 1D image buffer is given no buffer",
     {CL_INVALID_IMAGE_DESCRIPTOR},
     WITH(a.shape.item.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER)},
    {"buffer_too_small", "the image is larger than its buffer", kBadShape,
     WITH(over_buffer(a, t, 0, 0); a.shape.item.image_width = kBufferSize / 4 + 1)},
    {"reads_write_only_buffer",
     "the flags give an access that those of the image's buffer deny",
     {CL_INVALID_VALUE},
     WITH(over_buffer(a, t, CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY))},
    {"writes_read_only_buffer",
     "the flags give an access that those of the image's buffer deny",
     {CL_INVALID_VALUE},
     WITH(over_buffer(a, t, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE))},
    {"reads_host_no_access_buffer",
     "the flags give an access that those of the image's buffer deny",
     {CL_INVALID_VALUE},
     WITH(over_buffer(a, t, CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY))},
    {"buffer_and_host_pointer_flag",
     "an image of a buffer has a host-pointer flag",
     {CL_INVALID_VALUE},
     WITH(over_buffer(a, t, 0, CL_MEM_ALLOC_HOST_PTR))}};

ENTRY_POINT(clCreateImage, (a.context, a.flags, a.format.items, a.shape.items, a.user_data, &a.code),
            .since = 12, .needs = kImages, .prepare = describe_image,
            .shared = {kContext, kMemoryFlags, kHostPointer, kNewImage, kLimits2d, kLimits3d, kDescription},
            .own = {{"unsupported",
                     "the device lacks what it needs",
                     {CL_INVALID_OPERATION, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_IMAGE_SIZE},
                     nullptr}});

ENTRY_POINT(clCreateImageWithProperties,
            (a.context, a.properties.data(), a.flags, a.format.items, a.shape.items, a.user_data, &a.code),
            .since = 30, .needs = kImages, .prepare = describe_image,
            .shared = {kContext, kMemoryFlags, kLimits2d, kMemoryProperties});

ENTRY_POINT(clCreateImage2D,
            (a.context, a.flags, a.format.items, a.shape.item.image_width, a.shape.item.image_height,
             a.shape.item.image_row_pitch, a.user_data, &a.code),
            .needs = kImages, .prepare = describe_image,
            .shared = {kContext, kHostPointer, kNewImage, kLimits2d});

ENTRY_POINT(clCreateImage3D,
            (a.context, a.flags, a.format.items, a.shape.item.image_width, a.shape.item.image_height,
             a.shape.item.image_depth, a.shape.item.image_row_pitch, 0, a.user_data, &a.code),
            .needs = kImages,
            .prepare = WITH(describe_image(a, t);
                            t.require_image_format(kFormat, a.shape.item.image_type = CL_MEM_OBJECT_IMAGE3D)),
            .shared = {kContext, kHostPointer, kNewImage, kLimits3d},
            .own = {{"depth_one",
                     "the depth is not above 1",
                     {CL_INVALID_IMAGE_SIZE},
                     WITH(a.shape.item.image_depth = 1)}});

ENTRY_POINT(
    clGetSupportedImageFormats,
    (a.context, a.flags, a.choice, a.entries, static_cast<cl_image_format*>(a.answer), a.answer_count.items),
    .needs = kImages, .prepare = WITH(a.flags = CL_MEM_READ_ONLY; a.choice = CL_MEM_OBJECT_IMAGE2D),
    .shared = {kContext},
    .own = {
        {"unknown_flag", "the flags have an unknown bit", {CL_INVALID_VALUE}, WITH(a.flags = kUnknownBit)},
        {"unknown_image_type",
         "the type is not one of an image",
         {CL_INVALID_VALUE},
         WITH(a.choice = CL_MEM_OBJECT_BUFFER)},
        {"no_entries", "a list is given with no room in it", {CL_INVALID_VALUE}, WITH(a.entries = 0)}});

#define IMAGE(side) side(kOperand), side(kTexels)

constexpr Conditions kHostSlices{{"slice_pitch_of_2d",
                                  "a slice pitch is given for a 2D image",
                                  {CL_INVALID_VALUE},
                                  WITH(t.require_version(3, 0); a.side->slice_pitch = 64)}};

ENTRY_POINT(clEnqueueReadImage,
            (a.queue, a.src.memory, CL_TRUE, a.src.origin.pointer, a.region.pointer, 0, a.dst.slice_pitch,
             a.dst.pointer, WAITS),
            .prepare = two_images,
            .shared = {COMMAND, IMAGE(src), kRegion, kFlat, dst(kPointer), dst(kHostSlices), kHostReads});

ENTRY_POINT(clEnqueueWriteImage,
            (a.queue, a.dst.memory, CL_TRUE, a.dst.origin.pointer, a.region.pointer, 0, a.src.slice_pitch,
             a.src.pointer, WAITS),
            .prepare = two_images,
            .shared = {COMMAND, IMAGE(dst), kRegion, kFlat, src(kPointer), src(kHostSlices), kHostWrites});

ENTRY_POINT(clEnqueueCopyImage,
            (a.queue, a.src.memory, a.dst.memory, a.src.origin.pointer, a.dst.origin.pointer,
             a.region.pointer, WAITS),
            .prepare = two_images, .shared = {COMMAND, IMAGE(src), IMAGE(dst), kRegion, kFlat, kImagePair});

ENTRY_POINT(clEnqueueFillImage,
            (a.queue, a.dst.memory, a.value, a.dst.origin.pointer, a.region.pointer, WAITS), .since = 12,
            .prepare = two_images, .shared = {COMMAND, IMAGE(dst), kRegion, kFlat, kColour});

ENTRY_POINT(clEnqueueCopyImageToBuffer,
            (a.queue, a.src.memory, a.dst.memory, a.src.origin.pointer, a.region.pointer, a.dst.offset,
             WAITS),
            .prepare = WITH(image_and_buffer(a, t, a.src, a.dst)),
            .shared = {COMMAND, IMAGE(src), dst(kOperand), dst(kOffset), kRegion, kFlat, src(kOwnBuffer)});

ENTRY_POINT(clEnqueueCopyBufferToImage,
            (a.queue, a.src.memory, a.dst.memory, a.src.offset, a.dst.origin.pointer, a.region.pointer,
             WAITS),
            .prepare = WITH(image_and_buffer(a, t, a.dst, a.src)),
            .shared = {COMMAND, IMAGE(dst), src(kOperand), src(kOffset), kRegion, kFlat, dst(kOwnBuffer)});

static void slices_without_pitch(Arguments& a, Objects& t, cl_mem_object_type type) {
  a.src.memory = t.image_of({type, kImageSide, kImageSide, 2, 2});
  a.slice_pitch.clear();
}

ENTRY_POINT(clEnqueueMapImage,
            (a.queue, a.src.memory, CL_TRUE, a.flags, a.src.origin.pointer, a.region.pointer,
             a.row_pitch.items, a.slice_pitch.items, WAITS, &a.code),
            .prepare = WITH(give_image(a.src, t); a.flags = CL_MAP_READ),
            .shared = {COMMAND, IMAGE(src), kRegion, kFlat, kMapFlags, kHostReads, kMapWrites},
            .own = {
                {"null_row_pitch", "image_row_pitch is NULL", {CL_INVALID_VALUE}, WITH(a.row_pitch.clear())},
                {"null_slice_pitch_of_3d",
                 "image_slice_pitch is NULL for an image that has slices",
                 {CL_INVALID_VALUE},
                 WITH(slices_without_pitch(a, t, CL_MEM_OBJECT_IMAGE3D))},
                {"null_slice_pitch_of_array",
                 "image_slice_pitch is NULL for an image that has slices",
                 {CL_INVALID_VALUE},
                 WITH(slices_without_pitch(a, t, CL_MEM_OBJECT_IMAGE2D_ARRAY))}});

#undef IMAGE

ENTRY_POINT(clGetImageInfo, (a.src.memory, QUERY),
            .prepare = WITH(a.src.memory = t.image(); a.choice = CL_IMAGE_WIDTH), .shared = {kQuery},
            .own = {{"null_image",
                     "the memory object is not a valid image",
                     {CL_INVALID_MEM_OBJECT},
                     WITH(a.src.memory = nullptr)},
                    {"buffer",
                     "the memory object is not a valid image",
                     {CL_INVALID_MEM_OBJECT},
                     WITH(a.src.memory = t.buffer())}});

// Both functions take their modes from this list.
static void describe_sampler(Arguments& a, Objects& /*t*/) {
  a.properties = {CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP, CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST};
}

constexpr Conditions kModes{{"unknown_addressing",
                             "an addressing or filter mode is unknown",
                             {CL_INVALID_VALUE},
                             WITH(a.properties[1] = kUnknownName)},
                            {"unknown_filter",
                             "an addressing or filter mode is unknown",
                             {CL_INVALID_VALUE},
                             WITH(a.properties[3] = kUnknownName)}};

ENTRY_POINT(clCreateSampler, (a.context, CL_TRUE, a.properties[1], a.properties[3], &a.code),
            .needs = kImages, .prepare = describe_sampler, .shared = {kUnsupported, kContext, kModes});

ENTRY_POINT(clCreateSamplerWithProperties, (a.context, a.properties.data(), &a.code), .since = 20,
            .needs = kImages, .prepare = describe_sampler, .shared = {kUnsupported, kContext, kModes},
            .own = {{"unknown_property",
                     "a property is unknown",
                     {CL_INVALID_VALUE},
                     WITH(a.properties[2] = kUnknownName)},
                    {"repeated_property",
                     "a property is given twice",
                     {CL_INVALID_VALUE},
                     WITH(a.properties[2] = a.properties[0]; a.properties[3] = a.properties[1])}});

constexpr Conditions kSampler{
    {"null_sampler", "the sampler is not valid", {CL_INVALID_SAMPLER}, WITH(a.sampler = nullptr)}};

REFERENCES(Sampler, a.sampler, kSampler, a.sampler = t.sampler());

ENTRY_POINT(clGetSamplerInfo, (a.sampler, QUERY),
            .prepare = WITH(a.sampler = t.sampler(); a.choice = CL_SAMPLER_CONTEXT),
            .shared = {kSampler, kQuery});

}  // namespace ocltst::errors
