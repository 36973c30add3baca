#include "drivers.hpp"

#include <CL/cl_ext.h>
#include <fmt/format.h>
#include <link.h>

#include <algorithm>
#include <filesystem>
#include <span>
#include <stdexcept>

#include <ocltst/api/names.hpp>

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
  std::string text(4096, '\0');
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

std::string build_id_in(const dl_phdr_info& library, const ElfW(Phdr) & notes) {
  const auto padded = [&](size_t size) { return (size + 3) & ~size_t{3}; };
  const auto* at = reinterpret_cast<const uint8_t*>(library.dlpi_addr + notes.p_vaddr);
  for (const uint8_t* end = at + notes.p_memsz; at + sizeof(ElfW(Nhdr)) <= end;) {
    const auto& note = *reinterpret_cast<const ElfW(Nhdr)*>(at);
    const uint8_t* content = at + sizeof note + padded(note.n_namesz);
    at = content + padded(note.n_descsz);
    if (note.n_type == NT_GNU_BUILD_ID && at <= end) {
      return fmt::format("{:02x}", fmt::join(std::span(content, note.n_descsz), ""));
    }
  }
  return "";
}

// Under cl_khr_icd every object starts with a pointer to its driver's functions, which leads to the library.
void identify_driver(cl_platform_id platform, protocol::PlatformInfo& info) {
  struct Search {
    uintptr_t address;
    protocol::PlatformInfo& info;
  };
  const auto* functions = *reinterpret_cast<const cl_icd_dispatch* const*>(platform);
  Search wanted{reinterpret_cast<uintptr_t>(functions->clGetPlatformInfo), info};
  const auto visit = [](dl_phdr_info* library, size_t, void* data) {
    auto& search = *static_cast<Search*>(data);
    const std::span segments(library->dlpi_phdr, library->dlpi_phnum);
    const auto holds_address = [&](const ElfW(Phdr) & segment) {
      return segment.p_type == PT_LOAD &&
             search.address - library->dlpi_addr - segment.p_vaddr < segment.p_memsz;
    };
    if (std::ranges::none_of(segments, holds_address)) return 0;
    std::error_code ignored;
    search.info.library = std::filesystem::weakly_canonical(library->dlpi_name, ignored);
    for (const auto& segment : segments) {
      if (segment.p_type == PT_NOTE) search.info.build_id += build_id_in(*library, segment);
    }
    return 1;
  };
  dl_iterate_phdr(visit, &wanted);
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
    described.push_back({text(CL_PLATFORM_NAME), text(CL_PLATFORM_VENDOR), text(CL_PLATFORM_VERSION)});
    identify_driver(platform, described.back());
  }
  return described;
}

std::vector<protocol::DeviceInfo> Drivers::describe_devices(uint32_t platform) const {
  std::vector<protocol::DeviceInfo> described;
  for (cl_device_id device : devices(platform_at(platform))) {
    progress_.set_step("clGetDeviceInfo");
    const auto text = [&](cl_uint name) { return query_text(cl_.clGetDeviceInfo, device, name); };
    described.push_back({text(CL_DEVICE_NAME), main_type(types_of(device)).second, text(CL_DEVICE_VERSION),
                         text(CL_DRIVER_VERSION)});
  }
  return described;
}

FoundDevice Drivers::find(protocol::DeviceAddress address) const {
  cl_platform_id platform = platform_at(address.platform);
  const auto all = devices(platform);
  if (address.device >= all.size()) {
    throw std::runtime_error(
        fmt::format("device {} of platform {} is no longer there", address.device, address.platform));
  }
  const cl_device_type type = main_type(types_of(all[address.device])).first;
  const auto earlier = std::ranges::count_if(std::span(all).first(address.device), [&](cl_device_id other) {
    return (types_of(other) & type) != 0;
  });
  return {platform, all[address.device], type, static_cast<uint32_t>(earlier)};
}

void Drivers::check(protocol::DeviceAddress address) const {
  cl_device_id device = find(address).device;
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
  cl_context context = call(
      "clCreateContext", [&] { return cl_.clCreateContext(nullptr, 1, &device, nullptr, nullptr, &error); });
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
