#include "formats.hpp"

#include <algorithm>
#include <stdexcept>

namespace ocltst::images {
namespace {

struct ChannelType {
  const char* suffix;
  cl_channel_type type;
  Encoding encoding;
  unsigned bits;
};

constexpr ChannelType kChannelTypes[] = {{"8", CL_UNORM_INT8, Encoding::kUnorm, 8},
                                         {"16", CL_UNORM_INT16, Encoding::kUnorm, 16},
                                         {"8_snorm", CL_SNORM_INT8, Encoding::kSnorm, 8},
                                         {"16_snorm", CL_SNORM_INT16, Encoding::kSnorm, 16},
                                         {"16f", CL_HALF_FLOAT, Encoding::kFloat, 16},
                                         {"32f", CL_FLOAT, Encoding::kFloat, 32},
                                         {"8i", CL_SIGNED_INT8, Encoding::kSigned, 8},
                                         {"16i", CL_SIGNED_INT16, Encoding::kSigned, 16},
                                         {"32i", CL_SIGNED_INT32, Encoding::kSigned, 32},
                                         {"8ui", CL_UNSIGNED_INT8, Encoding::kUnsigned, 8},
                                         {"16ui", CL_UNSIGNED_INT16, Encoding::kUnsigned, 16},
                                         {"32ui", CL_UNSIGNED_INT32, Encoding::kUnsigned, 32}};

struct ChannelOrder {
  std::string_view name;
  cl_channel_order order;
  std::string_view channels;
  std::string_view suffixes;  // Of the types that it takes, each between spaces.
};

constexpr std::string_view kAnyType = " 8 16 8_snorm 16_snorm 16f 32f 8i 16i 32i 8ui 16ui 32ui ";
constexpr std::string_view kRealTypes = " 8 16 8_snorm 16_snorm 16f 32f ";
constexpr std::string_view kByteTypes = " 8 8_snorm 8i 8ui ";

// Sub-test numbers follow these tables, so a further format needs a Block in each test instead.
constexpr ChannelOrder kChannelOrders[] = {{"r", CL_R, "r", kAnyType},
                                           {"a", CL_A, "a", kAnyType},
                                           {"rg", CL_RG, "rg", kAnyType},
                                           {"ra", CL_RA, "ra", kAnyType},
                                           {"rgba", CL_RGBA, "rgba", kAnyType},
                                           {"bgra", CL_BGRA, "bgra", " 8 16 8_snorm 16_snorm 8i 8ui "},
                                           {"argb", CL_ARGB, "argb", kByteTypes},
                                           {"abgr", CL_ABGR, "abgr", kByteTypes},
                                           {"intensity", CL_INTENSITY, "i", kRealTypes},
                                           {"luminance", CL_LUMINANCE, "l", kRealTypes},
                                           {"depth", CL_DEPTH, "r", " 16 32f "},
                                           {"rx", CL_Rx, "r", kAnyType},
                                           {"rgx", CL_RGx, "rg", kAnyType},
                                           {"rgb", CL_RGB, "rgb", " 8 "},
                                           {"rgbx", CL_RGBx, "rgb", " 8 "},
                                           {"srgb", CL_sRGB, "rgb", " 8 "},
                                           {"srgbx", CL_sRGBx, "rgb", " 8 "},
                                           {"srgba", CL_sRGBA, "rgba", " 8 "},
                                           {"sbgra", CL_sBGRA, "bgra", " 8 "}};

Format unpacked_format(const ChannelOrder& order, const ChannelType& type) {
  std::vector<Channel> channels;
  for (const char name : order.channels) {
    const bool srgb = order.name.starts_with('s') && name != 'a';
    channels.push_back({name, srgb ? Encoding::kSrgb : type.encoding,
                        static_cast<unsigned>(channels.size()) * type.bits, type.bits});
  }
  const size_t size = channels.size() * type.bits / 8;
  const bool has_x = order.name.ends_with('x');
  return {std::string(order.name) + type.suffix,
          {order.order, type.type},
          channels,
          size,
          has_x ? size + type.bits / 8 : size,
          !has_x && order.channels.find_first_of("ai") == std::string_view::npos};
}

// The first channel is in the highest bits.
Format packed_format(std::string label, cl_image_format format, const std::vector<unsigned>& widths) {
  std::vector<Channel> channels;
  unsigned bits = 0;
  for (size_t i = widths.size(); i-- > 0; bits += widths[i]) {
    channels.insert(channels.begin(), {"rgba"[i], Encoding::kUnorm, bits, widths[i]});
  }
  const size_t size = (bits + 7) / 8;
  return {std::move(label), format, channels, size, size, format.image_channel_order == CL_RGB};
}

std::vector<Format> every_format() {
  std::vector<Format> formats;
  for (const ChannelOrder& order : kChannelOrders) {
    for (const ChannelType& type : kChannelTypes) {
      if (order.suffixes.find(std::string(1, ' ') + type.suffix + ' ') == std::string_view::npos) continue;
      formats.push_back(unpacked_format(order, type));
    }
  }
  for (const cl_channel_order order : {CL_RGB, CL_RGBx}) {
    const std::string name = order == CL_RGB ? "rgb" : "rgbx";
    formats.push_back(packed_format(name + "565", {order, CL_UNORM_SHORT_565}, {5, 6, 5}));
    formats.push_back(packed_format(name + "555", {order, CL_UNORM_SHORT_555}, {5, 5, 5}));
    formats.push_back(packed_format(name + "101010", {order, CL_UNORM_INT_101010}, {10, 10, 10}));
  }
  formats.push_back(packed_format("rgba101010_2", {CL_RGBA, CL_UNORM_INT_101010_2}, {10, 10, 10, 2}));
  return formats;
}

}  // namespace

const std::vector<Format>& Format::all() {
  static const std::vector<Format> formats = every_format();
  return formats;
}

const Format& Format::named(std::string_view label) {
  const auto found = std::ranges::find(all(), label, &Format::label);
  if (found == all().end()) throw std::invalid_argument("no image format is named " + std::string(label));
  return *found;
}

std::vector<Format> formats_named(std::initializer_list<std::string_view> labels) {
  std::vector<Format> formats;
  for (const std::string_view label : labels) formats.push_back(Format::named(label));
  return formats;
}

}  // namespace ocltst::images
