// The device, and what it can do. Each require_*() skips the sub-test with the reason.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "checks.hpp"
#include "element.hpp"
#include "opencl.hpp"

namespace ocltst {

class Requirements : public Checks {
 public:
  const cl::Device& device();
  cl::Platform platform() const { return cl::Platform(host().platform); }

  bool has_version(int major, int minor);
  bool has_extension(std::string_view name);
  // An OpenCL C 3.0 feature, such as "__opencl_c_pipes". An older device has it if its version or an
  // extension gives the same.
  bool has_feature(std::string_view name);
  bool has_image_format(cl_image_format format, cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D,
                        cl_mem_flags flags = CL_MEM_READ_WRITE);
  // With all of these capabilities, or by default any.
  bool has_svm(cl_device_svm_capabilities needed = 0);
  bool has_type(ElementType type);
  bool is_embedded_profile();
  // The most work-items that the kernel takes in a group that extends in one dimension only. That can depend
  // on its local arguments, so set them first.
  size_t largest_group(const cl::Kernel& kernel, size_t dimension = 0, Where where = Where::current());
  // The build option that turns on all the device's features: "-cl-std=CL3.0", "-cl-std=CL2.0" or "".
  std::string newest_c_option();

  // Versions of OpenCL C, as its macros have them: 120. This one is what newest_c_option() gives.
  int newest_c_version();
  // The newest that takes all programs of the older ones. Fails if the device's text is malformed.
  int compatible_c_version();
  // All that the device lists. Before OpenCL 3.0 there is no list.
  std::vector<int> listed_c_versions();

  void require(bool met, std::string_view why_not);
  void require_version(int major, int minor);
  void require_c_version(int least);
  void require_extension(std::string_view name);
  void require_feature(std::string_view name);
  void require_compiler();
  void require_images();
  void require_svm(cl_device_svm_capabilities needed = 0);
  void require_doubles();
  void require_int64();
  // Halves, doubles or 64-bit integers, if the type is made of them.
  void require_type(ElementType type);
  void require_image_format(cl_image_format format, cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D,
                            cl_mem_flags flags = CL_MEM_READ_WRITE);
  // Bytes: of the largest object, of all objects on the device, and of the test's own copies on the host.
  void require_memory(uint64_t largest, uint64_t on_device = 0, uint64_t on_host = 0);

  virtual const cl::Context& context() = 0;
};

}  // namespace ocltst
