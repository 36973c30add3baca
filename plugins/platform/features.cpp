// A device tells of a feature by queries, extensions and the features of OpenCL C, which must agree with each
// other and with its profile: "Querying Devices", "Required OpenCL Extensions" and "OpenCL 3.0 Backwards
// Compatibility".
#include <bit>

#include "subject.hpp"

namespace survey {
namespace {

// Something that a device may say of itself.
struct Claim {
  std::string text;
  bool made;
};

Claim extension(const Subject& d, const char* name) { return {name, d.has_extension(name)}; }
Claim feature(const Subject& d, const char* name) { return {name, d.has_feature(name)}; }
Claim is_set(const Subject& d, Query query) { return {query.name, d.flag(query)}; }
template <class T>
Claim nonzero(const Subject& d, Query query) {
  return {fmt::format("{} other than 0", query.name), d.get<T>(query) != 0};
}
Claim has_bit(const Subject& d, Query query, Query bit) {
  return {fmt::format("{} in {}", bit.name, query.name), (d.get<cl_bitfield>(query) & bit.value) != 0};
}

void expect_implies(const Subject& d, const Claim& one, const Claim& other) {
  d.expect(!one.made || other.made, fmt::format("a device with {} has {}", one.text, other.text));
}

void expect_agree(const Subject& d, const Claim& one, const Claim& other) {
  expect_implies(d, one, other);
  expect_implies(d, other, one);
}

// With no compiler, the list of features may be empty.
void expect_feature_if(const Subject& d, const Claim& claim, const char* name) {
  if (d.version() >= 30 && d.has_compiler()) expect_agree(d, claim, feature(d, name));
}

void expect_bits(const Subject& d, Query query, cl_bitfield needed) {
  const auto bits = d.get<cl_bitfield>(query);
  d.expect((bits & needed) == needed || d.is_custom(),
           fmt::format("{} is {:#x}, and must include {:#x}", query.name, bits, needed));
}

void check_device_type(const Subject& d) {
  const auto type = d.get<cl_device_type>(QUERY(CL_DEVICE_TYPE));
  d.expect((type & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT}) != 0, "the device has a type");
  if (std::has_single_bit(type)) return;
  // Earlier texts allowed a combination, and so did the first ones of OpenCL 3.0.
  const auto why = fmt::format("CL_DEVICE_TYPE is {:#x}, and should be a single type", type);
  d.version() > 30 ? d.test.fail(d.about(why)) : d.test.warn(d.about(why));
}

void check_compiler(const Subject& d) {
  const Claim compiler = is_set(d, QUERY(CL_DEVICE_COMPILER_AVAILABLE));
  expect_implies(d, {"the full profile", !d.is_embedded() && !d.is_custom()}, compiler);
  if (d.version() >= 12) expect_implies(d, compiler, is_set(d, QUERY(CL_DEVICE_LINKER_AVAILABLE)));
}

void check_profile(const Subject& d) {
  const bool platform_is_embedded = d.with(nullptr).text(QUERY(CL_PLATFORM_PROFILE)) == "EMBEDDED_PROFILE";
  expect_implies(d, {"an embedded platform", platform_is_embedded},
                 {"the embedded profile", d.is_embedded()});
  expect_feature_if(d, {"the full profile or cles_khr_int64", d.has_int64()}, "__opencl_c_int64");
}

void check_required_extensions(const Subject& d) {
  std::string missing;
  const auto need = [&](std::initializer_list<const char*> names) {
    for (const char* name : names) missing += d.has_extension(name) ? "" : fmt::format(" {}", name);
  };
  need({"cl_khr_byte_addressable_store", "cl_khr_global_int32_base_atomics",
        "cl_khr_global_int32_extended_atomics", "cl_khr_local_int32_base_atomics",
        "cl_khr_local_int32_extended_atomics"});
  if (d.version() / 10 == 2 && d.flag(QUERY(CL_DEVICE_IMAGE_SUPPORT))) {
    need({"cl_khr_3d_image_writes", "cl_khr_depth_images", "cl_khr_image2d_from_buffer"});
  }
  if (d.version() >= 31) {
    need({"cl_khr_device_uuid", "cl_khr_extended_bit_ops", "cl_khr_integer_dot_product",
          "cl_khr_spirv_queries", "cl_khr_subgroup_extended_types", "cl_khr_subgroup_rotate",
          "cl_khr_subgroup_shuffle", "cl_khr_subgroup_shuffle_relative", "cl_khr_suggested_local_work_size"});
  }
  // The embedded profile of OpenCL 1.1 left atomics out.
  const bool exempt = d.is_custom() || (d.is_embedded() && d.version() < 20);
  d.expect(missing.empty() || exempt, "the device's version requires" + missing);
}

void check_floats(const Subject& d) {
  const Query config = QUERY(CL_DEVICE_SINGLE_FP_CONFIG);
  if (!d.is_embedded()) return expect_bits(d, config, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
  d.expect(d.get<cl_bitfield>(config) & (CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO),
           "floats round to nearest or toward zero");
}

void check_doubles(const Subject& d) {
  const Claim doubles = extension(d, "cl_khr_fp64");
  expect_implies(d, nonzero<cl_uint>(d, QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE)), doubles);
  expect_implies(d, nonzero<cl_uint>(d, QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE)), doubles);
  if (d.version() < 12) return;
  expect_agree(d, doubles, nonzero<cl_bitfield>(d, QUERY(CL_DEVICE_DOUBLE_FP_CONFIG)));
  expect_implies(d, doubles, {"64-bit integers", d.has_int64()});
  expect_feature_if(d, doubles, "__opencl_c_fp64");
  if (!doubles.made) return;
  expect_bits(d, QUERY(CL_DEVICE_DOUBLE_FP_CONFIG),
              CL_FP_FMA | CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN | CL_FP_DENORM |
                  (d.version() < 20 ? CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF : 0));
}

void check_halves(const Subject& d) {
  const Claim halves = extension(d, "cl_khr_fp16");
  expect_implies(d, nonzero<cl_uint>(d, QUERY(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF)), halves);
  expect_implies(d, nonzero<cl_uint>(d, QUERY(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF)), halves);
  if (halves.made) expect_implies(d, halves, nonzero<cl_bitfield>(d, QUERY(CL_DEVICE_HALF_FP_CONFIG)));
}

void check_execution(const Subject& d) {
  expect_bits(d, QUERY(CL_DEVICE_EXECUTION_CAPABILITIES), CL_EXEC_KERNEL);
  expect_bits(d, QUERY(CL_DEVICE_QUEUE_PROPERTIES), CL_QUEUE_PROFILING_ENABLE);
}

void check_memory_types(const Subject& d) {
  const auto local = d.get<cl_uint>(QUERY(CL_DEVICE_LOCAL_MEM_TYPE));
  d.expect(local == CL_LOCAL || local == CL_GLOBAL || (local == CL_NONE && d.is_custom()),
           fmt::format("{} is a type of local memory", local));
  const auto cache = d.get<cl_uint>(QUERY(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE));
  d.expect(cache <= CL_READ_WRITE_CACHE, fmt::format("{} is a type of cache", cache));
  if (d.version() / 10 == 2)
    expect_bits(d, QUERY(CL_DEVICE_SVM_CAPABILITIES), CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
}

void check_images(const Subject& d) {
  const Claim supported = is_set(d, QUERY(CL_DEVICE_IMAGE_SUPPORT));
  expect_feature_if(d, supported, "__opencl_c_images");
  expect_feature_if(d, extension(d, "cl_khr_3d_image_writes"), "__opencl_c_3d_image_writes");
  expect_feature_if(d, nonzero<cl_uint>(d, QUERY(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS)),
                    "__opencl_c_read_write_images");
  for (const char* name : {"cl_khr_3d_image_writes", "cl_khr_depth_images", "cl_khr_image2d_from_buffer"}) {
    expect_implies(d, extension(d, name), supported);
  }
}

Claim generic_pointers(const Subject& d) { return is_set(d, QUERY(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT)); }

Claim program_variables(const Subject& d) {
  return nonzero<size_t>(d, QUERY(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE));
}

void check_program_variables(const Subject& d) {
  expect_feature_if(d, program_variables(d), "__opencl_c_program_scope_global_variables");
  expect_implies(d, nonzero<size_t>(d, QUERY(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE)),
                 program_variables(d));
}

void check_pipes(const Subject& d) {
  const Claim supported = is_set(d, QUERY(CL_DEVICE_PIPE_SUPPORT));
  expect_feature_if(d, supported, "__opencl_c_pipes");
  expect_implies(d, supported, generic_pointers(d));
}

void check_device_enqueue(const Subject& d) {
  const Query capabilities = QUERY(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES);
  const Query properties = QUERY(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES);
  const Claim supported = has_bit(d, capabilities, QUERY(CL_DEVICE_QUEUE_SUPPORTED));
  expect_feature_if(d, supported, "__opencl_c_device_enqueue");
  expect_implies(d, has_bit(d, capabilities, QUERY(CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT)), supported);
  expect_implies(d, supported, generic_pointers(d));
  expect_implies(d, supported, program_variables(d));
  expect_agree(d, supported, nonzero<cl_bitfield>(d, properties));
  if (supported.made)
    expect_bits(d, properties, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
}

void check_sub_groups(const Subject& d) {
  const Claim supported = nonzero<cl_uint>(d, QUERY(CL_DEVICE_MAX_NUM_SUB_GROUPS));
  const Claim progress = is_set(d, QUERY(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS));
  expect_feature_if(d, supported, "__opencl_c_subgroups");
  expect_implies(d, progress, supported);
  expect_implies(d, extension(d, "cl_khr_subgroups"), progress);
}

void check_atomics(const Subject& d) {
  const Query memory = QUERY(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES);
  const Query fence = QUERY(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES);
  const Query acq_rel = QUERY(CL_DEVICE_ATOMIC_ORDER_ACQ_REL);
  const Query seq_cst = QUERY(CL_DEVICE_ATOMIC_ORDER_SEQ_CST);
  const Query one_device = QUERY(CL_DEVICE_ATOMIC_SCOPE_DEVICE);
  const Query all_devices = QUERY(CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES);
  expect_bits(d, memory, CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP);
  expect_bits(d, fence, CL_DEVICE_ATOMIC_ORDER_RELAXED | acq_rel.value | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP);
  for (const Query query : {memory, fence}) {
    expect_implies(d, has_bit(d, query, seq_cst), has_bit(d, query, acq_rel));
    expect_implies(d, has_bit(d, query, all_devices), has_bit(d, query, one_device));
  }
  expect_feature_if(d, has_bit(d, memory, acq_rel), "__opencl_c_atomic_order_acq_rel");
  expect_feature_if(d, has_bit(d, memory, seq_cst), "__opencl_c_atomic_order_seq_cst");
  expect_feature_if(d, has_bit(d, memory, one_device), "__opencl_c_atomic_scope_device");
  expect_feature_if(d, has_bit(d, memory, all_devices), "__opencl_c_atomic_scope_all_devices");
}

void check_il(const Subject& d) {
  expect_implies(
      d, extension(d, "cl_khr_il_program"),
      {"SPIR-V_1.0 in CL_DEVICE_IL_VERSION", d.words(QUERY(CL_DEVICE_IL_VERSION)).contains("SPIR-V_1.0")});
}

}  // namespace

std::vector<Rule> feature_rules() {
  return {
      {"type", 10, in_section("4.2", "CL_DEVICE_TYPE is a type of device, and from OpenCL 3.1 only one"),
       check_device_type},
      {"compiler", 10,
       in_section("4.2", "a device of the full profile has a compiler, and one with a compiler has a linker"),
       check_compiler},
      {"profile", 10,
       in_section("4.2",
                  "all devices of an embedded platform are embedded, and __opencl_c_int64 comes just with "
                  "the full profile or cles_khr_int64"),
       check_profile},
      {"required_extensions", 11,
       in_section("4.2.1", "a device lists each extension that its version requires"),
       check_required_extensions},
      {"floats", 10,
       in_section("4.2",
                  "CL_DEVICE_SINGLE_FP_CONFIG has rounding to nearest, infinities and NaNs. An embedded "
                  "device needs only rounding to nearest or toward zero"),
       check_floats},
      {"doubles", 11,
       in_section("4.2",
                  "cl_khr_fp64, __opencl_c_fp64, the vector widths and CL_DEVICE_DOUBLE_FP_CONFIG agree on "
                  "doubles, and the configuration has its required bits"),
       check_doubles},
      {"halves", 11,
       in_section("4.2",
                  "a device has vector widths for halves only with cl_khr_fp16, and then has a "
                  "CL_DEVICE_HALF_FP_CONFIG"),
       check_halves},
      {"execution", 10,
       in_section("4.2", "a device has CL_EXEC_KERNEL, and its host queues have CL_QUEUE_PROFILING_ENABLE"),
       check_execution},
      {"memory_types", 10,
       in_section("4.2",
                  "the types of local memory and of cache are among those listed, and a device of OpenCL 2.x "
                  "has coarse-grained SVM"),
       check_memory_types},
      {"images", 30,
       in_section("4.2",
                  "the queries, the extensions and the features of OpenCL C agree on images, on writes to 3D "
                  "ones and on read-write ones"),
       check_images},
      {"generic_address_space", 30,
       in_section("H.17",
                  "CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT agrees with __opencl_c_generic_address_space"),
       [](const Subject& d) {
         expect_feature_if(d, generic_pointers(d), "__opencl_c_generic_address_space");
       }},
      {"program_variables", 30,
       in_section("H.5",
                  "the sizes for global variables are 0 without __opencl_c_program_scope_global_variables, "
                  "and the largest is not 0 with it"),
       check_program_variables},
      {"pipes", 30,
       in_section("4.2",
                  "CL_DEVICE_PIPE_SUPPORT agrees with __opencl_c_pipes, and needs the generic address space"),
       check_pipes},
      {"device_enqueue", 30,
       in_section("4.2",
                  "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES is a bitfield of 8 bytes that agrees with "
                  "__opencl_c_device_enqueue and with the properties of device queues. Those need the "
                  "generic address space and global variables"),
       check_device_enqueue},
      {"work_group_functions", 30,
       in_section("H.16",
                  "CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT agrees with "
                  "__opencl_c_work_group_collective_functions"),
       [](const Subject& d) {
         expect_feature_if(d, is_set(d, QUERY(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT)),
                           "__opencl_c_work_group_collective_functions");
       }},
      {"sub_groups", 21,
       in_section("4.2",
                  "CL_DEVICE_MAX_NUM_SUB_GROUPS agrees with __opencl_c_subgroups, and cl_khr_subgroups needs "
                  "independent forward progress"),
       check_sub_groups},
      {"atomics", 30,
       in_section("4.2",
                  "the capabilities of atomics and fences have their minimums, and agree with the "
                  "__opencl_c_atomic_ features of orders and scopes"),
       check_atomics},
      {"il", 21, in_section("4.2", "a device with cl_khr_il_program has SPIR-V_1.0 in CL_DEVICE_IL_VERSION"),
       check_il},
      {"host_unified_memory", 11, in_section("4.2", "CL_DEVICE_HOST_UNIFIED_MEMORY is CL_TRUE or CL_FALSE"),
       [](const Subject& d) { d.flag(QUERY(CL_DEVICE_HOST_UNIFIED_MEMORY)); }},
  };
}

}  // namespace survey
