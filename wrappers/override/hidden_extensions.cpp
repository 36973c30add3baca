#include "hidden_extensions.hpp"

#include <fmt/format.h>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

#include "query.hpp"

namespace ocltst::override {
namespace {

// The specification makes these come and go together.
struct Capability {
  std::vector<std::string> names;
  std::vector<int64_t> queries;  // They give 0 without it.
};

std::vector<Capability> capabilities() {
  return {
      {{"cl_khr_fp64", "__opencl_c_fp64"},
       {CL_DEVICE_DOUBLE_FP_CONFIG, CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE,
        CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE}},
      {{"cl_khr_fp16"},
       {CL_DEVICE_HALF_FP_CONFIG, CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF}},
      {{"cl_khr_3d_image_writes", "__opencl_c_3d_image_writes"}, {}}};
}

std::string_view name_in(const cl_name_version& entry) {
  return {entry.name, std::ranges::find(entry.name, '\0')};
}

std::vector<std::string_view> words_of_list(std::string_view list) { return base::pieces(list, {" \0", 2}); }

bool is_identifier(std::string_view name) {
  return std::ranges::all_of(name,
                             [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
}

std::set<std::string> offered_by(std::span<const cl_device_id> devices) {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  std::set<std::string> names;
  for (cl_device_id device : devices) {
    std::string list = own_answer(driver.clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS);
    for (cl_platform_id platform :
         elements_of<cl_platform_id>(own_answer(driver.clGetDeviceInfo, device, CL_DEVICE_PLATFORM)))
      list += own_answer(driver.clGetPlatformInfo, platform, CL_PLATFORM_EXTENSIONS);
    for (const std::string_view name : words_of_list(list)) names.emplace(name);
    for (const cl_name_version& feature : elements_of<cl_name_version>(
             own_answer(driver.clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES)))
      names.emplace(name_in(feature));
  }
  return names;
}

}  // namespace

HiddenExtensions::HiddenExtensions(api::Settings& settings) {
  const auto list = settings.text("hide");
  if (!list) return;
  for (const std::string_view name : base::pieces(*list, "+| ")) typed_.emplace_back(name);
  if (typed_.empty() || !std::ranges::all_of(typed_, is_identifier))
    throw std::runtime_error(fmt::format("setting 'hide' must be extensions joined by +, not '{}'", *list));
  names_.insert(typed_.begin(), typed_.end());
  for (const Capability& capability : capabilities()) {
    if (std::ranges::find_first_of(typed_, capability.names) == typed_.end()) continue;
    names_.insert(capability.names.begin(), capability.names.end());
    zero_queries_.insert(capability.queries.begin(), capability.queries.end());
  }
}

void HiddenExtensions::check(std::span<const cl_device_id> devices) const {
  const std::set<std::string> offered = offered_by(devices);
  for (const std::string& name : typed_) {
    if (offered.contains(name)) continue;
    throw std::runtime_error(fmt::format("no device has '{}' to hide{}", name,
                                         base::did_you_mean(name, {offered.begin(), offered.end()})));
  }
}

bool HiddenExtensions::answer(api::Call& call) const {
  if (empty()) return false;
  if (call.function.does(api::Effect::gives_address)) {
    const auto* name = call.pointer<const char>(api::Part::name);
    const api::Function* wanted = name ? api::find_function(name) : nullptr;
    return wanted && names_.contains(wanted->effects.extension);  // The result stays null.
  }
  if (names_.contains(call.function.effects.extension)) {
    call.fail(CL_INVALID_OPERATION);
    return true;
  }
  auto key = question_of(call, "device_info");
  if (!key) key = question_of(call, "platform_info");
  if (!key) return false;
  if (!zero_queries_.contains(*key)) return answer_list(call, *key);
  if (const auto bytes = whole_answer(call)) give_answer(call, std::string(bytes->size(), '\0'));
  return true;
}

bool HiddenExtensions::answer_list(api::Call& call, int64_t key) const {
  const bool is_text = key == CL_DEVICE_EXTENSIONS || key == CL_PLATFORM_EXTENSIONS;
  if (!is_text && key != CL_DEVICE_EXTENSIONS_WITH_VERSION && key != CL_PLATFORM_EXTENSIONS_WITH_VERSION &&
      key != CL_DEVICE_OPENCL_C_FEATURES)
    return false;
  const auto bytes = whole_answer(call);
  if (!bytes) return true;
  if (is_text) {
    auto words = words_of_list(*bytes);
    std::erase_if(words, [&](std::string_view word) { return names_.contains(word); });
    give_answer(call, fmt::format("{}{}", fmt::join(words, " "), '\0'));
  } else {
    auto entries = elements_of<cl_name_version>(*bytes);
    std::erase_if(entries, [&](const cl_name_version& entry) { return names_.contains(name_in(entry)); });
    give_answer(call, bytes_of(entries));
  }
  return true;
}

std::string HiddenExtensions::without_macros(const std::string& source) const {
  const auto mentions = [&](std::string_view word) { return source.find(word) != std::string::npos; };
  if (empty() || (!mentions("include") && std::ranges::none_of(names_, mentions))) return source;
  constexpr std::string_view byte_order_mark = "\uFEFF";  // Compilers take it only at the start.
  return fmt::format("#undef {}\n#line 1\n{}", fmt::join(names_, "\n#undef "),
                     source.substr(source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
}

}  // namespace ocltst::override
