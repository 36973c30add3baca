// The program's programs and kernels, with the arguments that it has set.
#pragma once

#include <functional>

#include "code.hpp"
#include "memories.hpp"

namespace ocltst::memcheck {

struct Program : Counted {
  std::string source;
  std::shared_ptr<Code> code;  // Another one for each build.
  size_t kernels = 0;
  // A reference of memcheck's, once only kernels keep it alive. Some drivers would refuse its handle then.
  std::shared_ptr<_cl_program> kept;
};

struct Argument {
  std::optional<std::string> value;  // With none, it is local memory or a null buffer.
  size_t size = 0;
  bool is_address = false;  // Of SVM or USM, or one that memcheck cannot follow.
  MemoryPtr memory;

  // 0 unless the value has the size of a handle.
  api::Word word() const;
};

struct Kernel : Counted {
  std::shared_ptr<Program> program;
  std::map<size_t, Argument> arguments;
  std::set<api::Word> reaches;  // The settings that give it memory besides its arguments.
  std::set<api::Word> leaves;   // Those that let it follow pointers into any allocation.
};

// What a call that makes or builds a program gives it. Of a build, it must be known before a callback can
// come.
Ingredients ingredients_given_by(const api::Call& call, const std::function<Program(api::Word)>& program_of);

class Kernels {
 public:
  Handles<Program> programs;
  Handles<Kernel> kernels;

  // After any call that has succeeded.
  void follow(const api::Call& call, const Memories& memories);
  void release(const std::shared_ptr<Kernel>& kernel);

 private:
  void add_kernel(api::Word handle, const api::Call& call);
};

}  // namespace ocltst::memcheck
