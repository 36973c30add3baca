#include "call.hpp"

#include <cstdarg>
#include <cstring>
#include <mutex>
#include <utility>

namespace ocltst::api {
namespace {

static_assert(sizeof(void*) == sizeof(Word));

// The upper half of a register that holds 32 bits is undefined.
Word widened(Word raw, const Parameter& parameter) {
  if (parameter.width() == sizeof(Word)) return raw;
  if (parameter.width() == 0) return 0;
  const bool is_signed = parameter.type == Type::int32 || parameter.type == Type::status ||
                         parameter.group == "execution_status";
  return is_signed ? static_cast<Word>(static_cast<int32_t>(raw)) : static_cast<uint32_t>(raw);
}

// The caller removes the arguments, so a function ignores those that it does not have.
template <size_t... position>
Word call_with_all(const Call& call, std::index_sequence<position...>) {
  return reinterpret_cast<Word (*)(decltype(Word{position})...)>(call.target)(call.arguments[position]...);
}

struct Binding {
  const Function* function;
  void* target;
  CallHandler handler;

  bool operator==(const Binding&) const = default;
};

// `widened`, worked out beforehand for each argument: the bits that count, and the one to extend.
struct Thunk : Binding {
  size_t count = 0;
  std::array<std::pair<Word, Word>, max_parameters> mask_and_sign{};
};

Thunk thunk_for(const Binding& binding) {
  Thunk made{binding};
  for (const Parameter& parameter : binding.function->parameters) {
    const bool is_wide = parameter.width() == sizeof(Word);
    const bool extends = !is_wide && widened(~Word{0}, parameter) == ~Word{0};
    made.mask_and_sign[made.count++] = {is_wide ? ~Word{0} : UINT32_MAX, extends ? Word{1} << 31 : 0};
  }
  return made;
}

std::array<Thunk, max_thunks> bindings;

// Each word is stored once: clearing them all first would cost a tenth of a traced call.
template <size_t... position>
[[gnu::noinline]] Word handle(const Thunk& binding, Word first, va_list rest,
                              std::index_sequence<position...>) {
  const auto take = [&](size_t i) {
    const auto [mask, sign] = binding.mask_and_sign[i];
    return (((i == 0 ? first : va_arg(rest, Word)) & mask) ^ sign) - sign;
  };
  Call call{*binding.function, binding.target, {(position < binding.count ? take(position) : 0)...}};
  binding.handler(call);
  return call.result;
}

// Variadic, so as to read just as many arguments as the row has.
template <size_t index>
Word thunk(Word first, ...) {
  va_list rest;
  va_start(rest, first);
  const Word result = handle(bindings[index], first, rest, std::make_index_sequence<max_parameters>());
  va_end(rest);
  return result;
}

template <size_t... index>
constexpr auto list_thunks(std::index_sequence<index...>) {
  return std::array<Word (*)(Word, ...), sizeof...(index)>{&thunk<index>...};
}

}  // namespace

[[gnu::flatten]] void Call::proceed() {
  result = widened(call_with_all(*this, std::make_index_sequence<max_parameters>()), function.result);
}

void Call::fail(int32_t error) {
  result = function.result.type == Type::status ? static_cast<Word>(error) : 0;
  if (function.errcode && arguments[*function.errcode] != 0) *pointer<int32_t>(*function.errcode) = error;
}

std::optional<int32_t> Call::status() const {
  if (function.result.type == Type::status) return static_cast<int32_t>(result);
  if (function.errcode && arguments[*function.errcode] != 0) return *pointer<int32_t>(*function.errcode);
  if (result == 0 && function.result.width() == sizeof(void*)) return std::nullopt;
  return 0;
}

Call members_of(const Function& structure, const void* bytes) {
  Call members{structure, nullptr};
  for (size_t position = 0; position < structure.parameters.size(); ++position) {
    const Parameter& member = structure.parameters[position];
    Word raw = 0;
    std::memcpy(&raw, static_cast<const char*>(bytes) + member.offset, member.width());
    members.arguments[position] = widened(raw, member);
  }
  return members;
}

void* make_thunk(const Function& function, void* target, CallHandler handler) {
  static constexpr auto thunks = list_thunks(std::make_index_sequence<max_thunks>());
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const Binding wanted{&function, target, handler};
  for (size_t index = 0; index < max_thunks; ++index) {
    if (!bindings[index].function) bindings[index] = thunk_for(wanted);
    if (wanted == bindings[index]) return reinterpret_cast<void*>(thunks[index]);
  }
  return nullptr;
}

}  // namespace ocltst::api
