// The exports of a wrapper, on behalf of its Wrapper object.
#include "wrapper.hpp"

#include <cstring>
#include <mutex>
#include <set>
#include <utility>

#include <ocltst/base/text.hpp>

#include "layer.hpp"
#include "versions.hpp"
#include "wrapper_abi.h"

namespace ocltst::api {
namespace {

// All without destructors, since programs call CL while they exit.
const ocltst_wrapper_host* host;  // Null under OPENCL_LAYERS.
Wrapper* the_wrapper;
ocltst_wrapper description{sizeof description};
bool hooks_every_call;
bool is_chained;
// A call passes through these in order.
DispatchTable hooked_table, replaced_table, next_table;
DispatchTable offered_table;

template <auto member, typename... Arguments>
void tell_wrapper(Arguments... arguments) {
  try {
    (the_wrapper->*member)(arguments...);
  } catch (const std::exception& error) {
    Wrapper::note(NoteKind::finding, error.what());
  }
}

void make_wrapper(const char* typed_settings) {
  try {
    Settings settings(typed_settings);
    the_wrapper = wrapper_definition.make(settings);
    settings.reject_unknown();
    if (hooks_every_call) functions();  // A bad row is reported now.
  } catch (const std::exception& error) {
    description.error = strdup(error.what());
  }
  description.begin_subtest = tell_wrapper<&Wrapper::begin_subtest>;
  description.step = tell_wrapper<&Wrapper::step>;
  description.failure = tell_wrapper<&Wrapper::failure>;
  description.gl_call = tell_wrapper<&Wrapper::gl_call>;
  description.end_subtest = tell_wrapper<&Wrapper::end_subtest>;
}

void hand_to_hook(Call& call) { the_wrapper->on_call(call); }

void* unseen(const char* name, void* address) {
  static std::mutex mutex;
  static auto* const reported = new std::set<std::string>;
  const std::lock_guard lock(mutex);
  if (reported->insert(name).second) {
    Wrapper::note(NoteKind::warning,
                  std::string("calls of ") + name + " are unseen; describe it in " + vendor_rows_variable);
  }
  return address;
}

// What an address query answers, given the answer of the rest of the chain.
void* own_address(const char* name, void* address, cl_platform_id platform = nullptr) {
  const Function* function = name ? find_function(name) : nullptr;
  if (function && function->slot) {
    void* entry = slots(hooked_table)[*function->slot];
    return entry && (address || slots(offered_table)[*function->slot]) ? entry : address;
  }
  if (!name || !address || !hooks_every_call) return address;
  void* hooked = function
                     ? make_thunk(version_for(*function, platform, Wrapper::own()), address, hand_to_hook)
                     : nullptr;
  return hooked ? hooked : unseen(name, address);
}

template <auto query, typename... Platform>
void* query_address(Platform... platform, const char* name) {
  const auto ask = replaced_table.*query ? replaced_table.*query : next_table.*query;
  return own_address(name, ask ? ask(platform..., name) : nullptr, platform...);
}

void build_tables(cl_uint next_count, const cl_icd_dispatch& next) {
  std::memcpy(&next_table, &next, std::min(next_count, slot_count) * sizeof(void*));
  hooked_table = replaced_table;
  hooked_table.clGetExtensionFunctionAddress = query_address<&cl_icd_dispatch::clGetExtensionFunctionAddress>;
  hooked_table.clGetExtensionFunctionAddressForPlatform =
      query_address<&cl_icd_dispatch::clGetExtensionFunctionAddressForPlatform, cl_platform_id>;
  if (!hooks_every_call) return;
  for (const Function& function : functions()) {
    if (!function.slot) continue;
    Slot& entry = slots(hooked_table)[*function.slot];
    if (void* target = entry ? entry : slots(next_table)[*function.slot]) {
      entry = make_thunk(function, target, hand_to_hook);
    }
  }
}

void make_standalone_wrapper() {
  const std::string variable = "OCLTST_" + base::upper_case(wrapper_definition.name);
  const char* settings = std::getenv(variable.c_str());
  make_wrapper(settings ? settings : "");
  if (description.error) standalone::refuse(variable + ": " + description.error);
}

// Runs after the program's static destructors, which may release CL objects.
[[gnu::destructor]] void end_standalone_run() {
  if (!host && std::exchange(is_chained, false)) description.end_subtest();
}

}  // namespace

Wrapper::Wrapper(Role role) {
  description.flags = role == Role::part_of_driver ? OCLTST_WRAPPER_PART_OF_DRIVER : 0;
}
const cl_icd_dispatch& Wrapper::next() { return next_table; }
const cl_icd_dispatch& Wrapper::own() { return host ? *host->own_calls : next_table; }
void Wrapper::hook_every_call() { hooks_every_call = true; }
void Wrapper::promise_no_findings() { description.flags |= OCLTST_WRAPPER_NO_FINDINGS; }
void Wrapper::promise_no_findings_at_end() { description.flags |= OCLTST_WRAPPER_NO_FINDINGS_AT_END; }
Wrapper& Wrapper::instance() { return *the_wrapper; }
cl_icd_dispatch& Wrapper::replacements() { return replaced_table; }
cl_icd_dispatch& Wrapper::offers() { return offered_table; }

cl_event Wrapper::proceed_for_event(Call& call) {
  const auto position = call.function.position_of(Part::event);
  cl_event event = nullptr;
  if (!position || call.arguments[*position] != 0 || call.function.does(Effect::needs_event)) {
    call.proceed();
    const auto* given = call.pointer<cl_event>(Part::event);
    if (given && call.status() == CL_SUCCESS && *given && own().clRetainEvent(*given) == CL_SUCCESS)
      event = *given;
  } else if (host && host->size > offsetof(ocltst_wrapper_host, want_event)) {
    host->want_event(&event, 1);
    call.proceed();
    host->want_event(&event, 0);
  } else {
    call.arguments[*position] = reinterpret_cast<Word>(&event);
    call.proceed();
    call.arguments[*position] = 0;
  }
  return event;
}

void Wrapper::note(NoteKind kind, std::string_view text, std::string_view code, std::string_view data) {
  static_assert(static_cast<int>(NoteKind::file) == OCLTST_NOTE_FILE);
  if (host && host->size > offsetof(ocltst_wrapper_host, coded_note)) {
    return host->coded_note(host, static_cast<uint32_t>(kind), text.data(), text.size(),
                            std::string(code).c_str(), std::string(data).c_str());
  }
  if (text.empty() && !code.empty()) return;
  if (host) {
    host->note(host, static_cast<uint32_t>(kind), text.data(), text.size());
  } else {
    standalone::print_note(kind, wrapper_definition.name, text);
  }
}

extern "C" {

[[gnu::visibility("default")]] const ocltst_wrapper* ocltst_wrapper_v1(
    const ocltst_wrapper_host* given_host) {
  host = given_host;
  make_wrapper(host->settings);
  return &description;
}

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                                     void* param_value, size_t* param_value_size_ret) {
  if (param_name != CL_LAYER_API_VERSION && param_name != CL_LAYER_NAME) return CL_INVALID_VALUE;
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  const bool is_name = param_name == CL_LAYER_NAME;
  const size_t size = is_name ? std::strlen(wrapper_definition.name) + 1 : sizeof version;
  if (param_value && param_value_size < size) return CL_INVALID_VALUE;
  if (param_value)
    std::memcpy(param_value, is_name ? static_cast<const void*>(wrapper_definition.name) : &version, size);
  if (param_value_size_ret) *param_value_size_ret = size;
  return CL_SUCCESS;
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                                                  cl_uint* num_entries_ret,
                                                  const cl_icd_dispatch** layer_dispatch_ret) {
  // A wrapper may call any function of OpenCL 3.0.
  constexpr cl_uint entries_needed = OCLTST_SLOT(clSetContextDestructorCallback) + 1;
  if (num_entries < entries_needed || !target_dispatch || !num_entries_ret || !layer_dispatch_ret)
    return CL_INVALID_VALUE;
  if (is_chained) return CL_INVALID_OPERATION;  // It would call itself without end.
  if (!the_wrapper) make_standalone_wrapper();
  build_tables(num_entries, *target_dispatch);
  is_chained = true;
  *num_entries_ret = std::min(num_entries, slot_count);
  *layer_dispatch_ret = &hooked_table;
  if (!host) description.begin_subtest(standalone::id(), standalone::folder());
  return CL_SUCCESS;
}

[[gnu::visibility("default")]] cl_int clInitLayerWithProperties(cl_uint num_entries,
                                                                const cl_icd_dispatch* target_dispatch,
                                                                cl_uint* num_entries_ret,
                                                                const cl_icd_dispatch** layer_dispatch_ret,
                                                                const cl_properties* properties) {
  if (properties && *properties != 0) return CL_INVALID_PROPERTY;  // None is defined.
  return clInitLayer(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}

// The library stays loaded, so a loader that is opened anew can start it again.
[[gnu::visibility("default")]] cl_int clDeinitLayer() {
  end_standalone_run();
  return CL_SUCCESS;
}

}  // extern "C"
}  // namespace ocltst::api
