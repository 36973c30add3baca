// The atomic functions of OpenCL C 2.0, and the types, orders, scopes and address spaces that they take.
#pragma once

#include <ocltst/clc/types.hpp>

#include "atomic_test.hpp"

struct AtomicType {
  const char* name;
  clc::Type type;
  bool is_address = false;  // Then it has the device's address size.
};

struct Operation {
  // Decides the orders that it takes. kFixed has its own in the statement.
  enum Access { kLoad, kStore, kUpdate, kCompare, kFixed };
  // The operands with which many of the operations change a cell.
  enum Operands { kAny, kTerms, kOneBitClear, kOneBitSet, kFewValues, kSomeNans, kClear, kSet };
  // The types that it takes.
  enum Domain { kEveryType, kIntegersOnly, kAddable, kOrdered, kRealsOrdered, kNoHalf, kFlag, kUintOnly };

  const char* label;
  // For operations.cl. {0} is "_explicit" or empty, {1} the last arguments, {2} the scope, and {3} the cast
  // that a term needs.
  const char* statement;
  Access access;
  Domain domain;
  Operands operands = kAny;
  // What it leaves in the cell. None if it only stores and loads, or if it repeats.
  clc::Wide (*result)(clc::Type type, clc::Wide old, clc::Wide value) = nullptr;
};

std::span<const Operation> single_operations();
// Comparisons whose expected value is in global or in local memory.
std::span<const Operation> comparisons_in_memory();
// Each runs many times, and adds to `old` what it has added to the cell.
std::span<const Operation> repeated_operations();

// An empty order stands for the function without _explicit, and an empty scope for no such argument.
struct Form {
  std::string order{}, scope{}, failure_order{};

  std::string effective_scope() const { return scope.empty() ? "device" : scope; }
};

std::vector<Form> every_form(Operation::Access access);

struct Space {
  const char* label;
  const char* pointer;
  bool is_local;
};

struct Use : Piece {
  const Operation* operation;
  AtomicType type;
  Form form;
  Space space;
};

// Appends it, if the operation takes the type.
void add_use(std::vector<Use>& uses, const Operation& operation, const AtomicType& type, const Form& form,
             const Space& space);
