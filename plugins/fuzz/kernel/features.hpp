// The names by which a campaign steers the generator.
#pragma once

#include <ocltst/generator/generator.hpp>

#include "machine.hpp"

namespace ocltst::fuzz::kernel {

// One of our features, and OpenCL's name for what it needs.
using Need = std::pair<std::string_view, std::string_view>;
inline constexpr Need kLanguageFeatures[] = {{"generic", "__opencl_c_generic_address_space"},
                                             {"work_group", "__opencl_c_work_group_collective_functions"},
                                             {"sub_group", "__opencl_c_subgroups"}};

inline constexpr std::pair<std::string_view, int> kVersions[] = {
    {"c11", 110}, {"c20", 200}, {"c30", 300}, {"c31", 310}};

// A larger group takes the first of these that holds it.
inline constexpr size_t kSmallGroup = 8;
inline constexpr std::pair<std::string_view, size_t> kGroupLimits[] = {
    {"group_64", 64}, {"group_256", 256}, {"group_1024", 1024}, {"group_4096", 4096}, {"group_8192", 8192}};

const Features& all_feature_names();
Features features_of_device(Test& test);
Features features_used(const Program& program, const Evaluation& evaluation);

// The built-in functions, conversions and floating-point negation that it has.
Features operations_used(const Program& program);

// Of a scalar. Empty for int and uint.
std::string_view feature_of(Type lane);

// The oldest version of OpenCL C that has all that the program uses.
int version_needed(const Program& program);

}  // namespace ocltst::fuzz::kernel
