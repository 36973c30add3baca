#include <ocltst/clc/built_ins.hpp>
#include <ocltst/clc/device.hpp>
#include <ocltst/clc/mismatches.hpp>
#include <ocltst/clc/tables.hpp>

#include "half_test.hpp"

namespace {

struct Operation {
  std::string label;
  const BuiltIn* built_in;
  bool scalar_y = false;  // Beside a vector x.
};

// Before OpenCL C 1.2 they take no floating point.
constexpr BuiltIn kLogicalOperators[] = {
    {"!", 1, BuiltIn::kAnyReal, [](In a) -> Outcome { return real_x(a) == 0; }, BuiltIn::kGivesTruth, 120},
    {"&&", 2, BuiltIn::kAnyReal, reals_are<std::logical_and<>>, BuiltIn::kGivesTruth, 120},
    {"||", 2, BuiltIn::kAnyReal, reals_are<std::logical_or<>>, BuiltIn::kGivesTruth, 120}};

const BuiltIn* of_halves(std::string_view name, size_t arity) { return find_built_in(name, arity, kHalf); }

std::vector<Operation> relations() {
  std::vector<Operation> all;
  for (const char* name : {"isfinite", "isinf", "isnan", "isnormal", "signbit"})
    all.push_back({name, of_halves(name, 1)});
  for (const char* name : {"isequal", "isnotequal", "isgreater", "isgreaterequal", "isless", "islessequal",
                           "islessgreater", "isordered", "isunordered"}) {
    all.push_back({name, of_halves(name, 2)});
  }
  all.insert(all.end(), {{"bitselect", of_halves("bitselect", 3)},
                         {"equal", of_halves("==", 2)},
                         {"not_equal", of_halves("!=", 2)},
                         {"less", of_halves("<", 2)},
                         {"less_equal", of_halves("<=", 2)},
                         {"greater", of_halves(">", 2)},
                         {"greater_equal", of_halves(">=", 2)},
                         {"not", &kLogicalOperators[0]},
                         {"and", &kLogicalOperators[1]},
                         {"or", &kLogicalOperators[2]},
                         {"negate", of_halves("-", 1)}});
  return all;
}

std::vector<Operation> operations_with_scalar() {
  return {{"less", of_halves("<", 2), true},
          {"multiply", of_halves("*", 2), true},
          {"fmax", of_halves("fmax", 2), true},
          {"fmin", of_halves("fmin", 2), true},
          {"ldexp", of_halves("ldexp", 2), true}};
}

std::string statement_of(const Operation& of, size_t width) {
  const BuiltIn& built_in = *of.built_in;
  const Type type = kHalf.vector(width);
  const Type y_type = built_in.shape == BuiltIn::kTakesInt ? kShort : of.scalar_y ? kHalf : type;
  const auto x = load_text(type, "i", "xs"), z = load_text(type, "i", "zs");
  const auto y = (y_type == kShort ? "(int)" : "") + load_text(y_type, "i", "ys");
  const std::array calls{x, fmt::format("{}, {}", x, y), fmt::format("{}, {}, {}", x, y, z)};
  const auto expression = built_in.is_operator() && built_in.arity == 2
                              ? fmt::format("{} {} {}", x, built_in.name, y)
                              : fmt::format("{}({})", built_in.name, calls[built_in.arity - 1]);
  return store_text(built_in.result(type), expression, "i", "out");
}

// Holds an operation to its exact reference. With one argument, every half is tried.
class OperationTest : public HalfTest {
 protected:
  OperationTest(const std::vector<Operation>& operations, std::span<const size_t> widths)
      : operation{this, "operation", operations}, width{this, "width", widths} {}

  virtual Statements program_statements() = 0;

  Axis<Operation> operation;
  Axis<size_t> width;

 private:
  using Lanes = std::array<cl_half, 3>;

  void run() override {
    require_type(kHalf);
    require_c_version(std::max(110, operation->built_in->since));
    const Type type = kHalf.vector(*width);
    const BuiltIn& built_in = *operation->built_in;
    const Type result = built_in.result(type);
    const Statements statements = program_statements();
    const auto columns = inputs();
    std::vector<cl::Buffer> buffers(built_in.arity);
    for (size_t i = 0; i < buffers.size(); ++i) buffers[i] = buffer_from(columns[i]);

    const ocltst::Bytes bytes =
        apply(kernel_for("each_lane.cl", statements), statements.own[0], result, columns[0].size(), buffers);
    const auto results = unpack(result, bytes);

    arithmetic = arithmetic_of(*this);
    flushes = !arithmetic.has(kHalf, CL_FP_DENORM);
    arithmetic.halves |= CL_FP_DENORM;
    set_cause(operation->label);
    Mismatches mismatches(*this);
    size_t judged = 0;
    for (size_t i = 0; i < results.size(); ++i) {
      const Lanes lanes{columns[0][i], columns[1][operation->scalar_y ? i / *width : i], columns[2][i]};
      const Outcome expected = reference(lanes);
      judged += expected.has_value();
      if (!expected || *expected == results[i] || is_also_allowed(lanes, result, results[i])) continue;
      std::string arguments = spell(kHalf, lanes[0]);
      bool is_at_edge = is_edge(kHalf, lanes[0]) || is_edge_result(result.lane(), *expected, results[i]);
      for (size_t k = 1; k < built_in.arity; ++k) {
        arguments += ", " + spell(built_in.parameter(type, k), operand(lanes, k));
        is_at_edge |= is_edge(built_in.parameter(type, k).lane(), operand(lanes, k));
      }
      mismatches.add(is_at_edge,
                     fmt::format("{} of {} in lane {}: expected {}, got {}", built_in.name, arguments,
                                 i % *width, spell(result, *expected), spell(result, results[i])),
                     {result.lane(), &bytes[i * result.lane_size], bits_of(result.lane(), *expected)});
    }
    mismatches.report();
    expect(judged > 0, "some results are defined");
  }

  // Every pair of edge values, and then pairs that are random, equal, opposite or neighbours.
  std::array<std::vector<cl_half>, 3> inputs() {
    if (operation->built_in->arity == 1) return {every_half(), every_half(), every_half()};
    constexpr size_t kCount = 4 * 64 * kEveryWidth;
    constexpr std::array kEdges{0x0000, 0x0001, 0x03ff, 0x0400, 0x3c00,
                                0x3c01, 0x7bff, 0x7c00, 0x7e00, 0x7fff};
    const auto edge = [&](size_t i) { return kEdges[i / 2 % kEdges.size()] | i % 2 << 15; };
    std::array columns{random_values<cl_half>(kCount), random_values<cl_half>(kCount),
                       random_values<cl_half>(kCount)};
    const size_t edges = 2 * kEdges.size(), lanes_per_y = operation->scalar_y ? *width : 1;
    for (size_t i = 0; i < kCount / lanes_per_y; ++i) {
      cl_half &x = columns[0][i * lanes_per_y], &y = columns[1][i];
      if (i < edges * edges) x = edge(i);
      const std::array<int, 4> choices{y, x, x ^ 0x8000, x + 1};
      y = i < edges * edges ? edge(i / edges) : choices[rng().next() % choices.size()];
      if (operation->built_in->shape == BuiltIn::kTakesInt) y = rng().between(-45, 45);
    }
    return columns;
  }

  Wide operand(const Lanes& lanes, size_t index) const {
    return index == 1 && operation->built_in->shape == BuiltIn::kTakesInt ? wrap(kShort, lanes[1])
                                                                          : lanes[index];
  }

  Outcome reference(const Lanes& lanes) const {
    return operation->built_in->lane(
        {kHalf.vector(*width), lanes[0], operand(lanes, 1), lanes[2], arithmetic});
  }

  // Any NaN stands for another. A device that flushes may take each denormal for a zero of either sign.
  bool is_also_allowed(Lanes lanes, Type result, Wide got, size_t first = 0) const {
    const Outcome expected = reference(lanes);
    if (!expected || *expected == got || (is_nan(result, *expected) && is_nan(result, got))) return true;
    if (!flushes) return false;
    if (result.is_float() && (got & 0x7fff) == 0 && is_tiny(lanes)) return true;
    for (size_t i = first; i < operation->built_in->arity; ++i) {
      if (!is_denormal_half(lanes[i]) || !operation->built_in->parameter(kHalf, i).is_float()) continue;
      for (const cl_half zero : {0x0000, 0x8000}) {
        Lanes flushed = lanes;
        flushed[i] = zero;
        if (is_also_allowed(flushed, result, got, i + 1)) return true;
      }
    }
    return false;
  }

  // Whether the result is denormal before it is rounded: the reference then gives none for this device.
  bool is_tiny(const Lanes& lanes) const {
    Arithmetic device = arithmetic;
    device.halves &= ~CL_FP_DENORM;
    return !operation->built_in->reference({kHalf, lanes[0], operand(lanes, 1), lanes[2], device});
  }

  Arithmetic arithmetic;  // As if it had denormals.
  bool flushes = false;
};

class Relational : public OperationTest {
 public:
  Relational() : OperationTest(relations(), Type::kWidths) {}

 private:
  Statements program_statements() override {
    Statements statements;
    for (const Operation& each : relations()) {
      if (each.built_in->since <= newest_c_version())
        statements.add(statement_of(each, *width), each.label == operation->label);
    }
    return statements;
  }
};
OCLTST_TEST(Relational, .timeout = kLongBuild,
            .rule =
                "OpenCL C, sections 6.15.6 and 6.5: relational functions and operators judge halves by their "
                "values. True is the int 1 for a scalar, and a short of all ones in a vector.");

class WithScalar : public OperationTest {
 public:
  WithScalar() : OperationTest(operations_with_scalar(), kVectorWidths) {}

 private:
  static constexpr auto kVectorWidths = std::span(Type::kWidths).subspan<1>();

  Statements program_statements() override {
    Statements statements;
    for (const size_t each : kVectorWidths) statements.add(statement_of(*operation, each), each == *width);
    return statements;
  }
};
OCLTST_TEST(WithScalar, .rule =
                            "OpenCL C, sections 6.4.6 and 6.15.2: a scalar beside a vector of halves counts "
                            "in every lane, for an operator and for fmax, fmin and ldexp.");

}  // namespace
