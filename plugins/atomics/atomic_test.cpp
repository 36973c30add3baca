#include "atomic_test.hpp"

#include <algorithm>

namespace {

bool uses_sub_groups(const Piece& piece) {
  return std::ranges::count(piece.needs, "__opencl_c_subgroups") > 0;
}

}  // namespace

void add_needs(Needs& needs, std::string_view order_or_scope) {
  static constexpr std::pair<std::string_view, const char*> kNeeds[] = {
      {"acquire", "__opencl_c_atomic_order_acq_rel"},
      {"release", "__opencl_c_atomic_order_acq_rel"},
      {"acq_rel", "__opencl_c_atomic_order_acq_rel"},
      {"seq_cst", "__opencl_c_atomic_order_seq_cst"},
      {"sub_group", "__opencl_c_subgroups"},
      {"device", "__opencl_c_atomic_scope_device"},
      {"all_svm_devices", "__opencl_c_atomic_scope_all_devices"},
      {"all_devices", "__opencl_c_atomic_scope_all_devices"},
      {"all_devices", kOpenClC30}};
  for (const auto& [name, need] : kNeeds) {
    if (name == order_or_scope) needs.emplace_back(need);
  }
}

bool AtomicTest::offers(const std::string& need) {
  const auto [known, is_new] = offered_.try_emplace(need);
  if (is_new) known->second = ask_for(need);
  return known->second;
}

// A kernel that asks about sub-groups takes one compiler twenty times as long, so those pieces stay apart.
bool AtomicTest::can_join(const Piece& piece, const Piece& own) {
  return piece.batch == own.batch && uses_sub_groups(piece) == uses_sub_groups(own) &&
         std::ranges::all_of(piece.needs, [&](const std::string& need) { return offers(need); });
}

bool AtomicTest::ask_for(const std::string& need) {
  if (need == kOpenClC30) return newest_c_version() >= 300;
  if (need == kOpenCl31) return has_version(3, 1);
  if (need == kAddressAtomics) {
    return device().getInfo<CL_DEVICE_ADDRESS_BITS>() == 32 ||
           (has_extension("cl_khr_int64_base_atomics") && has_extension("cl_khr_int64_extended_atomics"));
  }
  if (need.starts_with("__opencl_c_ext_fp")) return has_float_atomics(need);
  return need.starts_with("cl_") ? has_extension(need) : has_feature(need);
}

// By the queries of cl_ext_float_atomics, which an OpenCL 2 device has too. Older headers lack their names.
bool AtomicTest::has_float_atomics(std::string_view feature) {
  constexpr cl_device_info kOfSingle = 0x4231, kOfDouble = 0x4232, kOfHalf = 0x4233;
  constexpr cl_bitfield kLoadStore = 1, kAdd = 2, kMinMax = 4;
  constexpr int kShiftForLocal = 16;
  if (!has_extension("cl_ext_float_atomics")) return false;
  const auto has = [&](std::string_view part) { return feature.find(part) != std::string_view::npos; };
  cl_bitfield capabilities = 0;
  device().getInfo(has("fp16") ? kOfHalf : has("fp32") ? kOfSingle : kOfDouble, &capabilities);
  const cl_bitfield kind = has("add") ? kAdd : has("min_max") ? kMinMax : kLoadStore;
  return (capabilities & kind << (has("local") ? kShiftForLocal : 0)) != 0;
}

ocltst::Source AtomicTest::source_of(const char* file, const Piece& own, const std::string& cases,
                                     const std::string& options) {
  return {fmt::format("{}BEGIN\n{}END\n", ocltst::embedded_source(file), cases),
          fmt::format("{} -D SUB_GROUPS={:d} {}", newest_c_option(), uses_sub_groups(own), options)};
}
