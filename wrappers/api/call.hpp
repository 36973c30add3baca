// A call of any function in the table, as words. It rests on two facts: OpenCL passes only integers and
// pointers, and on 64-bit Linux each of those takes one register or stack slot.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "table.hpp"

namespace ocltst::api {

// An argument or a result. One of 32 bits is widened as its type is: signed or not.
using Word = uint64_t;

struct Call {
  const Function& function;
  void* target;
  std::array<Word, max_parameters> arguments{};
  Word result = 0;

  // Calls the target with the arguments as they now stand, and sets the result.
  void proceed();

  // In place of proceed(): leaves the result and errcode_ret as a failure with `error` does.
  void fail(int32_t error);

  // The result, or *errcode_ret. With neither, a null result gives nothing and any other CL_SUCCESS.
  std::optional<int32_t> status() const;

  template <typename Pointee>
  Pointee* pointer(size_t position) const {
    return reinterpret_cast<Pointee*>(arguments[position]);
  }

  // Both give 0 if no parameter plays the part.
  Word argument(Part part) const {
    const auto position = function.position_of(part);
    return position ? arguments[*position] : 0;
  }
  template <typename Pointee>
  Pointee* pointer(Part part) const {
    return reinterpret_cast<Pointee*>(argument(part));
  }

  // Whether it returns only once some command is complete.
  bool blocks() const {
    return argument(Part::blocking) != 0 || function.does(Effect::waits) || function.does(Effect::finishes) ||
           function.does(Effect::drains);
  }

  // The handles or addresses in an argument that is one, or that points to an array of them.
  std::span<const Word> words_in(size_t position) const {
    const Parameter& parameter = function.parameters[position];
    if (!parameter.is_indirect()) return {&arguments[position], 1};
    if (arguments[position] == 0) return {};
    return {pointer<const Word>(position), length_of(position)};
  }

  // The number of elements that an indirect argument has room for.
  size_t length_of(size_t position) const {
    const Parameter& parameter = function.parameters[position];
    return parameter.length ? arguments[*parameter.length] : std::max<size_t>(parameter.fixed_length, 1);
  }
};

// The members of a struct, in the form of a call that cannot proceed.
Call members_of(const Function& structure, const void* bytes);

using CallHandler = void (*)(Call& call);

// The address of a function with the prototype of `function`, which hands each call to `handler`. The same
// arguments give the same address. Null once there are max_thunks.
void* make_thunk(const Function& function, void* target, CallHandler handler);
inline constexpr size_t max_thunks = 512;

}  // namespace ocltst::api
