// The calls that a sequence comes to. One script is both run and printed as C, so the two cannot differ.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "sequence.hpp"

namespace ocltst::fuzz::calls {

struct Argument {
  enum Kind {
    kNumber,
    kPointer,  // `number` plus each term's variable times its factor.
    kAddress,  // Of the one term's variable.
    kData,     // Points to `data`, which holds each term's variable at the byte `factor`.
  };
  struct Term {
    std::string variable;
    size_t factor = 1;
  };

  Kind kind = kNumber;
  std::string text;  // In C.
  uint64_t number = 0;
  std::vector<Term> terms;
  Bytes data;
};
using Arguments = std::vector<Argument>;

Argument number(uint64_t value, std::string text = {});
#define OCLTST_NAMED(constant) number(constant, #constant)
// The union of named constants.
Argument flags(const Arguments& each);
Argument null();
Argument variable(const std::string& name, size_t offset = 0);
Argument moved_by(Argument pointer, size_t offset);
Argument address_of(const std::string& name);
// An array of the variables, or NULL.
Argument list_of(std::string_view type, const std::vector<std::string>& names);
Argument data(std::string text, const void* bytes, size_t size);
Argument sizes(const Triple& values);
Argument uints(const std::vector<cl_uint>& values);
void append(Arguments& to, const Arguments& more);

struct Statement {
  enum Kind {
    kCall,
    kExtension,  // A call by address.
    kRecord,     // The same, less the queue and the properties that follow the command buffer.
    kStore,      // Puts `bytes` at the one argument.
    kExpect,     // The one argument points to `bytes`.
    kExpectComplete,
    kExpectPending,
  };

  Kind kind = kCall;
  // For an expectation, the function that brought the value.
  std::string function;
  Arguments arguments;
  // A function that has one also takes the address of an error code, unless it is clSVMAlloc.
  std::string result;
  Bytes bytes;
  // Variables that must be alive, though no argument names them.
  std::vector<std::string> needs;
};

struct Variable {
  std::string type;
  std::string release;  // The function, if it needs one.
  bool released_early = false;
  size_t array_size = 0;  // For the host's memory.
  bool aligned = false;
};

// The variables `context` and `program` are given.
struct Script {
  // Names it by the stem and a number.
  std::string declare(const std::string& stem, Variable what);
  void call(std::string function, Arguments arguments, std::string result = {});
  // Releases each variable: after its last use if it is to go early, and else at the end.
  void add_releases();

  std::vector<Statement> statements;
  std::map<std::string, Variable> variables;
  std::vector<std::string> declared;  // In order.
  std::set<std::string> kernels;
  Features features;
};

Script plan(const Sequence& sequence);
void execute(const Script& script, Test& test);
Reproducer write_c_file(const Script& script);

}  // namespace ocltst::fuzz::calls
