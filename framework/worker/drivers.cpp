#include "drivers.hpp"

#include <CL/cl_ext.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>

#include <ocltst/api/names.hpp>
#include <ocltst/identity/device.hpp>

#include "module.hpp"

namespace ocltst::worker {
namespace {

// Runs a query of the kind that first gives a count and then the items.
template <typename Item, typename Query>
std::vector<Item> query_list(const char* function, cl_int none, Query query) {
  cl_uint count = 0;
  cl_int error = query(0, nullptr, &count);
  if (error == none) return {};
  constexpr cl_uint more_than_any_machine_has = 4096;
  std::vector<Item> items(std::min(count, more_than_any_machine_has));
  if (error == CL_SUCCESS && !items.empty()) error = query(items.size(), items.data(), nullptr);
  if (error != CL_SUCCESS)
    throw std::runtime_error(fmt::format("{} gave {}", function, api::error_name(error)));
  return items;
}

// A driver that cannot answer is for the tests to find, so it still gets a description.
template <typename Query, typename Handle>
std::string query_text(Query query, Handle handle, cl_uint name) {
  std::string text(65536, '\0');  // Room for a list of extensions.
  const cl_int error = query(handle, name, text.size() - 1, text.data(), nullptr);
  return error == CL_SUCCESS ? text.substr(0, text.find('\0')) : fmt::format("({})", api::error_name(error));
}

// A simulator may claim to be of every type.
std::pair<cl_device_type, const char*> main_type(cl_device_type types) {
  if ((types & CL_DEVICE_TYPE_GPU) != 0) return {CL_DEVICE_TYPE_GPU, "GPU"};
  if ((types & CL_DEVICE_TYPE_CPU) != 0) return {CL_DEVICE_TYPE_CPU, "CPU"};
  if ((types & CL_DEVICE_TYPE_ACCELERATOR) != 0) return {CL_DEVICE_TYPE_ACCELERATOR, "accelerator"};
  return {CL_DEVICE_TYPE_CUSTOM, "custom"};
}

}  // namespace

std::vector<cl_platform_id> Drivers::platforms() const {
  progress_.enter(protocol::Phase::start_up);
  progress_.set_step("clGetPlatformIDs");
  return query_list<cl_platform_id>("clGetPlatformIDs", CL_PLATFORM_NOT_FOUND_KHR, cl_.clGetPlatformIDs);
}

cl_platform_id Drivers::platform_at(uint32_t number) const {
  const auto all = platforms();
  if (number >= all.size()) throw std::runtime_error(fmt::format("platform {} is no longer there", number));
  return all[number];
}

std::vector<cl_device_id> Drivers::devices(cl_platform_id platform) const {
  progress_.set_step("clGetDeviceIDs");
  return query_list<cl_device_id>(
      "clGetDeviceIDs", CL_DEVICE_NOT_FOUND, [&](cl_uint room, cl_device_id* found, cl_uint* count) {
        return cl_.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, found, count);
      });
}

cl_device_type Drivers::types_of(cl_device_id device) const {
  progress_.set_step("clGetDeviceInfo");
  cl_device_type types = 0;
  cl_.clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof types, &types, nullptr);
  return types;
}

std::vector<protocol::PlatformInfo> Drivers::describe_platforms() const {
  std::vector<protocol::PlatformInfo> described;
  for (cl_platform_id platform : platforms()) {
    progress_.set_step("clGetPlatformInfo");
    const auto text = [&](cl_uint name) { return query_text(cl_.clGetPlatformInfo, platform, name); };
    const identity::Library driver = identity::driver_of(platform);
    described.push_back({text(CL_PLATFORM_NAME), text(CL_PLATFORM_VENDOR), text(CL_PLATFORM_VERSION),
                         driver.path, driver.build_id, identity::key_of(platform)});
  }
  return described;
}

bool Drivers::are_of_ocl_icd() const {
  constexpr cl_uint vendor = 4;  // CL_ICDL_VENDOR
  const auto ask = reinterpret_cast<cl_int (*)(cl_uint, size_t, void*, size_t*)>(
      cl_.clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD"));
  std::array<char, 256> name{};
  return ask && ask(vendor, name.size() - 1, name.data(), nullptr) == CL_SUCCESS &&
         std::string_view(name.data()).starts_with("OCL Icd");
}

protocol::Devices Drivers::describe_devices(uint32_t platform) const {
  cl_platform_id owner = platform_at(platform);
  std::vector<protocol::DeviceInfo> described;
  for (cl_device_id device : devices(owner)) {
    progress_.set_step("clGetDeviceInfo");
    const auto text = [&](cl_uint name) { return query_text(cl_.clGetDeviceInfo, device, name); };
    described.push_back({text(CL_DEVICE_NAME), main_type(types_of(device)).second, text(CL_DEVICE_VERSION),
                         text(CL_DRIVER_VERSION), identity::key_of(owner, device),
                         fmt::format("{} {}", text(CL_DEVICE_EXTENSIONS),
                                     query_text(cl_.clGetPlatformInfo, owner, CL_PLATFORM_EXTENSIONS))});
  }
  return {std::move(described), identity::parts_of_driver(identity::driver_of(owner))};
}

std::optional<FoundDevice> Drivers::find_on(cl_platform_id platform, uint32_t number, uint64_t key) const {
  const auto all = devices(platform);
  progress_.set_step("clGetDeviceInfo");
  const auto found =
      std::ranges::find(all, key, [&](cl_device_id device) { return identity::key_of(platform, device); });
  if (found == all.end()) return std::nullopt;
  const cl_device_type type = main_type(types_of(*found)).first;
  const auto earlier =
      std::count_if(all.begin(), found, [&](cl_device_id other) { return (types_of(other) & type) != 0; });
  return FoundDevice{platform, *found, type, static_cast<uint32_t>(earlier), number};
}

FoundDevice Drivers::find(protocol::DeviceAddress address) const try {
  const auto all = platforms();
  for (size_t step = 0; step < all.size(); ++step) {
    const uint32_t number = (address.platform + step) % all.size();
    progress_.set_step("clGetPlatformInfo");
    if (identity::key_of(all[number]) != address.platform_key) continue;
    if (const auto found = find_on(all[number], number, address.device_key)) return *found;
  }
  throw std::runtime_error("the run's device is no longer there, or its driver has changed");
} catch (const std::runtime_error& error) {
  throw NoSuchDevice(error.what());
}

cl_context Drivers::checked_context(const FoundDevice& found) const {
  cl_device_id device = found.device;
  const std::array<cl_context_properties, 3> properties = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(found.platform), 0};
  cl_int error = CL_SUCCESS;
  const auto call = [&](const char* function, auto make_it) {
    progress_.set_step(function);
    const auto made = make_it();
    if (error != CL_SUCCESS)
      throw std::runtime_error(fmt::format("{} gave {}", function, api::error_name(error)));
    return made;
  };
  const cl_uint written = 0x0c175700;
  cl_uint read = 0;
  cl_context context = call("clCreateContext", [&] {
    return cl_.clCreateContext(properties.data(), 1, &device, nullptr, nullptr, &error);
  });
  cl_command_queue queue =
      call("clCreateCommandQueue", [&] { return cl_.clCreateCommandQueue(context, device, 0, &error); });
  cl_mem buffer = call("clCreateBuffer", [&] {
    return cl_.clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof read, nullptr, &error);
  });
  call("clEnqueueWriteBuffer", [&] {
    return error = cl_.clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof read, &written, 0, nullptr,
                                            nullptr);
  });
  call("clEnqueueReadBuffer", [&] {
    return error =
               cl_.clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof read, &read, 0, nullptr, nullptr);
  });
  if (read != written) throw std::runtime_error("a buffer did not keep what was written to it");
  cl_.clReleaseMemObject(buffer);
  cl_.clReleaseCommandQueue(queue);
  return context;
}

std::string find_driver_problem(const std::string& library) {
  try {
    const auto& driver = load_library(library);
    if (!driver.has("clGetExtensionFunctionAddress"))
      return "it does not export clGetExtensionFunctionAddress";
    const auto address_of = driver.get<void*(const char*)>("clGetExtensionFunctionAddress");
    const auto list = reinterpret_cast<decltype(&clGetPlatformIDs)>(address_of("clIcdGetPlatformIDsKHR"));
    if (list == nullptr) return "it does not offer clIcdGetPlatformIDsKHR";
    const auto found = query_list<cl_platform_id>("clIcdGetPlatformIDsKHR", CL_PLATFORM_NOT_FOUND_KHR, list);
    return found.empty() ? "it loads, but offers no platform" : "";
  } catch (const std::runtime_error& error) {
    return error.what();
  }
}

}  // namespace ocltst::worker
