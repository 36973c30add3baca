#include "kernel_test.hpp"

#include <cstring>
#include <functional>
#include <numeric>

std::string Lane::vector_name(size_t width) const {
  return ocltst::ElementType{type.kind, type.lane_size, width}.name();
}

void Lane::make_normal(ocltst::Bytes& bytes) const {
  if (!is_float()) return;
  for (size_t top = size() - 1; top < bytes.size(); top += size()) bytes[top] = (bytes[top] & 0x9f) | 0x20;
}

ocltst::Bytes Lane::pack(const std::vector<Wide>& values) const {
  ocltst::Bytes bytes(values.size() * size());
  for (size_t i = 0; i < values.size(); ++i) std::memcpy(&bytes[i * size()], &values[i], size());
  return bytes;
}

std::vector<Wide> Lane::unpack(const ocltst::Bytes& bytes) const {
  std::vector<Wide> values(bytes.size() / size());
  for (size_t i = 0; i < values.size(); ++i) {
    std::memcpy(&values[i], &bytes[i * size()], size());
    values[i] = wrap(values[i]);
  }
  return values;
}

Wide Lane::draw(ocltst::Random& random) const {
  const Wide value = wrap(random.next());
  return random.next() % 2 ? value : value >> random.next() % bits();
}

int KernelTest::c_version() {
  const std::string option = newest_c_option();
  if (!option.empty()) return option.ends_with("3.0") ? 300 : 200;
  if (!has_version(1, 1)) return 100;
  const std::string version = device().getInfo<CL_DEVICE_OPENCL_C_VERSION>();
  return version.starts_with("OpenCL C 1.0") ? 100 : version.starts_with("OpenCL C 1.1") ? 110 : 120;
}

void KernelTest::require_c_version(int least) {
  require(c_version() >= least, fmt::format("needs OpenCL C {}.{}", least / 100, least / 10 % 10));
}

std::string KernelTest::type_options() {
  return fmt::format("-D HAS_LONG={:d} -D HAS_DOUBLE={:d}", has_feature("__opencl_c_int64"),
                     has_feature("__opencl_c_fp64"));
}

size_t KernelTest::largest_group(const cl::Kernel& launched, size_t dimension) {
  return std::min(launched.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device()),
                  device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(dimension));
}

void KernelTest::require_group(const cl::Kernel& launched, const cl::NDRange& local) {
  bool fits = volume(local) <= launched.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device());
  for (size_t d = 0; d < local.dimensions(); ++d) fits = fits && local.get()[d] <= largest_group(launched, d);
  require(fits, "the device cannot run this kernel in such a work-group");
}

size_t KernelTest::volume(const cl::NDRange& range) {
  return std::accumulate(range.get(), range.get() + range.dimensions(), size_t{1}, std::multiplies());
}
