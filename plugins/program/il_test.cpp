#include "il_test.hpp"

#include <CL/cl_ext.h>

#include <algorithm>

#include <ocltst/sdk/extension.hpp>

void IlTest::open() {
  ProgramTest::open();
  by_extension = !has_version(2, 1);
}

std::vector<uint32_t> IlTest::module_of(const Parts& parts) {
  if (by_extension) require_extension("cl_khr_il_program");
  const std::string version = fmt::format("SPIR-V_1.{}", minor);
  require(std::ranges::count(parts_of(device().getInfo<CL_DEVICE_IL_VERSION>(), ' '), version) > 0,
          "the device does not take " + version);
  return spirv::assemble(parts, minor, device().getInfo<CL_DEVICE_ADDRESS_BITS>());
}

cl::Program IlTest::from_il(const Parts& parts) {
  auto& words = hold(module_of(parts));
  if (*attaches_) attach(fmt::format("module{}.spv", ++attached_), words);
  const auto create_with_il = by_extension ? ocltst::extension_function<clCreateProgramWithILKHR_fn>(
                                                 *this, "cl_khr_il_program", "clCreateProgramWithILKHR")
                                           : clCreateProgramWithIL;
  cl::Program made(OCLTST_CREATE(create_with_il, context()(), words.data(), words.size() * sizeof(uint32_t)));
  std::ranges::fill(words, 0);  // The driver must have its own copy by now.
  return made;
}

IlTest::Parts IlTest::kernel_for(const clc::Batch& batch) {
  for (const clc::Type& type : batch.lane_types()) require_type(type);
  const auto place = [text = spirv::section("batch.spvasm", "place")](char name, clc::Type type,
                                                                      const char* buffer, size_t offset) {
    return fmt::format(fmt::runtime(text), fmt::arg("name", name), fmt::arg("type", type.name()),
                       fmt::arg("buffer", buffer), fmt::arg("offset", offset * clc::Batch::kDefaultItems));
  };
  Parts parts{spirv::section("batch.spvasm", "head")};
  for (size_t c = 0; c < batch.calls().size(); ++c) {
    const clc::Call& call = batch.calls()[c];
    std::string text = place('r', call.result, "results", batch.offsets(c).result);
    for (size_t a = 0; a < call.parameters.size(); ++a) {
      text += place(clc::kArgumentNames[a], call.parameters[a], "arguments", batch.offsets(c).arguments[a]);
      text +=
          fmt::format("%{0} = OpLoad %{1} %{0}_place\n", clc::kArgumentNames[a], call.parameters[a].name());
    }
    parts.push_back(fmt::format("{}{}\n{}\nOpStore %r_place %r", text, call.definitions, call.text));
  }
  parts.push_back(spirv::section("batch.spvasm", "tail"));
  return parts;
}

std::vector<clc::Call> IlTest::with_present_types(std::vector<clc::Call> calls) {
  const auto is_present = [&](clc::Type type) { return has_type(type); };
  std::erase_if(calls, [&](const clc::Call& call) {
    return !is_present(call.result) || !std::ranges::all_of(call.parameters, is_present);
  });
  require(!calls.empty(), "the device lacks the types");
  return calls;
}

void IlTest::run_calls(const std::vector<clc::Call>& calls) {
  const clc::Batch batch(calls);
  const cl::Program made = from_il(kernel_for(batch));
  build(made);
  batch.run(*this, kernel(made, "apply"));
}
