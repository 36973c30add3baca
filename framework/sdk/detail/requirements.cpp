#include <fmt/core.h>

#include <algorithm>

#include <ocltst/api/names.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/base/version.hpp>
#include <ocltst/sdk/extension.hpp>
#include <ocltst/sdk/record.hpp>
#include <ocltst/sdk/requirements.hpp>

#include "host_memory.hpp"

namespace ocltst {
namespace {

// OpenCL C 2.0 has these without asking; 3.0 made them optional.
constexpr std::string_view kFeaturesOfC20[] = {"__opencl_c_atomic_order_acq_rel",
                                               "__opencl_c_atomic_order_seq_cst",
                                               "__opencl_c_atomic_scope_device",
                                               "__opencl_c_atomic_scope_all_devices",
                                               "__opencl_c_device_enqueue",
                                               "__opencl_c_pipes",
                                               "__opencl_c_generic_address_space",
                                               "__opencl_c_program_scope_global_variables",
                                               "__opencl_c_work_group_collective_functions"};

std::optional<base::Version> stated_c_version(const cl::Device& device) {
  return base::version_after("OpenCL C ", device.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
}

bool has_c20(const cl::Device& device) {
  return stated_c_version(device).value_or(base::Version{}).major == 2;
}

bool has_doubles(Requirements& test) {
  return test.has_extension("cl_khr_fp64") ||
         (test.has_version(1, 2) && test.device().getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>() != 0);
}

bool has_int64(Requirements& test) {
  return !test.is_embedded_profile() || test.has_extension("cles_khr_int64");
}

bool has_feature_before_30(Requirements& test, std::string_view name) {
  const bool images = test.device().getInfo<CL_DEVICE_IMAGE_SUPPORT>();
  if (name == "__opencl_c_images") return images;
  if (name == "__opencl_c_read_write_images") return images && has_c20(test.device());
  if (name == "__opencl_c_3d_image_writes") return test.has_extension("cl_khr_3d_image_writes");
  if (name == "__opencl_c_subgroups") return test.has_extension("cl_khr_subgroups");
  if (name == "__opencl_c_fp64") return has_doubles(test);
  if (name == "__opencl_c_int64") return has_int64(test);
  return std::count(std::begin(kFeaturesOfC20), std::end(kFeaturesOfC20), name) > 0 && has_c20(test.device());
}

}  // namespace

bool Requirements::has_version(int major, int minor) {
  const std::string text = device().getInfo<CL_DEVICE_VERSION>();
  const auto version = base::version_after("OpenCL ", text);
  if (!version) {
    detail::Record::of(this).fail_set_up(fmt::format("CL_DEVICE_VERSION is malformed: \"{}\"", text));
  }
  return version >= base::Version{major, minor};
}

bool Requirements::has_extension(std::string_view name) {
  return base::has_word(device().getInfo<CL_DEVICE_EXTENSIONS>(), name);
}

// An address alone proves nothing: a platform gives one if any of its devices has the extension.
void* detail::extension_address(Requirements& test, std::string_view extension, const std::string& name,
                                Where where) {
  if (!base::has_word(test.platform().getInfo<CL_PLATFORM_EXTENSIONS>(), extension))
    test.require_extension(extension);
  void* address = test.has_version(1, 2) ? nullptr : clGetExtensionFunctionAddress(name.c_str());
  // Clover calls itself OpenCL 1.1, yet answers only this query of 1.2.
  if (!address) address = clGetExtensionFunctionAddressForPlatform(test.host().platform, name.c_str());
  if (!address) test.fail(fmt::format("the driver lists {}, but has no function {}", extension, name), where);
  return address;
}

bool Requirements::has_feature(std::string_view name) {
  if (!has_version(3, 0)) return has_feature_before_30(*this, name);
  const auto features = device().getInfo<CL_DEVICE_OPENCL_C_FEATURES>();
  return std::any_of(features.begin(), features.end(),
                     [&](const auto& feature) { return feature.name == name; });
}

bool Requirements::has_image_format(cl_image_format format, cl_mem_object_type type, cl_mem_flags flags) {
  if (!device().getInfo<CL_DEVICE_IMAGE_SUPPORT>()) return false;
  std::vector<cl::ImageFormat> listed;
  context().getSupportedImageFormats(flags, type, &listed);
  return std::any_of(listed.begin(), listed.end(), [&](const cl_image_format& other) {
    return other.image_channel_order == format.image_channel_order &&
           other.image_channel_data_type == format.image_channel_data_type;
  });
}

bool Requirements::has_svm(cl_device_svm_capabilities needed) {
  const auto offered = has_version(2, 0) ? device().getInfo<CL_DEVICE_SVM_CAPABILITIES>() : 0;
  return offered != 0 && (offered & needed) == needed;
}

bool Requirements::has_type(ElementType type) {
  if (type.is_float() && type.lane_size == 2) return has_extension("cl_khr_fp16");
  return type.lane_size < 8 || (type.is_float() ? has_doubles(*this) : has_int64(*this));
}

bool Requirements::is_embedded_profile() {
  return device().getInfo<CL_DEVICE_PROFILE>() == "EMBEDDED_PROFILE";
}

size_t Requirements::largest_group(const cl::Kernel& kernel, size_t dimension, Where where) {
  const size_t largest = std::min(kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device()),
                                  device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(dimension));
  if (largest == 0) fail("the kernel's largest work-group has no work-items", where);
  return largest;
}

std::string Requirements::newest_c_option() {
  if (!has_version(3, 0)) return has_c20(device()) ? "-cl-std=CL2.0" : "";
  const auto versions = listed_c_versions();
  const bool c30 = std::any_of(versions.begin(), versions.end(), [](int listed) { return listed >= 300; });
  return c30 ? "-cl-std=CL3.0" : "";
}

int Requirements::newest_c_version() {
  const std::string option = newest_c_option();
  if (!option.empty()) return option.ends_with("3.0") ? 300 : 200;
  if (!has_version(1, 1)) return 100;
  // With no option a compiler takes its newest 1.x.
  const auto stated = stated_c_version(device());
  return stated ? std::min(stated->number(), 120) : 120;
}

int Requirements::compatible_c_version() {
  if (!has_version(1, 1)) return 100;
  const auto stated = stated_c_version(device());
  if (!stated) {
    fail(fmt::format("CL_DEVICE_OPENCL_C_VERSION is malformed: \"{}\"",
                     device().getInfo<CL_DEVICE_OPENCL_C_VERSION>()));
  }
  return stated->number();
}

std::vector<int> Requirements::listed_c_versions() {
  std::vector<int> listed;
  if (!has_version(3, 0)) return listed;
  for (const cl_name_version& entry : device().getInfo<CL_DEVICE_OPENCL_C_ALL_VERSIONS>()) {
    listed.push_back(100 * CL_VERSION_MAJOR(entry.version) + 10 * CL_VERSION_MINOR(entry.version));
  }
  return listed;
}

void Requirements::require(bool met, std::string_view why_not) {
  if (!met) skip(why_not);
}

void Requirements::require_version(int major, int minor) {
  if (has_version(major, minor)) return;
  skip(fmt::format("needs OpenCL {}.{}; the device has {}", major, minor,
                   device().getInfo<CL_DEVICE_VERSION>()));
}

void Requirements::require_c_version(int least) {
  require(newest_c_version() >= least, fmt::format("needs OpenCL C {}.{}", least / 100, least / 10 % 10));
}

void Requirements::require_extension(std::string_view name) {
  if (!has_extension(name)) skip(fmt::format("the device lacks {}", name));
}

void Requirements::require_feature(std::string_view name) {
  if (!has_feature(name)) skip(fmt::format("the device lacks {}", name));
}

void Requirements::require_compiler() {
  require(device().getInfo<CL_DEVICE_COMPILER_AVAILABLE>(), "the device has no compiler");
}

void Requirements::require_images() {
  require(device().getInfo<CL_DEVICE_IMAGE_SUPPORT>(), "the device has no images");
}

void Requirements::require_svm(cl_device_svm_capabilities needed) {
  if (has_svm(needed)) return;
  skip(has_svm() ? "the device lacks " + api::flags_name("device_svm_capabilities", needed)
                 : "the device has no SVM");
}

void Requirements::require_doubles() { require(has_doubles(*this), "the device has no doubles"); }

void Requirements::require_int64() { require(has_int64(*this), "the device has no 64-bit integers"); }

void Requirements::require_type(ElementType type) {
  if (type.is_float() && type.lane_size == 2) require_extension("cl_khr_fp16");
  if (type.lane_size < 8) return;
  type.is_float() ? require_doubles() : require_int64();
}

void Requirements::require_image_format(cl_image_format format, cl_mem_object_type type, cl_mem_flags flags) {
  require_images();
  require(has_image_format(format, type, flags),
          "the device does not list this format for this kind of image");
}

void Requirements::require_memory(uint64_t largest, uint64_t on_device, uint64_t on_host) {
  const auto require_room = [&](uint64_t needed, uint64_t limit, std::string_view where) {
    constexpr double kMiB = 1 << 20;
    if (needed <= limit) return;
    skip(fmt::format("needs {:.0f} MiB {}, where the limit is {:.0f} MiB", needed / kMiB, where,
                     limit / kMiB));
  };
  on_device = std::max(on_device, largest);
  require_room(largest, device().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(), "in one object");
  require_room(on_device, device().getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(), "on the device");

  cl_bool unified = CL_FALSE;  // Deprecated, so a driver may refuse the query.
  clGetDeviceInfo(host().device, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof(unified), &unified, nullptr);
  if (unified || (device().getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU)) on_host += on_device;
  // A quarter stays free for the driver and the other processes.
  require_room(on_host, detail::host_memory_limit() / 4 * 3, "of host memory");
}

}  // namespace ocltst
