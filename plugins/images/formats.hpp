// Every image format of the core specification, and how it lays out a pixel: "Image Format Descriptor".
#pragma once

#include <CL/cl.h>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::images {

enum class Encoding { kUnorm, kSnorm, kSrgb, kFloat, kSigned, kUnsigned };

// A channel's place in a pixel, which is read as one little-endian number.
struct Channel {
  char name;  // r, g, b or a; l for luminance, i for intensity.
  Encoding encoding;
  unsigned first_bit;
  unsigned bits;
};

struct Format {
  static const std::vector<Format>& all();
  static const Format& named(std::string_view label);

  bool is(const cl_image_format& other) const {
    return other.image_channel_order == cl.image_channel_order &&
           other.image_channel_data_type == cl.image_channel_data_type;
  }
  Encoding encoding() const { return channels[0].encoding; }
  bool is_integer() const { return encoding() == Encoding::kSigned || encoding() == Encoding::kUnsigned; }
  bool is_depth() const { return cl.image_channel_order == CL_DEPTH; }

  std::string label;
  cl_image_format cl;
  std::vector<Channel> channels;
  size_t size;  // Of a pixel, without an x channel.
  // Drivers differ on whether an x channel takes room, and the specification's editions do too.
  size_t size_with_x;
  bool opaque_border;
};

std::vector<Format> formats_named(std::initializer_list<std::string_view> labels);

}  // namespace ocltst::images
