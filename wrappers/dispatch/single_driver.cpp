#include "single_driver.hpp"

#include <CL/cl_ext.h>
#include <dlfcn.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include <ocltst/api/call.hpp>
#include <ocltst/api/icd.hpp>
#include <ocltst/api/layer.hpp>
#include <ocltst/base/suggest.hpp>

namespace ocltst::dispatch {
namespace {

decltype(&clGetExtensionFunctionAddress) ask_driver;
decltype(&clGetPlatformIDs) ask_for_platforms;
api::DispatchTable routed_table;

using api::functions_of;

// A platform of cl_khr_icd 2.0 is of no use until it has a table of the loader's. One that cannot be given
// one is left out, as loaders do.
bool set_up(cl_platform_id platform) {
  if (!platform) return false;
  if (!api::is_of_icd_2(platform)) return true;
  const auto address_of = reinterpret_cast<void* (*)(cl_platform_id, const char*)>(
      ask_driver("clIcdGetFunctionAddressForPlatformKHR"));
  const auto set_table =
      reinterpret_cast<cl_int (*)(cl_platform_id, void*)>(ask_driver("clIcdSetPlatformDispatchDataKHR"));
  if (!address_of || !set_table) return false;
  auto* table = new api::DispatchTable{};  // Every object of the platform points to it.
  for (const api::Function& function : api::functions()) {
    if (function.slot) api::slots(*table)[*function.slot] = address_of(platform, function.name.c_str());
  }
  return set_table(platform, table) == CL_SUCCESS;
}

std::vector<cl_platform_id> usable_platforms() {
  cl_uint count = 0;
  if (ask_for_platforms(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_platform_id> platforms(count);
  if (ask_for_platforms(count, platforms.data(), nullptr) != CL_SUCCESS) return {};
  std::erase_if(platforms, [](cl_platform_id platform) { return !set_up(platform); });
  return platforms;
}

// The driver starts at the first call that needs it, so that a crash there has a call to its name.
cl_int list_platforms(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  static const auto* const usable = new std::vector(usable_platforms());
  if (count) *count = usable->size();
  if (platforms) std::copy_n(usable->begin(), std::min<size_t>(room, usable->size()), platforms);
  return usable->empty() ? CL_PLATFORM_NOT_FOUND_KHR : CL_SUCCESS;
}

cl_platform_id or_first(cl_platform_id platform) {
  if (!platform) list_platforms(1, &platform, nullptr);
  return platform;
}

cl_platform_id platform_in(const cl_context_properties* properties) {
  for (; properties && properties[0] != 0; properties += 2) {
    if (properties[0] == CL_CONTEXT_PLATFORM) return reinterpret_cast<cl_platform_id>(properties[1]);
  }
  return or_first(nullptr);
}

// The object whose functions serve a call, and the error if that is null.
std::pair<const void*, cl_int> owner_of(const api::Call& call) {
  if (call.function.does(api::Effect::waits)) {
    const auto events = call.words_in(*call.function.position_of(api::Part::wait_list));
    if (events.empty()) return {nullptr, CL_INVALID_VALUE};
    return {reinterpret_cast<void*>(events[0]), CL_INVALID_EVENT};
  }
  const api::Type type = call.function.parameters[0].type;
  if (type == api::Type::properties)
    return {platform_in(call.pointer<const cl_context_properties>(0)), CL_INVALID_PLATFORM};
  return {call.pointer<void>(0), api::invalid_handle_error(type).value_or(CL_INVALID_PLATFORM)};
}

void route(api::Call& call) {
  if (call.function.parameters[0].type == api::Type::platform) {
    call.arguments[0] = reinterpret_cast<api::Word>(or_first(call.pointer<_cl_platform_id>(0)));
  }
  const auto [owner, error] = owner_of(call);
  call.target = owner ? api::slots(functions_of(owner))[*call.function.slot] : nullptr;
  if (call.target) {
    call.proceed();
  } else {
    call.fail(owner ? CL_INVALID_OPERATION : error);
  }
}

// Like a loader, this answers for the extension functions that have a slot.
void* routed_address(const char* name) {
  const api::Function* function = api::find_function(name);
  const bool is_extension =
      std::string_view(name).ends_with("KHR") || std::string_view(name).ends_with("EXT");
  return function && function->slot && is_extension ? api::slots(routed_table)[*function->slot] : nullptr;
}

void build_routed_table() {
  for (const api::Function& function : api::functions()) {
    if (function.slot) api::slots(routed_table)[*function.slot] = api::make_thunk(function, nullptr, route);
  }
  routed_table.clUnloadCompiler = []() -> cl_int { return CL_SUCCESS; };
  routed_table.clGetPlatformIDs = [](cl_uint room, cl_platform_id* platforms, cl_uint* count) {
    const bool is_valid = platforms ? room > 0 : count != nullptr;
    return is_valid ? list_platforms(room, platforms, count) : CL_INVALID_VALUE;
  };
  routed_table.clGetExtensionFunctionAddress = [](const char* name) -> void* {
    if (!name) return nullptr;
    void* routed = routed_address(name);
    return routed ? routed : ask_driver(name);
  };
  routed_table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id platform,
                                                             const char* name) -> void* {
    if (!name || !platform) return nullptr;
    if (void* routed = routed_address(name)) return routed;
    const auto ask = functions_of(platform).clGetExtensionFunctionAddressForPlatform;
    return ask ? ask(platform, name) : ask_driver(name);
  };
}

// dlsym also searches what a library links, which may be this one.
bool is_ours(void* address) {
  Dl_info theirs{};
  Dl_info ours{};
  return dladdr(address, &theirs) != 0 && dladdr(&routed_table, &ours) != 0 &&
         theirs.dli_fbase == ours.dli_fbase;
}

}  // namespace

Loader open_single_driver(const std::string& library) {
  const auto unusable = [&](const std::string& reason) {
    return std::runtime_error("--driver " + library + " did not load: " + reason);
  };
  void* driver = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!driver) throw unusable(base::with_loading_advice(dlerror()));
  void* entry = dlsym(driver, "clGetExtensionFunctionAddress");
  if (!entry || is_ours(entry))
    throw unusable("it is not an ICD: it does not export clGetExtensionFunctionAddress");
  ask_driver = reinterpret_cast<decltype(ask_driver)>(entry);
  ask_for_platforms = reinterpret_cast<decltype(ask_for_platforms)>(ask_driver("clIcdGetPlatformIDsKHR"));
  if (!ask_for_platforms) throw unusable("it is not an ICD: it does not offer clIcdGetPlatformIDsKHR");
  build_routed_table();
  return {"built in", routed_table};
}

}  // namespace ocltst::dispatch
