// An image of any type with the pixels that it should hold. Places are (x, y, z) for every type, with an
// array's layer in z, although the API has a 1D array's in y.
#pragma once

#include <utility>

#include <ocltst/sdk/box.hpp>
#include <ocltst/sdk/test.hpp>

#include "formats.hpp"

namespace ocltst::images {

struct ImageType {
  bool has_slices() const { return layered || dimensions == 3; }
  // Sets what this type lacks to `absent`.
  Triple reduced(Triple triple, size_t absent) const {
    return {triple[0], dimensions >= 2 ? triple[1] : absent, has_slices() ? triple[2] : absent};
  }
  Triple for_api(Triple triple) const {
    if (cl == CL_MEM_OBJECT_IMAGE1D_ARRAY) std::swap(triple[1], triple[2]);
    return triple;
  }

  const char* label;
  cl_mem_object_type cl;
  const char* macro;  // For image.h.
  size_t dimensions;
  bool layered = false;
};
inline constexpr ImageType k1d{"1d", CL_MEM_OBJECT_IMAGE1D, "TYPE_1D", 1};
inline constexpr ImageType k1dBuffer{"1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, "TYPE_1D_BUFFER", 1};
inline constexpr ImageType k1dArray{"1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, "TYPE_1D_ARRAY", 1, true};
inline constexpr ImageType k2d{"2d", CL_MEM_OBJECT_IMAGE2D, "TYPE_2D", 2};
inline constexpr ImageType k2dArray{"2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, "TYPE_2D_ARRAY", 2, true};
inline constexpr ImageType k3d{"3d", CL_MEM_OBJECT_IMAGE3D, "TYPE_3D", 3};
inline constexpr ImageType kImageTypes[] = {k1d, k1dBuffer, k1dArray, k2d, k2dArray, k3d};

struct Size {
  Triple of(const ImageType& type) const {
    if (type.has_slices()) return type.reduced(sliced, 1);
    return type.dimensions == 2 ? Triple{flat[0], flat[1], 1} : Triple{line, 1, 1};
  }

  const char* label;
  size_t line;
  std::array<size_t, 2> flat;
  Triple sliced;
};
inline constexpr Size kOddSize{"", 301, {37, 13}, {19, 7, 5}};
inline constexpr Size kOtherSizes[] = {{"one_pixel", 1, {1, 1}, {1, 1, 1}},
                                       {"aligned", 256, {64, 16}, {32, 8, 4}},
                                       {"many_tiles", 2047, {259, 131}, {67, 35, 17}}};

// Where an image's first pixels come from. A 1D image buffer's come that way into its buffer.
struct Storage {
  const char* label;
  cl_mem_flags flags;
  bool pitched = false;
};
inline constexpr Storage kCopied{"", CL_MEM_COPY_HOST_PTR};
inline constexpr Storage kWritten{"written", 0};
inline constexpr Storage kOtherStorages[] = {kWritten,
                                             {"alloc_host", CL_MEM_ALLOC_HOST_PTR},
                                             {"copy_pitched_host", CL_MEM_COPY_HOST_PTR, true},
                                             {"use_host", CL_MEM_USE_HOST_PTR},
                                             {"use_pitched_host", CL_MEM_USE_HOST_PTR, true}};

// In pixels.
struct Box {
  size_t count() const { return region[0] * region[1] * region[2]; }
  Triple place(size_t index) const {
    return {origin[0] + index % region[0], origin[1] + index / region[0] % region[1],
            origin[2] + index / region[0] / region[1]};
  }

  Triple origin;
  Triple region;
};

struct Picture {
  Box whole() const { return {{}, extent}; }
  size_t offset_of(const Triple& place) const {
    return (place[0] + extent[0] * (place[1] + extent[1] * place[2])) * pixel_size;
  }
  Triple in_bytes(const Triple& triple) const { return {triple[0] * pixel_size, triple[1], triple[2]}; }
  // Where a box is in `expected`.
  BoxPlace place_of(const Box& box) const {
    return {in_bytes(box.origin), extent[0] * pixel_size, extent[0] * extent[1] * pixel_size};
  }
  // These two copy between `expected` and other memory.
  void get(const Box& box, uint8_t* target, const BoxPlace& to = {}) const {
    copy_box(expected.data(), place_of(box), target, to, in_bytes(box.region));
  }
  void set(const Box& box, const uint8_t* source, const BoxPlace& from = {}) {
    copy_box(source, from, expected.data(), place_of(box), in_bytes(box.region));
  }

  ImageType type;
  Format format;
  Triple extent;
  size_t pixel_size;
  Bytes expected{};
  uint8_t* host_pointer = nullptr;  // With CL_MEM_USE_HOST_PTR.
  BoxPlace host_pitches{};          // As given at creation.
  cl::Buffer buffer{};
  Image image{};
};

}  // namespace ocltst::images
