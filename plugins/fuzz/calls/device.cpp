// Which features a device has.
#include <algorithm>

#include "features.hpp"

namespace ocltst::fuzz::calls {
namespace {

// CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR, which newer headers show only on request.
constexpr cl_device_info kRequiredQueueProperties = 0x12AA;

template <class Value>
Value ask_device(Test& test, cl_device_info name) {
  Value value{};
  test.check(clGetDeviceInfo(test.device()(), name, sizeof value, &value, nullptr), "clGetDeviceInfo");
  return value;
}

bool has_formats(Test& test, cl_mem_object_type type, size_t lanes) {
  return std::ranges::all_of(formats(), [&](const Format& format) {
    const cl_mem_flags accesses[] = {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY};
    // No kernel writes a 3D image.
    const auto needed = std::span(accesses).first(type == CL_MEM_OBJECT_IMAGE3D ? 2 : 3);
    return format.lanes != lanes || std::ranges::all_of(needed, [&](cl_mem_flags flags) {
             return test.has_image_format(format.format, type, flags);
           });
  });
}

bool can_view_in_2d(Test& test) {
  if (!test.has_extension("cl_khr_image2d_from_buffer")) return false;
  const auto pitch = ask_device<cl_uint>(test, CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
  const auto base = ask_device<cl_uint>(test, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT);
  return pitch != 0 && pitch <= kPitchAlignment && base * sizeof(cl_uint4) <= kHostAlignment;
}

void drop_missing_images(Test& test, Features& features) {
  // The model lays the lanes of a pixel out from the lowest byte.
  const bool images = ask_device<cl_bool>(test, CL_DEVICE_IMAGE_SUPPORT) != 0 &&
                      ask_device<cl_bool>(test, CL_DEVICE_ENDIAN_LITTLE) != 0;
  if (!images) features.erase("one_channel");
  if (!images || !can_view_in_2d(test)) features.erase("view_2d");
  for (const TypeRow& row : type_rows()) {
    if (row.image_type == 0) continue;
    if (!images || !has_formats(test, row.image_type, 4)) {
      features.erase(std::string(row.feature));
    } else if (!has_formats(test, row.image_type, 1)) {
      features.erase("one_channel");
    }
  }
}

}  // namespace

Features features_of_device(Test& test) {
  test.require_version(1, 2);
  Features features = every_feature();
  const auto need = [&](bool has, std::initializer_list<const char*> names) {
    if (has) return;
    for (const char* name : names) features.erase(name);
  };
  drop_missing_images(test, features);
  need(ask_device<cl_bool>(test, CL_DEVICE_COMPILER_AVAILABLE) != 0, {"kernel"});
  need(ask_device<cl_uint>(test, CL_DEVICE_MEM_BASE_ADDR_ALIGN) <= 8 * kSubBufferAlignment, {"sub_buffer"});
  need((ask_device<cl_bitfield>(test, CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) !=
           0,
       {"out_of_order"});
  need(test.has_svm(CL_DEVICE_SVM_COARSE_GRAIN_BUFFER), {"coarse_svm", "svm_buffer", "migrate_svm"});
  need(test.has_svm(CL_DEVICE_SVM_FINE_GRAIN_BUFFER), {"fine_svm", "touch_svm"});
  need(test.has_version(2, 1), {"migrate_svm"});
  need(test.has_version(3, 0) && test.has_extension("cl_khr_command_buffer") &&
           ask_device<cl_bitfield>(test, kRequiredQueueProperties) == 0,
       {"command_buffer", "replay"});
  return features;
}

}  // namespace ocltst::fuzz::calls
