#include "told_by_test.hpp"

#include <algorithm>
#include <cstring>

#include <ocltst/base/text.hpp>
#include <ocltst/trace/format/capture_format.hpp>

namespace ocltst::capture {
namespace {

void store_alone(trace::Stream& stream, Role role, std::string_view bytes, size_t position = 0) {
  stream.write_attachment({}, position, static_cast<uint32_t>(role), bytes);
}

void take_codes(Failure& failure, const ocltst_expectation& told) {
  failure.actual_code = told.actual_code;
  failure.code_count = told.code_count;
  std::copy_n(told.codes, failure.code_count, failure.codes.begin());
  for (const std::string_view word : base::pieces(told.what ? told.what : "", " ")) {
    const std::string_view name = word.substr(0, word.find_first_of("(,:'"));
    if (api::find_function(name) && failure.function[0] == '\0')
      name.copy(failure.function.data(), failure.function.size() - 1);
  }
}

void take_value(Failure& failure, const ocltst_expectation& told) {
  failure.address = reinterpret_cast<api::Word>(told.actual_value);
  failure.value_size = told.value_size;
  std::memcpy(&failure.actual_value, told.actual_value, failure.value_size);
  std::memcpy(&failure.value, told.value, failure.value_size);
  if (told.most) std::memcpy(&failure.most, told.most, failure.value_size);
  if (told.is_approximate != 0) failure.margin = told.margin;
  const uint64_t offset = failure.address - reinterpret_cast<api::Word>(told.compared);
  if (!told.compared || offset >= told.compared_size) return;
  failure.array_offset = offset;
  failure.array_size = told.compared_size;
}

}  // namespace

void store_failure(trace::Stream& stream, const ocltst_expectation* expectation) {
  // An older module's is shorter.
  ocltst_expectation told{};
  if (expectation) std::memcpy(&told, expectation, std::min(expectation->size, sizeof told));
  const bool has_values = told.value && told.actual_value;
  Failure failure{.kind = told.kind};
  if (told.code_count > 0) {
    if (told.code_count <= Failure::most_codes) take_codes(failure, told);
  } else if (has_values && told.value_size <= sizeof failure.value) {
    take_value(failure, told);
  }
  store_alone(stream, Role::failure, trace::bytes_of(failure));
  if (has_values && told.kind == OCLTST_WANTED_TEXT) {
    store_alone(stream, Role::actual, static_cast<const char*>(told.actual_value));
    store_alone(stream, Role::wanted, static_cast<const char*>(told.value));
  } else if (failure.array_size > 0) {
    constexpr uint64_t reach = 128;
    const uint64_t before = std::min(failure.array_offset, reach);
    const std::string_view array(static_cast<const char*>(told.compared), told.compared_size);
    store_alone(stream, Role::actual, array.substr(failure.array_offset - before, before + reach), before);
  }
}

void store_gl_call(trace::Stream& stream, const ocltst_gl_call& call) {
  GlCall stored{.result = call.result,
                .data_position = static_cast<uint8_t>(call.data_position),
                .has_data = call.data != nullptr,
                .is_output = call.is_output != 0,
                .gl = static_cast<uint8_t>(call.gl)};
  std::string_view(call.function).copy(stored.function.data(), stored.function.size() - 1);
  if (call.arguments && call.argument_count <= stored.arguments.size()) {
    stored.is_repeatable = 1;
    stored.argument_count = call.argument_count;
    std::copy_n(call.arguments, call.argument_count, stored.arguments.begin());
  }
  if (call.data) store_alone(stream, Role::gl_data, {static_cast<const char*>(call.data), call.data_size});
  store_alone(stream, Role::gl_call, trace::bytes_of(stored));
}

}  // namespace ocltst::capture
