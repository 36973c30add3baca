// The conditions of copies and fills, which hold whether the command is enqueued or recorded.
#pragma once

#include "conditions.hpp"

namespace ocltst::errors {

inline void two_buffers(Arguments& a, Objects& t) {
  a.src.memory = t.buffer();
  a.dst.memory = t.buffer();
}

inline void overlapping_sub_buffers(Arguments& a, Objects& t) {
  a.dst.memory = t.sub_buffer(a.src.memory);
  a.src.memory = t.sub_buffer(a.src.memory);
}

inline constexpr Conditions kOverlap{{"overlap",
                                      "source and destination overlap in one buffer",
                                      {CL_MEM_COPY_OVERLAP},
                                      WITH(a.dst.memory = a.src.memory; a.dst.offset = a.dst.origin[0] = 1)},
                                     {"overlap_of_sub_buffers",
                                      "source and destination overlap in sub-buffers of one buffer",
                                      {CL_MEM_COPY_OVERLAP},
                                      overlapping_sub_buffers}};

// The region is 4 by 4 by 1.
inline constexpr Conditions kRectangle{{"null_origin",
                                        "an origin is NULL",
                                        {CL_INVALID_VALUE},
                                        WITH(t.require_version(3, 0); a.side->origin.pointer = nullptr)},
                                       {"row_pitch_short",
                                        "a row pitch is less than the region's width",
                                        {CL_INVALID_VALUE},
                                        WITH(a.side->row_pitch = 3)},
                                       {"slice_pitch_short",
                                        "a slice pitch is less than the region's rows",
                                        {CL_INVALID_VALUE},
                                        WITH(a.side->row_pitch = 8; a.side->slice_pitch = 31)}};
inline constexpr Action kOddSlicePitch = WITH(a.side->row_pitch = 8; a.side->slice_pitch = 33);
inline constexpr Conditions kCopySlices{{"slice_pitch_not_a_multiple",
                                         "a slice pitch is no multiple of its row pitch",
                                         {CL_INVALID_VALUE},
                                         kOddSlicePitch}};
inline constexpr Conditions kRectangleBounds{{"past_end",
                                              "a rectangle ends past its buffer",
                                              {CL_INVALID_VALUE},
                                              WITH(a.side->origin[0] = kBufferSize - 15)},
                                             {"past_end_by_pitch",
                                              "a rectangle ends past its buffer",
                                              {CL_INVALID_VALUE},
                                              WITH(a.side->row_pitch = kBufferSize / 3)},
                                             {"origin_wraps",
                                              "a rectangle ends past its buffer and past SIZE_MAX",
                                              {CL_INVALID_VALUE},
                                              WITH(a.side->origin[0] = SIZE_MAX - 3)}};
inline constexpr Conditions kTwoPitches{
    {"one_buffer_two_pitches",
     "a copy within one buffer has two row pitches and two slice pitches",
     {CL_INVALID_VALUE},
     WITH(a.dst.memory = a.src.memory; a.dst.origin[0] = 1024; a.src.row_pitch = 4; a.src.slice_pitch = 16;
          a.dst.row_pitch = 8; a.dst.slice_pitch = 32)}};
inline constexpr Conditions kFillOffset{{"offset_not_a_multiple",
                                         "the offset is no multiple of the pattern's size",
                                         {CL_INVALID_VALUE},
                                         WITH(a.dst.offset = 2)}};

inline void give_image(Side& side, Objects& t) {
  side.is_image = true;
  t.remake(side, 0);
}

inline void two_images(Arguments& a, Objects& t) {
  give_image(a.src, t);
  give_image(a.dst, t);
}

inline void image_and_buffer(Arguments& a, Objects& t, Side& image, Side& buffer) {
  give_image(image, t);
  buffer.memory = t.buffer();
  a.size = 4 * a.region[0] * a.region[1];
}

// Of 4 by 4 texels in a 2D image.
inline constexpr Conditions kTexels{
    {"null_origin",
     "an origin is NULL",
     {CL_INVALID_VALUE},
     WITH(t.require_version(3, 0); a.side->origin.pointer = nullptr)},
    {"past_width",
     "a region ends outside its image",
     {CL_INVALID_VALUE},
     WITH(a.side->origin[0] = kImageSide - 3)},
    {"past_height",
     "a region ends outside its image",
     {CL_INVALID_VALUE},
     WITH(a.side->origin[1] = kImageSide - 3)},
    {"origin_in_depth",
     "an origin is not 0 in a dimension that the image lacks",
     {CL_INVALID_VALUE},
     WITH(t.require(!t.has_extension("cl_khr_mipmap_image"), "this coordinate is the mip level");
          a.side->origin[2] = 1)},
    {"origin_wraps",
     "a region ends outside its image and past SIZE_MAX",
     {CL_INVALID_VALUE},
     WITH(a.side->origin[0] = SIZE_MAX - 1)}};
inline constexpr Conditions kFlat{{"depth_two",
                                   "the region is not 1 in a dimension that the image lacks",
                                   {CL_INVALID_VALUE},
                                   WITH(a.region[2] = 2)}};

inline constexpr Conditions kImagePair{
    {"two_formats",
     "the two images differ in format",
     {CL_IMAGE_FORMAT_MISMATCH},
     WITH(a.dst.memory =
              t.image_of({CL_MEM_OBJECT_IMAGE2D, kImageSide, kImageSide}, {CL_RGBA, CL_UNORM_INT8}))},
    {"overlap",
     "source and destination overlap in one image",
     {CL_MEM_COPY_OVERLAP},
     WITH(a.dst.memory = a.src.memory; a.dst.origin.values = {3, 3})}};
inline constexpr Conditions kColour{
    {"null_colour", "the colour is NULL", {CL_INVALID_VALUE}, WITH(a.value = nullptr)}};

// The side becomes an image of the other side's buffer.
inline constexpr Conditions kOwnBuffer{{"made_from_the_buffer",
                                        "the image was made from the buffer of the copy",
                                        {CL_INVALID_MEM_OBJECT},
                                        [](Arguments& a, Objects& t) {
                                          cl_image_desc shape{CL_MEM_OBJECT_IMAGE1D_BUFFER, kImageSide};
                                          shape.buffer = a.src.is_image ? a.dst.memory : a.src.memory;
                                          a.side->memory = t.image_of(shape);
                                          a.region[1] = 1;
                                        }}};

inline void two_allocations(Arguments& a, Objects& t) {
  a.src.pointer = t.svm();
  a.dst.pointer = t.svm();
}

inline void* one_byte_after(void* pointer) { return static_cast<char*>(pointer) + 1; }

inline constexpr Conditions kPointerOverlap{{"overlap",
                                             "the memory at the two pointers overlaps",
                                             {CL_MEM_COPY_OVERLAP},
                                             WITH(a.dst.pointer = one_byte_after(a.src.pointer))}};
inline constexpr Conditions kFillPointer{{"misaligned",
                                          "the pointer is not aligned to the pattern's size",
                                          {CL_INVALID_VALUE},
                                          WITH(a.dst.pointer = one_byte_after(a.dst.pointer))}};

}  // namespace ocltst::errors
