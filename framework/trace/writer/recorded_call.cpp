#include "recorded_call.hpp"

#include <CL/cl.h>

#include <algorithm>
#include <utility>

#include "structs.hpp"

namespace ocltst::trace {
namespace {

using api::Type;

static_assert(element_size(Type::image_format) == sizeof(cl_image_format) &&
              element_size(Type::image_desc) == sizeof(cl_image_desc) &&
              element_size(Type::buffer_region) == sizeof(cl_buffer_region));

// The gap after an image's type holds whatever the program's stack did.
std::string without_padding(std::string_view image_desc) {
  std::string bytes(image_desc);
  const size_t end = std::min(offsetof(cl_image_desc, image_width), bytes.size());
  for (size_t at = sizeof(cl_mem_object_type); at < end; ++at) bytes[at] = '\0';
  return bytes;
}

}  // namespace

Stream::Known& RecordedCall::recall(const api::Function& function) {
  const auto& all = stream_.known_;
  return function.id < all.size() && all[function.id] ? *all[function.id] : learn(function);
}

Stream::Known& RecordedCall::learn(const api::Function& function) {
  auto& all = stream_.known_;
  all.resize(std::max(all.size(), function.id + 1));
  Stream::Known& known = *(all[function.id] = std::make_unique<Stream::Known>(stream_.known_count_++));
  for (size_t position = 0; position < function.parameters.size(); ++position) {
    const api::Parameter& parameter = function.parameters[position];
    if (!has_stored_pointee(parameter) || position == function.errcode) continue;
    (parameter.out ? known.outputs : known.inputs).push_back(position);
  }
  stream_.commit(stream_.put_text(stream_.begin(RecordKind::function), function.signature));
  for (const api::Parameter& parameter : function.parameters) {
    if (const api::Function* row = is_struct(parameter) ? api::row_of(parameter) : nullptr) recall(*row);
  }
  return known;
}

RecordedCall::RecordedCall(Stream& stream, api::Call& call, Kind kind)
    : stream_(stream), call_(call), known_(recall(call.function)), serial_(stream.call_count_++) {
  ++stream.depth_;
  char* at = stream.begin(kind == Kind::call ? RecordKind::enter : RecordKind::enter_callback);
  if (kind == Kind::callback) at = Stream::put(at, reinterpret_cast<api::Word>(call.target));
  at = Stream::put(at, known_.number);
  const size_t count = call.function.parameters.size();
  for (size_t position = 0; position < count; ++position) {
    const api::Word word = call.arguments[position];
    at = Stream::put(at, zigzag(word - std::exchange(known_.last_arguments[position], word)));
  }
  for (const size_t position : known_.inputs) at = put_pointee(at, position);
  stream.commit(at);
  ask_for_what_is_left_out();
}

void RecordedCall::ask_for_what_is_left_out() {
  const auto lend = [&](size_t position, api::Word value) {
    if (call_.arguments[position] != 0) return;
    lent_[position] = value;
    lent_positions_ |= 1U << position;
    call_.arguments[position] = reinterpret_cast<api::Word>(&lent_[position]);
  };
  if (call_.function.errcode) lend(*call_.function.errcode, CL_SUCCESS);
  for (const size_t position : known_.outputs) {
    const api::Parameter& parameter = call_.function.parameters[position];
    // With neither the array nor its length a call is invalid, and must stay so.
    if (parameter.length_needed && parameter.length && call_.arguments[position] != 0 &&
        call_.function.parameters[*parameter.length_needed].out) {
      lend(*parameter.length_needed, call_.arguments[*parameter.length]);
    }
  }
}

void RecordedCall::leave(bool awaits_execution) {
  char* at = stream_.begin(RecordKind::leave);
  const bool returns_status = call_.function.result.type == Type::status;
  const auto status = returns_status ? std::optional(static_cast<int32_t>(call_.result)) : call_.status();
  at = Stream::put(at, (status ? leave_has_status : 0) | (awaits_execution ? leave_awaits_execution : 0));
  if (status) at = Stream::put(at, zigzag(*status));
  if (!returns_status) at = Stream::put(at, call_.result);
  for (const size_t position : known_.outputs) {
    // A call that fails leaves its outputs undefined, but for the status of each binary.
    const bool is_defined =
        status == CL_SUCCESS ||
        (status == CL_INVALID_BINARY && call_.function.parameters[position].type == Type::status);
    if (is_defined && (lent_positions_ >> position & 1) == 0) at = put_pointee(at, position);
  }
  stream_.commit(at);
}

size_t RecordedCall::length_of(const api::Parameter& parameter) const {
  if (!parameter.length) return std::max<size_t>(parameter.fixed_length, 1);
  size_t length = call_.arguments[*parameter.length];
  if (parameter.length_needed && call_.arguments[*parameter.length_needed] != 0) {
    const size_t size = element_size(call_.function.parameters[*parameter.length_needed].type);
    length = std::min(length,
                      load<uint64_t>(stream_.memory_.bytes(call_.arguments[*parameter.length_needed], size)));
  }
  return length;
}

char* RecordedCall::put_pointee(char* at, size_t position) {
  const api::Parameter& parameter = call_.function.parameters[position];
  const api::Word address = call_.arguments[position];
  if (address == 0) return at;
  if (is_array_of_blocks(parameter)) return put_blocks(at, position);
  if (is_struct(parameter)) return put_structs(stream_, at, call_, position);
  ReadableMemory& memory = stream_.memory_;
  std::string_view bytes;
  if (parameter.type == Type::properties && !parameter.is_array()) {
    bytes = memory.property_list(address);
  } else if (parameter.type == Type::string && !parameter.is_array()) {
    bytes = memory.string(address);
  } else {
    const size_t size = parameter.type == Type::string ? 1 : element_size(parameter.type);
    bytes = memory.bytes(address, std::min(length_of(parameter), longest_stored(parameter)) * size);
  }
  if (bytes.empty() && memory.bytes(address, 1).empty()) return at;
  if (parameter.type == Type::image_desc)
    return stream_.put_data(at, position, without_padding(bytes), false);
  return stream_.put_data(at, position, bytes,
                          parameter.type == Type::string || parameter.type == Type::info);
}

char* RecordedCall::put_blocks(char* at, size_t position) {
  const api::Parameter& parameter = call_.function.parameters[position];
  ReadableMemory& memory = stream_.memory_;
  const api::Word sizes = parameter.element_sizes ? call_.arguments[*parameter.element_sizes] : 0;
  const bool is_text = parameter.type == Type::string;
  const size_t count = std::min(length_of(parameter), longest_stored(parameter));
  for (size_t offset = 0; offset < count * sizeof(api::Word); offset += sizeof(api::Word)) {
    const std::string_view element = memory.bytes(call_.arguments[position] + offset, sizeof(api::Word));
    if (element.size() < sizeof(api::Word)) break;
    const api::Word block = load<uint64_t>(element);
    const size_t size = sizes == 0 ? 0 : load<uint64_t>(memory.bytes(sizes + offset, sizeof(size_t)));
    const auto bytes =
        size == 0 && is_text ? memory.string(block) : memory.bytes(block, std::min(size, max_argument_size));
    at = stream_.put_data(at, position, bytes, is_text);
  }
  return at;
}

}  // namespace ocltst::trace
