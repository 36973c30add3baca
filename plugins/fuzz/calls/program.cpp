#include "program.hpp"

#include <map>

namespace ocltst::fuzz::calls {
namespace {

constexpr const char* kAdd = R"(kernel void add(global uchar* to, uint to_at, uint amount) {{
  size_t i = to_at + get_global_id(0);
  to[i] = (to[i] + amount) % {0};
}}
)";

constexpr const char* kMove =
    R"(kernel void move(global uchar* to, uint to_at, global const uchar* from, uint from_at, uint amount) {{
  size_t i = get_global_id(0);
  to[to_at + i] = (from[from_at + i] + amount) % {0};
}}
)";

// `at` ends with the bytes of a lane, and `size` is that of a pixel.
constexpr const char* kLoad =
    R"(kernel void load_{1}(global uchar* to, uint to_at, read_only {1}_t from, int4 at, uint size, uint amount) {{
  int4 id = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  to += to_at + size * (id.x + get_global_size(0) * (id.y + get_global_size(1) * id.z));
  uint4 pixel = read_imageui(from, ((int4)(at.xyz, 0) + id){2});
  uint lanes[4] = {{pixel.x, pixel.y, pixel.z, pixel.w}};
  for (uint i = 0; i < size; ++i) to[i] = ((lanes[i / at.w] >> i % at.w * 8 & 255) + amount) % {0};
}}
)";

constexpr const char* kStore =
    R"(kernel void store_{1}(write_only {1}_t to, int4 at, uint size, global const uchar* from, uint from_at, uint amount) {{
  int4 id = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  from += from_at + size * (id.x + get_global_size(0) * (id.y + get_global_size(1) * id.z));
  uint lanes[4] = {{0, 0, 0, 0}};
  for (uint i = 0; i < size; ++i) lanes[i / at.w] |= (from[i] + amount) % {0} << i % at.w * 8;
  write_imageui(to, ((int4)(at.xyz, 0) + id){2}, (uint4)(lanes[0], lanes[1], lanes[2], lanes[3]));
}}
)";

struct ImageInKernel {
  std::string name;
  const char* coordinates;
};

const std::map<cl_mem_object_type, ImageInKernel>& images_in_kernels() {
  static const std::map<cl_mem_object_type, ImageInKernel> images = {
      {CL_MEM_OBJECT_IMAGE1D, {"image1d", ".x"}},
      {CL_MEM_OBJECT_IMAGE1D_BUFFER, {"image1d_buffer", ".x"}},
      {CL_MEM_OBJECT_IMAGE1D_ARRAY, {"image1d_array", ".xy"}},
      {CL_MEM_OBJECT_IMAGE2D, {"image2d", ".xy"}},
      {CL_MEM_OBJECT_IMAGE2D_ARRAY, {"image2d_array", ""}},
      {CL_MEM_OBJECT_IMAGE3D, {"image3d", ""}},
  };
  return images;
}

const std::map<std::string, std::string>& kernel_sources() {
  static const auto sources = [] {
    std::map<std::string, std::string> all{{"add", fmt::format(kAdd, kModulus)},
                                           {"move", fmt::format(kMove, kModulus)}};
    for (const auto& [type, image] : images_in_kernels()) {
      all["load_" + image.name] = fmt::format(kLoad, kModulus, image.name, image.coordinates);
      if (type != CL_MEM_OBJECT_IMAGE3D)
        all["store_" + image.name] = fmt::format(kStore, kModulus, image.name, image.coordinates);
    }
    return all;
  }();
  return sources;
}

}  // namespace

std::string kernel_of(const Sequence& sequence, const Step& step) {
  const auto image_name = [&](const Side& side) {
    return images_in_kernels().at(row_of(sequence.objects[side.object].type).image_type).name;
  };
  if (sequence.is_image(step.from)) return "load_" + image_name(step.from);
  if (sequence.is_image(step.to)) return "store_" + image_name(step.to);
  return step.from.object == kNone ? "add" : "move";
}

std::string source_of(const std::set<std::string>& kernels) {
  std::string source;
  for (const std::string& name : kernels) source += kernel_sources().at(name);
  return source;
}

const std::string& whole_source() {
  static const std::string whole = [] {
    std::string source;
    for (const auto& [name, text] : kernel_sources())
      source +=
          name.find("image") == std::string::npos ? text : "#ifdef __IMAGE_SUPPORT__\n" + text + "#endif\n";
    return source;
  }();
  return whole;
}

}  // namespace ocltst::fuzz::calls
