// An assembler for the tests' SPIR-V. It reads the syntax of Khronos's tools, with these liberties:
//
//  - An instruction may stand anywhere, even a function within another. It goes where a module must have it.
//  - The header, the memory model and an entry point's interface are supplied.
//  - These ids are declared when they are first used, with their capabilities:
//      %void, %bool, %bool4, %size_t, %size_t3, and the types of OpenCL C, such as %int and %float4
//      %global_ID, %constant_ID, %local_ID, %private_ID and %generic_ID: pointers to the type %ID
//      %uint_7, %float_0x3f800000, %uint4_7: a constant, by the bits of each lane
//      %GlobalInvocationId and its like: built-in variables
//      %std: the instruction set OpenCL.std
//  - OpSizeConvert converts between %size_t and %uint, whatever the size of an address.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spirv {

// A module for SPIR-V 1.`minor`, and 32 or 64 address bits. Each part sees the ids of those before it, and
// may define them anew. Throws std::invalid_argument for a name that it does not know.
std::vector<uint32_t> assemble(const std::vector<std::string>& parts, uint32_t minor, uint32_t address_bits);

// What follows the line ";; NAME" in a file of KERNELS, up to the next such line.
std::string section(std::string_view file_name, std::string_view name);

}  // namespace spirv
