// The table's form. A test is named after its entry point, and has a sub-test for each error condition that
// the OpenCL API specification lists under that name. The sub-test makes a valid call, spoils an argument,
// and calls again: so the condition is the only thing wrong.
//
// Sub-tests are numbered in the table's order. A new condition goes at the end of an entry point's `own`.
#pragma once

#include <initializer_list>
#include <vector>

#include "objects.hpp"

namespace ocltst::errors {

using Action = void (*)(Arguments& a, Objects& t);

#define WITH(...) []([[maybe_unused]] Arguments& a, [[maybe_unused]] Objects& t) { __VA_ARGS__; }

struct Condition {
  const char* label;
  const char* text;             // Ends "The function returns the code if".
  std::array<cl_int, 3> codes;  // Any of these will do. The places left over are 0.
  Action spoil;                 // Null for kUnsupported.
};

using Conditions = std::initializer_list<Condition>;

// Conditions that several entry points have.
struct Shared {
  constexpr Shared(const Conditions& list, const char* label_prefix = "", Side Arguments::* about = nullptr)
      : conditions(&list), prefix(label_prefix), side(about) {}

  const Conditions* conditions;
  const char* prefix;
  Side Arguments::* side;
};

constexpr Shared src(const Conditions& list) { return {list, "src_", &Arguments::src}; }
constexpr Shared dst(const Conditions& list) { return {list, "dst_", &Arguments::dst}; }

// Something optional that an entry point needs.
struct Feature {
  const char* name = nullptr;
  bool (*is_present)(Objects& t) = nullptr;
};

struct Table {
  int since = 10;  // Ten times the OpenCL version.
  Feature needs;
  bool is_slow = false;
  Action prepare = nullptr;
  Action after_success = nullptr;  // Undoes the call, or takes over what it made.
  std::initializer_list<Shared> shared;
  Conditions own;
};

struct EntryPoint {
  const char* name;
  cl_int (*call)(Arguments& a, Objects& t);
  const Table& table;
};

// One sub-test.
struct Case {
  std::string label;
  const EntryPoint* entry;
  const Condition* condition;
  Side Arguments::* side = nullptr;
  hostapi::ErrorTrial::Scope scope = hostapi::ErrorTrial::kOfManyFunctions;
};

std::vector<Case> cases_of(const EntryPoint& entry);
Traits traits_of(const EntryPoint& entry);

class TableTest : public Objects {
 protected:
  explicit TableTest(const std::vector<Case>& cases);
  void run() override;

 private:
  cl_int call();

  Axis<Case> case_;
  Arguments arguments_;
};

template <const EntryPoint& entry>
struct TestOf : TableTest {
  TestOf() : TableTest(cases_of(entry)) {}
};

// The error of a call, from what it returned.
inline cl_int outcome(cl_int code, Arguments& /*a*/, Objects& /*t*/) { return code; }
cl_int outcome(void* mapped, Arguments& a, Objects& t);
cl_int outcome_of_creation(const void* made, Arguments& a, Objects& t);
template <class Object>
cl_int outcome(Object* made, Arguments& a, Objects& t) {
  return outcome_of_creation(t.own(made), a, t);
}

// `call` is an expression that calls the function, and what follows it initialises a Table.
#define ENTRY_POINT_BY(function, call, ...)                                                       \
  constexpr Table function##_table{__VA_ARGS__};                                                  \
  extern const EntryPoint function##_entry;                                                       \
  constexpr EntryPoint function##_entry{                                                          \
      #function, [](Arguments& a, Objects& t) { return outcome(call, a, t); }, function##_table}; \
  const Register<TestOf<function##_entry>> function##_test(#function, traits_of(function##_entry))

// For a function that is called by its name. `arguments` are in parentheses.
#define ENTRY_POINT(function, arguments, ...) \
  ENTRY_POINT_BY(function, OCLTST_WATCHED(t, function) arguments, __VA_ARGS__)

// The last arguments of a command, and of a query.
#define WAITS a.waits.count, a.waits.items, nullptr
#define QUERY a.choice, a.capacity, a.answer, &a.answer_size

}  // namespace ocltst::errors
