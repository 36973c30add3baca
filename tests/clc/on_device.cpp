// Runs every row of built_ins() on the device, so that no reference stands unconfirmed.
#include <ocltst/clc/built_ins.hpp>
#include <ocltst/clc/conversions.hpp>
#include <ocltst/clc/device.hpp>
#include <ocltst/sdk/test.hpp>

namespace {

using namespace clc;

constexpr size_t kSlot = 128;  // Bytes, for the largest type.

std::string call_of(const BuiltIn& row, const std::vector<std::string>& texts) {
  if (row.is_operator())
    return fmt::format("{} {} {}", row.arity == 2 ? texts[0] : "", row.name, texts.back());
  std::string call = fmt::format("{}({}", row.name, texts[0]);
  for (size_t i = 1; i < texts.size(); ++i) call += ", " + texts[i];
  return call + ")";
}

class OnDevice : public ocltst::Test {
 protected:
  Axis<Type> type{this,
                  "type",
                  {kChar.vector(2), kUshort, kInt, kUint.vector(3), kLong.vector(2), kUlong, kHalf, kFloat,
                   kFloat.vector(4), kDouble.vector(2)}};

  void open() override {
    require_type(*type);
    require_int64();
  }

  Value any_value(Type of) {
    const std::array<Exact, 9> edges{0.0, -0.0, 1, -1, 0.5, -2.5, HUGE_VAL, -HUGE_VAL, NAN};
    Value value{of};
    for (size_t i = 0; i < of.lanes; ++i) {
      const Exact real =
          rng().next() % 4 == 0 ? edges[rng().next() % edges.size()] : rng().between(-40.0, 40.0);
      const Wide whole = rng().next() % 8 == 0 ? least(of) - rng().next() % 2 : draw(of, rng());
      value.set_lane(i, of.is_float() ? rounded(of, real) : whole);
    }
    return value;
  }

  // Each statement leaves its result in the slot `out`, from the three slots at `in`.
  cl::Kernel kernel_of(const std::vector<std::string>& statements) {
    std::string source = "#pragma OPENCL FP_CONTRACT OFF\n";
    if (!extension_for(*type).empty())
      source += fmt::format("#pragma OPENCL EXTENSION {} : enable\n", extension_for(*type));
    source +=
        "kernel void k(global ulong16* out, global ulong16* in, uint which) {\n"
        "  out += get_global_id(0);\n  in += 3 * get_global_id(0);\n  switch (which) {\n";
    for (size_t i = 0; i < statements.size(); ++i)
      source += fmt::format("case {}: {}; break;\n", i, statements[i]);
    return kernel(program_from_source(source + "}}", newest_c_option()), "k");
  }

  void expect_value(const uint8_t* slot, const Value& expected, const std::string& what) {
    const Value actual = Value::load(expected.type, slot);
    expect(matches(actual, expected),
           fmt::format("{} is {}, not {}", what, literal(expected), literal(actual)));
  }
};

class References : public OnDevice {
  static constexpr size_t kSamples = 400;

  void run() override {
    std::vector<BuiltIn> rows = built_ins();
    const int version = newest_c_version();
    std::erase_if(rows, [&](const BuiltIn& row) { return !row.takes(*type) || row.since > version; });
    std::vector<std::string> statements;
    for (const BuiltIn& row : rows) {
      std::vector<std::string> loads(row.arity);
      for (size_t i = 0; i < row.arity; ++i)
        loads[i] = fmt::format("*(global {}*)(in + {})", row.parameter(*type, i).name(), i);
      statements.push_back(
          fmt::format("*(global {}*)out = {}", row.result(*type).name(), call_of(row, loads)));
    }
    const cl::Kernel apply = kernel_of(statements);
    for (cl_uint which = 0; which < rows.size(); ++which) try_row(apply, which, rows[which]);
  }

  void try_row(const cl::Kernel& apply, cl_uint which, const BuiltIn& row) {
    const Arithmetic arithmetic = arithmetic_of(*this);
    ocltst::Bytes in(3 * kSlot * kSamples);
    std::vector<std::pair<std::string, Value>> calls;
    for (size_t tries = 0; tries < kSamples; ++tries) {
      std::vector<Value> arguments(row.arity);
      for (size_t i = 0; i < row.arity; ++i) arguments[i] = any_value(row.parameter(*type, i));
      const auto result = row(arguments, arithmetic);
      if (!result) continue;
      std::vector<std::string> texts(row.arity);
      for (size_t i = 0; i < row.arity; ++i) {
        arguments[i].store(&in[(3 * calls.size() + i) * kSlot]);
        texts[i] = literal(arguments[i]);
      }
      calls.emplace_back(call_of(row, texts), *result);
    }
    if (calls.empty()) return;
    const auto out = poisoned_buffer(kSlot * calls.size());
    launch(apply, {.global = calls.size(), .local = 1}, out, buffer_from(in), which);
    const auto results = read(out);
    for (size_t i = 0; i < calls.size(); ++i)
      expect_value(&results[i * kSlot], calls[i].second, calls[i].first);
  }
};
OCLTST_TEST(References);

class Literals : public OnDevice {
  void run() override {
    std::vector<Value> values(40);
    std::string stores;
    for (size_t i = 0; i < values.size(); ++i) {
      values[i] = any_value(*type);
      // The size shows whether the literal has the type.
      stores += fmt::format("if (sizeof({2}) == sizeof({0})) *(global {0}*)(out + {1}) = {2};\n",
                            type.label(), i, literal(values[i]));
    }
    const auto out = poisoned_buffer(kSlot * values.size());
    launch(kernel_of({stores}), 1, out, out, cl_uint{0});
    const auto results = read(out);
    for (size_t i = 0; i < values.size(); ++i) expect_value(&results[i * kSlot], values[i], "a literal");
  }
};
OCLTST_TEST(Literals);

}  // namespace
