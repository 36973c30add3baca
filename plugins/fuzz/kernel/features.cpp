#include "features.hpp"

#include <ocltst/clc/device.hpp>

#include "forms.hpp"

namespace ocltst::fuzz::kernel {
namespace {

bool is_application(const Node& node, std::string_view name) {
  return node.is(kApply) && node.function->name == name;
}

// A rotation or a funnel shift stands for the idioms, since the others look like any expression.
bool is_idiom(const Node& node) {
  return is_application(node, "|") && is_application(node.kids[1], ">>") &&
         contains(node.kids[0], [](const Node& part) { return is_application(part, "<<"); });
}

class Census {
 public:
  explicit Census(const Program& program) : program_(program) {}

  Features take() {
    count_launch();
    for (const int id : program_.used_variables()) count(program_.variables[id]);
    for (const int id : program_.used_records()) add(program_.records[id].is_union ? "union" : "struct");
    count(program_.functions[0], {});
    return found_;
  }

 private:
  // The features that a meeting has at this place.
  using Around = std::vector<std::string_view>;

  void add(std::string_view feature, bool holds = true) {
    if (holds && !feature.empty()) found_.emplace(feature);
  }

  void count_launch() {
    const Launch& launch = program_.launch;
    add("dimensions", launch.dimensions > 1);
    add("groups", launch.group_count() > 1);
    add("offset", launch.has_offset());
    add("no_optimization", !program_.optimize);
    add("required_group_size", program_.states_group_size);
    // Where a construct asks for a newer language, any will do, and which one says nothing of a cause.
    const bool is_free = version_needed(program_) <= kPlainVersion;
    for (const auto& [name, version] : kVersions) add(name, is_free && version == program_.version);
    size_t below = kSmallGroup;
    for (const auto& [name, limit] : kGroupLimits)
      add(name, std::exchange(below, limit) < launch.group_size() && launch.group_size() <= limit);
  }

  void count(Type type) {
    add(feature_of(type.lane()));
    add("vector", type.lanes > 1);
  }

  void count(const Variable& variable) {
    count(variable.type.plain);
    add("array", variable.role == Variable::kObject && variable.type.count > 0);
    add("argument", variable.role == Variable::kArgument && variable.space == Space::kPrivate);
    add("local", variable.space == Space::kLocal);
    add("constant", variable.space == Space::kConstant);
    add("generic", variable.space == Space::kGeneric);
    add("volatile", variable.is_volatile);
  }

  void count(const Function& function, const Around& around) {
    for (const Node& statement : function.body.kids) {
      const bool ends_it = statement.is(kReturn) && &statement == &function.body.kids.back();
      count(ends_it && function.gives_value ? statement.kids[0] : statement, around);
    }
  }

  void count(const Node& node, Around around) {
    add(node.form->feature);
    count(node.type.plain);
    add("return", node.is(kReturn));
    add("unreached", node.is_statement() && !node.form->is_list && !node.reached);
    add("conversion", node.is(kConvert) &&
                          (node.conversion.saturates || node.conversion.rounding != clc::Rounding::kDefault));
    add("built_in", node.is(kApply) && !node.function->is_operator());
    add("division", is_application(node, "/"));
    add("idiom", is_idiom(node));
    if (node.is(kSubGroup)) add(sub_group_identities()[node.id].feature);
    for (const std::string_view feature : around) add(feature, node.form->needs_group);
    if (node.is(kIf) || node.is(kLabelled)) around.emplace_back("barrier_in_branch");
    if (node.is(kSwitch)) around.emplace_back("barrier_in_switch");
    if (node.form->is_loop) around.emplace_back("barrier_in_loop");
    for (const Node& kid : node.kids) count(kid, around);
    if (!is_call(node)) return;
    around.emplace_back("barrier_in_function");
    count(program_.functions[node.id], around);
  }

  const Program& program_;
  Features found_;
};

}  // namespace

const Features& all_feature_names() {
  static const Features names = [] {
    Features all{"char",
                 "short",
                 "long",
                 "half",
                 "float",
                 "double",
                 "vector",
                 "struct",
                 "union",
                 "array",
                 "volatile",
                 "division",
                 "built_in",
                 "conversion",
                 "idiom",
                 "pointer",
                 "generic",
                 "function",
                 "constant",
                 "argument",
                 "if",
                 "switch",
                 "for",
                 "while",
                 "do",
                 "break",
                 "continue",
                 "goto",
                 "goto_loop",
                 "return",
                 "divergence",
                 "unreached",
                 "endless_loop",
                 "long_loop",
                 "barrier",
                 "barrier_in_branch",
                 "barrier_in_switch",
                 "barrier_in_loop",
                 "barrier_in_uneven_loop",
                 "barrier_in_function",
                 "local",
                 "global_exchange",
                 "atomic",
                 "work_group",
                 "sub_group",
                 "sub_group_shuffle",
                 "dimensions",
                 "groups",
                 "offset",
                 "required_group_size",
                 "no_optimization"};
    for (const auto& version : kVersions) all.emplace(version.first);
    for (const auto& limit : kGroupLimits) all.emplace(limit.first);
    return all;
  }();
  return names;
}

Features features_of_device(Test& test) {
  test.require_compiler();
  test.require(test.compatible_c_version() >= kPlainVersion, "needs OpenCL C 1.2");
  test.require(test.device().getInfo<CL_DEVICE_ENDIAN_LITTLE>(), "needs a little-endian device");
  Features features = all_feature_names();
  const auto keep = [&](std::string_view name, bool holds) {
    if (!holds) features.erase(std::string(name));
  };
  const clc::Arithmetic arithmetic = clc::arithmetic_of(test);
  const auto is_exact = [&](Type type) {
    return test.has_type(type) && !arithmetic.embedded && arithmetic.has(type, CL_FP_ROUND_TO_NEAREST) &&
           arithmetic.has(type, CL_FP_INF_NAN);
  };
  for (const Type type : clc::kReals) keep(feature_of(type), is_exact(type));
  keep("long", test.has_type(clc::kLong));
  keep("atomic", !arithmetic.embedded);
  keep("local", test.device().getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() >= 16384);
  for (const auto& [feature, name] : kLanguageFeatures) keep(feature, test.has_feature(name));
  keep("sub_group_shuffle", test.has_extension("cl_khr_subgroup_shuffle"));
  const std::vector<int> listed = test.listed_c_versions();
  for (const auto& [name, version] : kVersions)
    keep(name, version <= test.compatible_c_version() || std::ranges::count(listed, version) > 0);
  const size_t largest = std::min(test.device().getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
                                  test.device().getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>().at(0));
  for (const auto& [name, limit] : kGroupLimits) keep(name, limit <= largest);
  return features;
}

Features features_used(const Program& program, const Evaluation& evaluation) {
  Features features = Census(program).take();
  for (const std::string_view name : evaluation.features) features.emplace(name);
  return features;
}

Features operations_used(const Program& program) {
  Features names;
  walk_used(program, [&](const Node& node) {
    if (node.is(kApply) && !node.function->is_operator()) names.emplace(node.function->name);
    if (is_application(node, "-") && node.kids.size() == 1 && node.type.plain.is_float())
      names.emplace("negation");
    if (node.is(kConvert) && node.conversion.saturates) names.emplace("convert_sat");
    if (node.is(kConvert) && node.conversion.rounding != clc::Rounding::kDefault)
      names.insert(std::string("convert") + clc::suffix_of(node.conversion.rounding));
    if (node.is(kAtomic)) names.insert("atomic_" + node.text);
    if (node.is(kSubGroup)) names.emplace(sub_group_identities()[node.id].subject);
    if (node.is(kWorkGroup)) names.insert("work_group_" + node.text);
    if (node.is(kQuery) && node.text == "get_global_offset") names.insert(node.text);
  });
  return names;
}

std::string_view feature_of(Type lane) {
  if (lane.is_float()) return lane == clc::kHalf ? "half" : lane == clc::kFloat ? "float" : "double";
  return lane.lane_size == 1 ? "char" : lane.lane_size == 2 ? "short" : lane.lane_size == 8 ? "long" : "";
}

int version_needed(const Program& program) {
  int version = 110;
  for (const int id : program.used_variables()) {
    if (program.variables[id].space == Space::kGeneric) version = 200;
  }
  walk_used(program, [&](const Node& node) {
    if (node.is(kApply)) version = std::max(version, node.function->since);
    if (node.is(kWorkGroup) || node.form->feature == "sub_group" || node.text == "unroll") version = 200;
  });
  return version;
}

}  // namespace ocltst::fuzz::kernel
