#include "spirv.hpp"

#include <initializer_list>
#include <string_view>

namespace spirv {
namespace {

// The numbers are those of the SPIR-V specification's section "Binary Form".
constexpr uint32_t kMagicNumber = 0x07230203;

// clang-format off
enum Op : uint32_t {
  OpMemoryModel = 14, OpEntryPoint = 15, OpCapability = 17, OpTypeVoid = 19, OpTypeInt = 21, OpTypeVector = 23,
  OpTypePointer = 32, OpTypeFunction = 33, OpSpecConstant = 50, OpFunction = 54, OpFunctionParameter = 55,
  OpFunctionEnd = 56, OpFunctionCall = 57, OpVariable = 59, OpLoad = 61, OpStore = 62,
  OpInBoundsPtrAccessChain = 70, OpDecorate = 71, OpCompositeExtract = 81, OpCopyObject = 83, OpUConvert = 113,
  OpIAdd = 128, OpLabel = 248, OpReturn = 253, OpReturnValue = 254,
};
enum Operand : uint32_t {
  CapabilityAddresses = 4, CapabilityLinkage = 5, CapabilityKernel = 6, CapabilityInt64 = 11,
  AddressingPhysical32 = 1, AddressingPhysical64 = 2, MemoryModelOpenCL = 2, ExecutionModelKernel = 6,
  StorageInput = 1, StorageCrossWorkgroup = 5,
  DecorationSpecId = 1, DecorationBuiltIn = 11, DecorationConstant = 22, DecorationLinkage = 41,
  BuiltInGlobalInvocationId = 28, LinkageExport = 0, LinkageImport = 1, FunctionControlNone = 0, Unsigned = 0,
};
enum Id : uint32_t {
  Void = 1, Uint, Ulong, Size3, Size3Pointer, UintPointer, KernelType, FunctionType, GlobalId, Offset,
  Function, Parameter, FunctionStart, Sum, Kernel, Out, KernelStart, Ids, X, NarrowX, Value, Target, IdBound,
};
// clang-format on

// A number or an id is one word. A text fills words from their low bytes on, and ends with a zero byte.
struct Words : std::vector<uint32_t> {
  Words(uint32_t word) : vector(1, word) {}
  Words(const char* text) : vector(std::string_view(text).size() / 4 + 1) {
    for (size_t i = 0; text[i] != '\0'; ++i) at(i / 4) |= uint32_t(text[i]) << i % 4 * 8;
  }
};

class Assembler {
 public:
  Assembler(Parts parts, uint32_t minor, uint32_t address_bits)
      : words{kMagicNumber, 1 << 16 | minor << 8, 0, IdBound, 0}, parts_(parts), wide_(address_bits == 64) {
    add_preamble();
    add_types();
    add_function();
    if (parts_ != Parts::kFunction) add_kernel();
  }

  std::vector<uint32_t> words;

 private:
  // An instruction's first word holds its length and its opcode.
  void add(Op opcode, std::initializer_list<Words> operands = {}) {
    const size_t first = words.size();
    words.push_back(opcode);
    for (const Words& operand : operands) words.insert(words.end(), operand.begin(), operand.end());
    words[first] |= (words.size() - first) << 16;
  }

  Id size_type() const { return wide_ ? Ulong : Uint; }

  void add_preamble() {
    add(OpCapability, {CapabilityAddresses});
    add(OpCapability, {CapabilityLinkage});
    add(OpCapability, {CapabilityKernel});
    if (wide_) add(OpCapability, {CapabilityInt64});
    add(OpMemoryModel, {wide_ ? AddressingPhysical64 : AddressingPhysical32, MemoryModelOpenCL});
    if (parts_ != Parts::kFunction) {
      add(OpEntryPoint, {ExecutionModelKernel, Kernel, "answer", GlobalId});
      add(OpDecorate, {GlobalId, DecorationBuiltIn, BuiltInGlobalInvocationId});
      add(OpDecorate, {GlobalId, DecorationConstant});
      add(OpDecorate, {GlobalId, DecorationLinkage, "__spirv_BuiltInGlobalInvocationId", LinkageImport});
    }
    if (parts_ != Parts::kKernel) add(OpDecorate, {Offset, DecorationSpecId, kOffsetSpecId});
    if (parts_ != Parts::kBoth) {
      add(OpDecorate, {Function, DecorationLinkage, "offset_of",
                       parts_ == Parts::kKernel ? LinkageImport : LinkageExport});
    }
  }

  void add_types() {
    add(OpTypeVoid, {Void});
    add(OpTypeInt, {Uint, 32, Unsigned});
    if (wide_) add(OpTypeInt, {Ulong, 64, Unsigned});
    add(OpTypeVector, {Size3, size_type(), 3});
    add(OpTypePointer, {Size3Pointer, StorageInput, Size3});
    add(OpTypePointer, {UintPointer, StorageCrossWorkgroup, Uint});
    add(OpTypeFunction, {KernelType, Void, UintPointer});
    add(OpTypeFunction, {FunctionType, Uint, Uint});
    if (parts_ != Parts::kKernel) add(OpSpecConstant, {Uint, Offset, kOffset});
    if (parts_ != Parts::kFunction) add(OpVariable, {Size3Pointer, GlobalId, StorageInput});
  }

  void add_function() {
    add(OpFunction, {Uint, Function, FunctionControlNone, FunctionType});
    add(OpFunctionParameter, {Uint, Parameter});
    if (parts_ != Parts::kKernel) {
      add(OpLabel, {FunctionStart});
      add(OpIAdd, {Uint, Sum, Parameter, Offset});
      add(OpReturnValue, {Sum});
    }
    add(OpFunctionEnd);
  }

  void add_kernel() {
    add(OpFunction, {Void, Kernel, FunctionControlNone, KernelType});
    add(OpFunctionParameter, {UintPointer, Out});
    add(OpLabel, {KernelStart});
    add(OpLoad, {Size3, Ids, GlobalId});
    add(OpCompositeExtract, {size_type(), X, Ids, 0U});
    add(wide_ ? OpUConvert : OpCopyObject, {Uint, NarrowX, X});
    add(OpFunctionCall, {Uint, Value, Function, NarrowX});
    add(OpInBoundsPtrAccessChain, {UintPointer, Target, Out, X});
    add(OpStore, {Target, Value});
    add(OpReturn);
    add(OpFunctionEnd);
  }

  Parts parts_;
  bool wide_;
};

}  // namespace

std::vector<uint32_t> module_with(Parts parts, uint32_t minor, uint32_t address_bits) {
  return Assembler(parts, minor, address_bits).words;
}

}  // namespace spirv
