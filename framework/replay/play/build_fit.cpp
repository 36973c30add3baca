#include "build_fit.hpp"

#include <fmt/core.h>

#include <set>

#include <ocltst/base/text.hpp>

namespace ocltst::replay {
namespace {

using Offers = std::set<std::string, std::less<>>;

// What an error message may mention, and the extension or feature that has it.
constexpr std::pair<std::string_view, std::string_view> optional_parts[] = {
    {"double", "cl_khr_fp64"},
    {"half", "cl_khr_fp16"},
    {"sub_group", "__opencl_c_subgroups"},
    {"sub_group_shuffle", "cl_khr_subgroup_shuffle"},
    {"sub_group_shuffle_up", "cl_khr_subgroup_shuffle_relative"},
    {"sub_group_shuffle_down", "cl_khr_subgroup_shuffle_relative"},
    {"ballot", "cl_khr_subgroup_ballot"},
    {"sub_group_elect", "cl_khr_subgroup_non_uniform_vote"},
    {"sub_group_non_uniform", "cl_khr_subgroup_non_uniform_arithmetic"},
    {"sub_group_clustered", "cl_khr_subgroup_clustered_reduce"},
    {"sub_group_rotate", "cl_khr_subgroup_rotate"},
    {"work_group_reduce", "__opencl_c_work_group_collective_functions"},
    {"work_group_scan", "__opencl_c_work_group_collective_functions"},
    {"work_group_broadcast", "__opencl_c_work_group_collective_functions"},
    {"work_group_all", "__opencl_c_work_group_collective_functions"},
    {"work_group_any", "__opencl_c_work_group_collective_functions"},
    {"pipe", "__opencl_c_pipes"},
    {"enqueue_kernel", "__opencl_c_device_enqueue"},
    {"queue_t", "__opencl_c_device_enqueue"},
    {"ndrange_t", "__opencl_c_device_enqueue"},
    {"blocks support", "__opencl_c_device_enqueue"},
    {"generic", "__opencl_c_generic_address_space"},
    {"changes address space", "__opencl_c_generic_address_space"},
    {"to_global", "__opencl_c_generic_address_space"},
    {"to_local", "__opencl_c_generic_address_space"},
    {"to_private", "__opencl_c_generic_address_space"},
    {"program scope", "__opencl_c_program_scope_global_variables"},
    {"image", "__opencl_c_images"},
    {"read_write", "__opencl_c_read_write_images"},
    {"image3d", "cl_khr_3d_image_writes"},
    {"memory_order_seq_cst", "__opencl_c_atomic_order_seq_cst"},
    {"memory_order_acq", "__opencl_c_atomic_order_acq_rel"},
    {"memory_order_release", "__opencl_c_atomic_order_acq_rel"},
    {"memory_scope_device", "__opencl_c_atomic_scope_device"},
    {"memory_scope_all", "__opencl_c_atomic_scope_all_devices"},
    {"atomic_", "__opencl_c_atomic_order_seq_cst"},
    {"atomic_fetch", "cl_ext_float_atomics"},
    {"atom_", "cl_khr_int64_base_atomics"},
    {"bitfield_", "cl_khr_extended_bit_ops"},
    {"bit_reverse", "cl_khr_extended_bit_ops"},
    {"dot_acc_sat", "cl_khr_integer_dot_product"},
    {"dot_4x8packed", "cl_khr_integer_dot_product"},
    {"clock_read", "cl_khr_kernel_clock"},
    {"intel_sub_group", "cl_intel_subgroups"},
    {"amd_", "cl_amd_media_ops"},
    {"arm_dot", "cl_arm_integer_dot_product_int8"},
};

Offers offers_of(const DeviceFacts& device) {
  Offers offers;
  const std::string extensions = device.text(CL_DEVICE_EXTENSIONS);
  for (const std::string_view extension : base::pieces(extensions, " ")) offers.emplace(extension);
  for (const auto& feature : device.list<cl_name_version>(CL_DEVICE_OPENCL_C_FEATURES))
    offers.emplace(feature.name, std::ranges::find(feature.name, '\0'));
  if (device.number(CL_DEVICE_IMAGE_SUPPORT) != 0) offers.emplace("__opencl_c_images");
  if (offers.contains("cl_khr_subgroups")) offers.emplace("__opencl_c_subgroups");
  return offers;
}

bool has_language(const DeviceFacts& device, const Offers& offers, std::string_view language) {
  if (language.find("++") != std::string_view::npos) return offers.contains("cl_ext_cxx_for_opencl");
  const auto versions = device.list<cl_name_version>(CL_DEVICE_OPENCL_C_ALL_VERSIONS);
  return language <= "CL" + device.version(CL_DEVICE_OPENCL_C_VERSION) ||
         std::ranges::any_of(versions, [&](const cl_name_version& one) {
           return language ==
                  fmt::format("CL{}.{}", CL_VERSION_MAJOR(one.version), CL_VERSION_MINOR(one.version));
         });
}

bool is_of_every_compiler(std::string_view option) {
  constexpr std::string_view standard[] = {"-w",
                                           "-Werror",
                                           "-cl-single-precision-constant",
                                           "-cl-denorms-are-zero",
                                           "-cl-opt-disable",
                                           "-cl-mad-enable",
                                           "-cl-no-signed-zeros",
                                           "-cl-unsafe-math-optimizations",
                                           "-cl-finite-math-only",
                                           "-cl-fast-relaxed-math",
                                           "-cl-kernel-arg-info",
                                           "-create-library",
                                           "-enable-link-options"};
  return !option.starts_with('-') || option.starts_with("-D") || option.starts_with("-I") ||
         option.starts_with("-cl-std=") || std::ranges::count(standard, option) > 0;
}

std::string misfit_in_error(const Offers& offers, std::string_view line) {
  const auto mentions = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (mentions("file not found")) return "the capture lacks a header";
  if (mentions(" asm") || mentions("assembly") || mentions("__builtin_"))
    return "the source uses what only another compiler has";
  for (const std::string_view word : base::pieces(line, " '\"(),;:")) {
    const bool is_offered_by_name = word.starts_with("__opencl_c_") ||
                                    (word.starts_with("cl_") && word.find('_', 3) != std::string_view::npos);
    if (is_offered_by_name && !offers.contains(word)) return fmt::format("the device lacks {}", word);
  }
  for (const auto& [part, offer] : optional_parts) {
    if (mentions(part) && !offers.contains(offer)) return fmt::format("the device lacks {}", offer);
  }
  return "";
}

}  // namespace

std::string build_misfit(const DeviceFacts& device, cl_int status, const std::string& options,
                         const std::string& log) {
  if (device.number(CL_DEVICE_COMPILER_AVAILABLE) == 0) return "the device has no compiler";
  if (status == CL_LINKER_NOT_AVAILABLE && device.number(CL_DEVICE_LINKER_AVAILABLE) == 0)
    return "the device has no linker";
  const Offers offers = offers_of(device);
  const bool refuses_options = status == CL_INVALID_BUILD_OPTIONS || status == CL_INVALID_COMPILER_OPTIONS ||
                               status == CL_INVALID_LINKER_OPTIONS;
  for (const std::string_view option : base::pieces(options, " \t\n")) {
    if (option.starts_with("-cl-std=") && !has_language(device, offers, option.substr(option.find('=') + 1)))
      return fmt::format("the device does not offer {}", option);
    if (!is_of_every_compiler(option) && (refuses_options || log.find(option) != std::string::npos))
      return fmt::format("a compiler need not know {}", option);
  }
  for (std::string_view line : base::pieces(log, "\n")) {
    // A file's name could hold any word.
    const size_t error = base::lower_case(line).find("error");
    if (line.find("warning") < error) continue;
    if (error != std::string::npos) line.remove_prefix(error);
    if (std::string misfit = misfit_in_error(offers, line); !misfit.empty()) return misfit;
  }
  return "";
}

}  // namespace ocltst::replay
