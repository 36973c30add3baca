#include "function_test.hpp"

#include <map>
#include <set>

namespace {

std::string statements_of(const Batch& batch) {
  std::string text;
  for (size_t c = 0; c < batch.calls().size(); ++c) {
    const Call& call = batch.calls()[c];
    text += fmt::format("  {{ RESULT({}, {})", call.result.name(), batch.offsets(c).result);
    for (size_t a = 0; a < call.parameters.size(); ++a) {
      text += fmt::format(" ARGUMENT({}, {}, {})", call.parameters[a].name(), kArgumentNames[a],
                          batch.offsets(c).arguments[a]);
    }
    text += fmt::format("\n    {}; }}\n", call.text);
  }
  return text;
}

std::string source_of(const std::vector<const FunctionOfType*>& sub_tests, bool in_one_kernel) {
  std::string functions = ocltst::embedded_source("apply.cl"), kernels;
  std::set<cl_uint> numbers;
  for (const FunctionOfType* each : sub_tests) {
    if (!numbers.insert(each->number).second) continue;
    functions += fmt::format("{}void calls{}(PARAMETERS) {{\n{}}}\n", each->definitions, each->number,
                             each->statements);
    kernels += in_one_kernel ? fmt::format("  if (number == {0}) CALL(calls{0})\n", each->number)
                             : fmt::format("KERNEL(apply{0}) {{ CALL(calls{0}) }}\n", each->number);
  }
  return functions + (in_one_kernel ? fmt::format("KERNEL(apply) {{\n{}}}\n", kernels) : kernels);
}

}  // namespace

CallsOf at_widths(Widths widths, std::function<Call(Type)> call) {
  return [kept = std::vector(widths), call = std::move(call)](Type lane) {
    Calls calls;
    for (const size_t width : kept) calls.push_back(call(lane.vector(width)));
    return calls;
  };
}

std::string call_text(std::string_view name, size_t arity) {
  return fmt::format("*r = {}({})", name, std::string_view("x, y, z, w").substr(0, 3 * arity - 2));
}

std::vector<FunctionOfType> sub_tests_of(const std::vector<Function>& functions, Lanes takes) {
  std::vector<FunctionOfType> all;
  for (const Function& function : functions) {
    for (const Type& lane : function.lanes) {
      if (!takes(lane)) continue;
      Batch batch(function.calls(lane));
      std::string definitions, statements = statements_of(batch);
      for (const Call& call : batch.calls()) definitions += call.definitions;
      const cl_uint number = std::ranges::find(all, statements, &FunctionOfType::statements) - all.begin();
      all.push_back({fmt::format("{}-{}", function.label, lane.name()), function, lane, std::move(batch),
                     std::move(definitions), std::move(statements), number});
    }
  }
  return all;
}

FunctionTest::FunctionTest(const std::vector<FunctionOfType>& sub_tests)
    : all_(sub_tests), position_(this, "function", ocltst::generate(sub_tests.size(), [&](size_t i) {
                                   return ocltst::Labelled<size_t>(sub_tests[i].label, i);
                                 })) {}

void FunctionTest::run() {
  const FunctionOfType& own = all_[*position_];
  const std::string_view needs = own.function.needs;
  if (!needs.empty()) needs.starts_with("__") ? require_feature(needs) : require_extension(needs);
  require_c_version(own.function.since);
  for (const Type& type : own.batch.lane_types()) require_type(type);

  set_rule(own.function.rule);
  cl::Kernel apply = build_kernel();
  set_cause(own.function.label);
  apply.setArg(2, own.number);
  own.batch.run(*this, apply, *items_ / Batch::kItemStep * Batch::kItemStep);
}

// PoCL takes a third of a second for each kernel, however small, so there one kernel serves all sub-tests.
// Elsewhere each has its own: llvmpipe compiles a kernel again for each queue, in a time that grows with the
// square of its size.
bool FunctionTest::shares_kernel() {
  return one_kernel_.given() ? *one_kernel_
                             : platform().getInfo<CL_PLATFORM_NAME>() == "Portable Computing Language";
}

std::vector<const FunctionOfType*> FunctionTest::available() {
  const int version = newest_c_version();
  std::vector<Type> absent;
  std::ranges::copy_if(kAllScalars, std::back_inserter(absent), [&](Type type) { return !has_type(type); });
  std::map<std::string_view, bool> present{{"", true}};
  std::vector<const FunctionOfType*> found;
  for (const FunctionOfType& each : all_) {
    const std::string_view needs = each.function.needs;
    if (!present.contains(needs)) present[needs] = has_feature(needs) || has_extension(needs);
    const auto& types = each.batch.lane_types();
    if (present[needs] && each.function.since <= version &&
        std::ranges::find_first_of(types, absent) == types.end())
      found.push_back(&each);
  }
  return found;
}

// From the table's program, or else from the function's, or from the sub-test's alone.
cl::Kernel FunctionTest::build_kernel() {
  const FunctionOfType& own = all_[*position_];
  const auto table = available();
  auto function = table;
  std::erase_if(function,
                [&](const FunctionOfType* each) { return each->function.label != own.function.label; });
  const bool shared = shares_kernel();
  const std::string option = newest_c_option();
  return kernel_with_fallback(shared ? "apply" : fmt::format("apply{}", own.number),
                              {{source_of(table, shared), option},
                               {source_of(function, shared), option},
                               {source_of({&own}, shared), option}});
}
