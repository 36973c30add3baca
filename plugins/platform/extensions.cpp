// "Querying Devices": the queries that OpenCL 3.1 took over from extensions, which its devices still list.
#include <CL/cl_ext.h>

#include <algorithm>
#include <bit>

#include "subject.hpp"

namespace survey {
namespace {

// Older headers lack these.
constexpr Query kSpirvInstructionSets{0x12B9, "CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS"};
constexpr Query kSpirvExtensions{0x12BA, "CL_DEVICE_SPIRV_EXTENSIONS"};
constexpr Query kSpirvCapabilities{0x12BB, "CL_DEVICE_SPIRV_CAPABILITIES"};

void check_identifiers(const Subject& d) {
  using Uuid = std::array<cl_uchar, CL_UUID_SIZE_KHR>;
  for (const Query query : {QUERY(CL_DEVICE_UUID_KHR), QUERY(CL_DRIVER_UUID_KHR)}) {
    d.expect(d.get<Uuid>(query) != ocltst::poisoned<Uuid>(1)[0], fmt::format("{} is written", query.name));
    d.test.expect_equal(d.get<Uuid>(query), d.get<Uuid>(query),
                        d.about(fmt::format("{}, asked again", query.name)));
  }
  d.get<std::array<cl_uchar, CL_LUID_SIZE_KHR>>(QUERY(CL_DEVICE_LUID_KHR));  // Any value is right.
  const auto nodes = d.get<cl_uint>(QUERY(CL_DEVICE_NODE_MASK_KHR));
  d.expect(!d.flag(QUERY(CL_DEVICE_LUID_VALID_KHR)) || std::has_single_bit(nodes),
           "with a valid LUID, the node mask has one bit");
}

bool takes_vectors_of_bytes(const Subject& d) {
  return (d.get<cl_bitfield>(QUERY(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR)) &
          CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR) != 0;
}

void check_dot_products(const Subject& d) {
  d.expect(d.get<cl_bitfield>(QUERY(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR)) &
               CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR,
           "the device takes packed bytes");
  if (d.has_compiler()) {
    d.expect(d.has_feature("__opencl_c_integer_dot_product_input_4x8bit_packed"),
             "OpenCL C takes packed bytes");
    d.expect(d.has_feature("__opencl_c_integer_dot_product_input_4x8bit") == takes_vectors_of_bytes(d),
             "OpenCL C takes vectors of bytes if the device does");
  }
  const bool is_second_version = std::ranges::any_of(
      d.list<cl_name_version>(QUERY(CL_DEVICE_EXTENSIONS_WITH_VERSION)), [](const auto& each) {
        return each.name == std::string_view("cl_khr_integer_dot_product") &&
               CL_VERSION_MAJOR(each.version) >= 2;
      });
  d.expect(!is_second_version || takes_vectors_of_bytes(d),
           "with version 2, the device takes vectors of bytes");
  if (!is_second_version && d.version() < 31) return;
  for (const Query query : {QUERY(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR),
                            QUERY(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR)}) {
    d.expect(std::ranges::max(d.get<std::array<cl_bool, 6>>(query)) <= CL_TRUE,
             fmt::format("{} holds only CL_TRUE and CL_FALSE", query.name));
  }
}

bool takes_spirv(const Subject& d, int minor = 0) {
  return d.words(QUERY(CL_DEVICE_IL_VERSION)).contains(fmt::format("SPIR-V_1.{}", minor));
}

std::set<std::string> strings_of(const Subject& d, Query query) {
  const auto pointers = d.list<const char*>(query);
  d.expect(std::ranges::count(pointers, nullptr) == 0, fmt::format("{} has no NULL", query.name));
  return {pointers.begin(), pointers.end()};
}

// The SPIR-V environment's "Extended Instruction Sets" and "OpenCL Extensions".
void check_spirv_extensions(const Subject& d) {
  d.expect(strings_of(d, kSpirvInstructionSets).contains("OpenCL.std") || !takes_spirv(d),
           fmt::format("{} has OpenCL.std", kSpirvInstructionSets.name));
  const auto listed = strings_of(d, kSpirvExtensions);
  for (const auto& [ours, theirs] :
       {std::pair{"cl_khr_extended_bit_ops", "SPV_KHR_bit_instructions"},
        {"cl_khr_integer_dot_product", "SPV_KHR_integer_dot_product"},
        {"cl_khr_subgroup_rotate", "SPV_KHR_subgroup_rotate"},
        {"cl_khr_expect_assume", "SPV_KHR_expect_assume"},
        {"cl_khr_spirv_linkonce_odr", "SPV_KHR_linkonce_odr"},
        {"cl_khr_spirv_no_integer_wrap_decoration", "SPV_KHR_no_integer_wrap_decoration"}}) {
    d.expect(listed.contains(theirs) || !d.has_extension(ours) || !takes_spirv(d),
             fmt::format("with {}, {} has {}", ours, kSpirvExtensions.name, theirs));
  }
}

// The SPIR-V environment's "Required Capabilities" and "OpenCL Extensions".
void check_spirv_capabilities(const Subject& d) {
  struct Capability {
    const char* name;
    cl_uint number;
    bool is_required = true;
  };
  const bool images = d.flag(QUERY(CL_DEVICE_IMAGE_SUPPORT)),
             dots = d.has_extension("cl_khr_integer_dot_product");
  const bool sub_groups = d.get<cl_uint>(QUERY(CL_DEVICE_MAX_NUM_SUB_GROUPS)) != 0;
  const Capability capabilities[] = {
      {"Addresses", 4},
      {"Linkage", 5},
      {"Kernel", 6},
      {"Vector16", 7},
      {"Float16Buffer", 8},
      {"Float16", 9, d.has_extension("cl_khr_fp16")},
      {"Float64", 10, d.has_extension("cl_khr_fp64")},
      {"Int64", 11, d.has_int64()},
      {"ImageBasic", 13, images},
      {"ImageReadWrite", 14, d.get<cl_uint>(QUERY(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS)) != 0},
      {"Pipes", 17, d.flag(QUERY(CL_DEVICE_PIPE_SUPPORT))},
      {"Groups", 18, sub_groups || d.flag(QUERY(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT))},
      {"DeviceEnqueue", 19, d.has_feature("__opencl_c_device_enqueue")},
      {"LiteralSampler", 20, images},
      {"Int16", 22},
      {"GenericPointer", 38, d.flag(QUERY(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT))},
      {"Int8", 39},
      {"Sampled1D", 43, images},
      {"Image1D", 44, images},
      {"SampledBuffer", 46, images},
      {"ImageBuffer", 47, images},
      {"SubgroupDispatch", 58, sub_groups && takes_spirv(d, 1)},
      {"GroupNonUniformShuffle", 65, d.has_extension("cl_khr_subgroup_shuffle") && takes_spirv(d, 3)},
      {"GroupNonUniformShuffleRelative", 66,
       d.has_extension("cl_khr_subgroup_shuffle_relative") && takes_spirv(d, 3)},
      {"DotProductInput4x8Bit", 6017, dots && takes_vectors_of_bytes(d)},
      {"DotProductInput4x8BitPacked", 6018, dots},
      {"DotProduct", 6019, dots},
      {"BitInstructions", 6025, d.has_extension("cl_khr_extended_bit_ops")},
      {"GroupNonUniformRotateKHR", 6026, d.has_extension("cl_khr_subgroup_rotate")},
  };
  const auto listed = d.list<cl_uint>(kSpirvCapabilities);
  std::string missing;
  for (const auto& [name, number, is_required] : capabilities) {
    if (is_required && std::ranges::count(listed, number) == 0) missing += fmt::format(" {}", name);
  }
  d.expect(missing.empty() || !takes_spirv(d), fmt::format("{} has{}", kSpirvCapabilities.name, missing));
}

}  // namespace

std::vector<Rule> extension_rules() {
  return {
      {"device_uuid", 10,
       in_section(
           "4.2",
           "a device's and a driver's UUID never change, and with a valid LUID the node mask has one bit"),
       check_identifiers, "cl_khr_device_uuid"},
      {"integer_dot_product", 30,
       in_section("4.2",
                  "a device with integer dot products takes packed bytes, and its capabilities agree with "
                  "the features of OpenCL C"),
       check_dot_products, "cl_khr_integer_dot_product"},
      {"spirv_extensions", 30,
       in_section("4.2",
                  "the SPIR-V queries list OpenCL.std, and the SPIR-V extension of each OpenCL extension "
                  "that has one"),
       check_spirv_extensions, "cl_khr_spirv_queries"},
      {"spirv_capabilities", 30,
       in_section("4.2",
                  "CL_DEVICE_SPIRV_CAPABILITIES has each capability that the SPIR-V environment requires for "
                  "the device's features"),
       check_spirv_capabilities, "cl_khr_spirv_queries"},
  };
}

}  // namespace survey
