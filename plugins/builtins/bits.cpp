// What OpenCL C 3.1 took over from cl_khr_extended_bit_ops and cl_khr_integer_dot_product, which its devices
// still list.
#include "function_test.hpp"

namespace {

// `values` arguments of the call's type come before those of the field, if there is one.
Function bit_operation(const char* name, size_t values, bool has_field, Type (*result_of)(Type),
                       const Reference& reference) {
  const auto call = [=](Type type) {
    std::vector parameters(values, type);
    parameters.resize(values + (has_field ? 2 : 0), kUint);
    return Call{call_text(name, parameters.size()), result_of(type), parameters, reference,
                has_field ? bit_field : edges_then_random};
  };
  return {name, kIntegers, at_widths(kAllWidths, call), 110, "cl_khr_extended_bit_ops"};
}

std::vector<Function> bit_operations() {
  const auto same = [](Type type) { return type; };
  return {bit_operation("bitfield_insert", 2, true, same, inserted_field),
          bit_operation("bitfield_extract_signed", 1, true, signed_of, extracted_field(true)),
          bit_operation("bitfield_extract_unsigned", 1, true, unsigned_of, extracted_field(false)),
          bit_operation("bit_reverse", 1, false, same, reversed_bits)};
}
const ocltst::Register<TestOfTable<bit_operations>> bit_operation_test(
    "BitOperation",
    {.rule = "OpenCL C, section 6.15.3.1: the bit-field functions and bit_reverse give their exact results, "
             "for fields from empty ones to whole lanes and at every offset."});

constexpr std::array kBytes{kChar, kUchar};

// The sub-test's type is that of x's bytes.
Function dot_function(const char* name, size_t arity, bool packed) {
  const auto calls = [=](Type x_byte) {
    Calls both;
    for (const Type& y_byte : kBytes) {
      const Type result = x_byte.is_signed() || y_byte.is_signed() ? kInt : kUint;
      const auto letter = [](Type byte) { return byte.is_signed() ? 's' : 'u'; };
      const std::string packed_name =
          fmt::format("{}_{}{}_{}", name, letter(x_byte), letter(y_byte), result.name());
      std::vector parameters{packed ? kUint : x_byte.vector(4), packed ? kUint : y_byte.vector(4)};
      parameters.resize(arity, result);
      both.push_back({call_text(packed ? packed_name : name, arity), result, parameters,
                      dot_of_bytes(x_byte, y_byte), extreme_bytes});
    }
    return both;
  };
  return {name, kBytes, calls, 300,
          packed ? "__opencl_c_integer_dot_product_input_4x8bit_packed"
                 : "__opencl_c_integer_dot_product_input_4x8bit"};
}

std::vector<Function> dot_functions() {
  return {dot_function("dot", 2, false), dot_function("dot_acc_sat", 3, false),
          dot_function("dot_4x8packed", 2, true), dot_function("dot_acc_sat_4x8packed", 3, true)};
}
const ocltst::Register<TestOfTable<dot_functions>> dot_product_test(
    "IntegerDotProduct", {.rule = "OpenCL C, section 6.15.3: an integer dot product extends each byte by its "
                                  "own sign and is exact. With an accumulator the sum saturates."});

}  // namespace
