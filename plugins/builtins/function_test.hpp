// A test that is a table of functions. It has a sub-test for each function and type of lane, which takes in
// all vector widths, and its sub-tests share one program.
#pragma once

#include <ocltst/batch/batch.hpp>
#include <ocltst/batch/draws.hpp>
#include <ocltst/batch/references.hpp>
#include <ocltst/clc/conversions.hpp>

using namespace clc;

using Calls = std::vector<Call>;
using Widths = std::initializer_list<size_t>;

inline constexpr Widths kAllWidths{1, 2, 3, 4, 8, 16};
inline constexpr Widths kVectorWidths{2, 3, 4, 8, 16};
inline constexpr std::array kAllScalars{kChar, kUchar, kShort, kUshort, kInt,   kUint,
                                        kLong, kUlong, kHalf,  kFloat,  kDouble};

// Gives the calls for a type of lane.
using CallsOf = std::function<Calls(Type lane)>;

CallsOf at_widths(Widths widths, std::function<Call(Type)> call);

// "*r = name(x, y)"
std::string call_text(std::string_view name, size_t arity);

// A row's place decides the numbers of its sub-tests, so new ones go last.
struct Function {
  std::string label;
  std::span<const Type> lanes;
  CallsOf calls;
  int since = 110;           // The version of OpenCL C.
  std::string_view needs{};  // An extension, or a feature.
  std::string rule{};        // If it says more than the test's.
};

// One sub-test.
struct FunctionOfType {
  std::string label;
  Function function;
  Type lane;
  Batch batch;
  std::string definitions, statements;
  cl_uint number;  // In the kernel. Sub-tests that differ only in their arguments have the same.
};

// Which types of lane a test takes from its table. After a failure a new worker builds the test's program
// again, so a table that is slow to build is divided among several tests.
using Lanes = bool (*)(Type lane);
constexpr bool any_lane(Type /*lane*/) { return true; }
constexpr bool only_half(Type lane) { return lane == kHalf; }

std::vector<FunctionOfType> sub_tests_of(const std::vector<Function>& functions, Lanes takes);

class FunctionTest : public ocltst::Test {
 protected:
  explicit FunctionTest(const std::vector<FunctionOfType>& sub_tests);

 private:
  void run() override;
  bool shares_kernel();
  std::vector<const FunctionOfType*> available();
  cl::Kernel build_kernel();

  const std::vector<FunctionOfType>& all_;
  Axis<size_t> position_;
  Param<size_t> items_{this, "n", Batch::kDefaultItems, Batch::kDefaultItems, 1 << 16};
  Param<bool> one_kernel_{this, "one_kernel", false};
};

template <std::vector<Function> (*functions)(), Lanes takes = any_lane>
class TestOfTable : public FunctionTest {
 public:
  TestOfTable() : FunctionTest(sub_tests()) {}

 private:
  static const std::vector<FunctionOfType>& sub_tests() {
    static const auto made = sub_tests_of(functions(), takes);
    return made;
  }
};
