#include "recipe.hpp"

#include <algorithm>

namespace ocltst::override {
namespace {

template <typename Element>
Element* null_if_empty(std::vector<Element>& elements) {
  return elements.empty() ? nullptr : elements.data();
}

cl_program make_from(const Recipe& recipe, const Making& making, std::vector<cl_program>& inputs) {
  const cl_icd_dispatch& driver = making.driver;
  const char* options = (recipe.options.*making.side).c_str();
  std::vector<cl_device_id> devices = making.devices;
  cl_int status = CL_SUCCESS;
  cl_program program = nullptr;
  if (recipe.step == Recipe::Step::link) {
    program = driver.clLinkProgram(making.context, devices.size(), null_if_empty(devices), options,
                                   inputs.size(), null_if_empty(inputs), nullptr, nullptr, &status);
  } else {
    const char* source = (*recipe.source.*making.side).c_str();
    program = driver.clCreateProgramWithSource(making.context, 1, &source, nullptr, &status);
  }
  if (program && recipe.step == Recipe::Step::build)
    status =
        driver.clBuildProgram(program, devices.size(), null_if_empty(devices), options, nullptr, nullptr);
  if (program && recipe.step == Recipe::Step::compile) {
    std::vector<const char*> names;
    names.reserve(inputs.size());
    for (const Recipe::Input& header : recipe.inputs) names.push_back(header.name.c_str());
    status = driver.clCompileProgram(program, devices.size(), null_if_empty(devices), options, inputs.size(),
                                     null_if_empty(inputs), null_if_empty(names), nullptr, nullptr);
  }
  if (status == CL_SUCCESS) return program;
  if (program) driver.clReleaseProgram(program);
  return nullptr;
}

}  // namespace

bool Recipe::is_altered() const {
  return (source && source->given != source->passed) || options.given != options.passed ||
         std::ranges::any_of(inputs,
                             [](const Input& input) { return input.recipe && input.recipe->is_altered(); });
}

bool Recipe::is_all_source() const {
  return std::ranges::all_of(
      inputs, [](const Input& input) { return input.recipe && input.recipe->is_all_source(); });
}

cl_program make_program(const Recipe& recipe, const Making& making) {
  std::vector<cl_program> inputs;
  for (const Recipe::Input& input : recipe.inputs) {
    cl_program made = input.recipe ? make_program(*input.recipe, making) : nullptr;
    if (made) inputs.push_back(made);
  }
  cl_program program = inputs.size() == recipe.inputs.size() ? make_from(recipe, making, inputs) : nullptr;
  for (cl_program input : inputs) making.driver.clReleaseProgram(input);
  return program;
}

}  // namespace ocltst::override
