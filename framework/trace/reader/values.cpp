#include "values.hpp"

#include <CL/cl.h>
#include <fmt/core.h>

#include <algorithm>

#include <ocltst/api/names.hpp>

#include "bytes.hpp"

namespace ocltst::trace {
namespace {

using api::Type;
using Kind = Value::Kind;

Value constant(api::Word word, std::string name) {
  return {.kind = Kind::constant, .number = word, .text = std::move(name)};
}

Value plain_number(uint64_t number) { return {.kind = Kind::number, .number = number}; }
Value text_of(std::string_view bytes) { return {.kind = Kind::text, .text = std::string(bytes)}; }
Value bytes_value(std::string_view bytes) { return {.kind = Kind::bytes, .text = std::string(bytes)}; }
Value address_value(api::Word word) {
  return {.kind = word == 0 ? Kind::null : Kind::address, .number = word};
}

Value object_value(Object object, api::Word address) {
  return object ? Value{.kind = Kind::object, .number = address, .object = object} : address_value(address);
}

Value blob_value(const Blob& blob) {
  return {.kind = Kind::blob, .number = blob.size, .text = fmt::format("{:016x}", blob.hash)};
}

void add_field(Value& record, std::string name, Value field) {
  field.name = std::move(name);
  record.items.push_back(std::move(field));
}

Value version(uint32_t packed) {
  return constant(packed, fmt::format("{}.{}.{}", CL_VERSION_MAJOR(packed), CL_VERSION_MINOR(packed),
                                      CL_VERSION_PATCH(packed)));
}

Value enumeration(std::string_view group, api::Word word) {
  const auto number = static_cast<int32_t>(word);
  if (number < 0 && group == "execution_status") return constant(word, api::error_name(number));
  const bool is_signed = group == "build_status";
  return constant(word, api::enum_name(group, is_signed ? int64_t{number} : static_cast<uint32_t>(word)));
}

// Programs leave the members of cl_image_desc that the type does not use uninitialised.
bool is_used_by(api::Word type, size_t offset) {
  const bool has_depth = type == CL_MEM_OBJECT_IMAGE3D;
  switch (offset) {
    case offsetof(cl_image_desc, image_height):
      return has_depth || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    case offsetof(cl_image_desc, image_depth):
      return has_depth;
    case offsetof(cl_image_desc, image_array_size):
      return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    default:
      return true;
  }
}

// An extension's handle with no count of references is new each time that a call other than a query gives it.
bool is_made_by(const api::Function& function, const api::Parameter& parameter) {
  return parameter.lifetime == api::Lifetime::created ||
         (parameter.out && parameter.type == Type::handle && !function.does(api::Effect::queries));
}

// For a query that has no known type, such as a vendor's.
bool looks_like_text(std::string_view bytes) {
  return bytes.size() > sizeof(uint64_t) && bytes.back() == '\0' &&
         std::all_of(bytes.begin(), bytes.end() - 1,
                     [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; });
}

}  // namespace

Value ValueDecoder::scalar(api::ValueType type, api::Word word, bool is_made) {
  const bool is_handle = type.type <= Type::handle;
  if (word != 0 && is_made && (is_handle || type.type == Type::mapped || type.type == Type::svm)) {
    Value made = object_value(objects_.create(type.type, type.group, word), word);
    made.is_new = true;
    return made;
  }
  if (is_handle)
    return word == 0 ? Value() : object_value(objects_.find_or_add(type.type, type.group, word), word);
  const auto narrow = static_cast<int32_t>(word);
  switch (type.type) {
    case Type::int32:
      return {.kind = Kind::signed_number, .number = static_cast<uint64_t>(narrow)};
    case Type::sync_point:
    case Type::uint32:
      return type.group == "version" ? version(word) : plain_number(static_cast<uint32_t>(word));
    case Type::uint64:
    case Type::size:
      return {.kind = type.group == "time" ? Kind::time : Kind::number, .number = word};
    case Type::boolean:
    case Type::blocking:
      return word > 1 ? plain_number(word) : constant(word, word == 1 ? "CL_TRUE" : "CL_FALSE");
    case Type::status:
      return constant(word, api::error_name(narrow));
    case Type::enumeration:
      return enumeration(type.group, word);
    case Type::flags:
      return constant(word, api::flags_name(type.group, word));
    case Type::mapped:
    case Type::svm:
      return object_value(objects_.find(type.type, word), word);
    default:
      return address_value(word);
  }
}

Value ValueDecoder::flat_struct(Type type, std::string_view bytes) {
  const api::Function& row = *api::row_of({.type = type});
  const api::Call members = api::members_of(row, bytes.data());
  Value record{.kind = Kind::record};
  for (size_t position = 0; position < row.parameters.size(); ++position) {
    const api::Parameter& field = row.parameters[position];
    if (type != Type::image_desc || is_used_by(members.arguments[0], field.offset))
      add_field(record, field.name, scalar({field.type, field.group}, members.arguments[position]));
  }
  return record;
}

Value ValueDecoder::element(api::ValueType type, std::string_view bytes, bool is_made) {
  if (type.type == Type::image_desc || type.type == Type::image_format || type.type == Type::buffer_region)
    return flat_struct(type.type, bytes);
  if (type.group != "name_version") return scalar(type, load<api::Word>(bytes), is_made);
  Value record{.kind = Kind::record};
  const auto entry = load<cl_name_version>(bytes);
  add_field(record, "name", text_of({entry.name, std::ranges::find(entry.name, '\0')}));
  add_field(record, "version", version(entry.version));
  return record;
}

Value ValueDecoder::typed(api::ValueType type, std::string_view bytes, bool is_made) {
  if (type.type == Type::string) return text_of(bytes.substr(0, bytes.find('\0')));
  if (type.type == Type::properties && !type.is_array) return properties(type.group, bytes);
  const size_t size = type.group == "name_version" ? sizeof(cl_name_version) : element_size(type.type);
  if (size == 1 || bytes.size() % size != 0 || (!type.is_array && bytes.size() != size))
    return bytes_value(bytes);
  if (!type.is_array) return element(type, bytes, is_made);
  Value list{.kind = Kind::list};
  for (size_t at = 0; at < std::min(bytes.size(), max_elements * size); at += size) {
    list.items.push_back(element(type, bytes.substr(at, size), is_made));
  }
  return list;
}

Value ValueDecoder::properties(std::string_view group, std::string_view bytes) {
  Value record{.kind = Kind::record};
  Bytes words{bytes.substr(0, std::min(bytes.size() / sizeof(api::Word), max_elements) * sizeof(api::Word))};
  const auto take = [&] { return words.rest.empty() ? 0 : load<api::Word>(words.take(sizeof(api::Word))); };
  while (const auto key = static_cast<int64_t>(take())) {
    // An unknown key is as likely to be followed by an address as by a number.
    const bool is_known = std::ranges::count(api::constants(group), key, &api::Constant::value) > 0;
    const auto end = api::end_of_values(key);
    const auto type =
        api::value_type(key).value_or(api::ValueType{is_known || end ? Type::uint64 : Type::flags});
    Value field = end ? Value{.kind = Kind::list} : scalar(type, take());
    for (api::Word word = 0; end && !words.rest.empty() && (word = take()) != *end;) {
      field.items.push_back(scalar(type, word));
    }
    add_field(record, api::enum_name(group, key), std::move(field));
  }
  return record;
}

Value ValueDecoder::answer(const api::Call& owner, std::string_view bytes, bool is_output) {
  const auto question = owner.function.position_of(api::Part::question);
  if (question && !api::constants(owner.function.parameters[*question].group).empty()) {
    if (const auto type = api::value_type(static_cast<int64_t>(owner.arguments[*question])))
      return typed(*type, bytes);
  }
  if (!is_output) return bytes_value(bytes);
  if (bytes.size() == 4 || bytes.size() == 8) return plain_number(load<uint64_t>(bytes));
  return looks_like_text(bytes) ? typed({Type::string}, bytes) : bytes_value(bytes);
}

Value ValueDecoder::kernel_argument(std::string_view bytes) {
  if (bytes.size() != sizeof(api::Word)) return bytes_value(bytes);
  const auto word = load<api::Word>(bytes);
  Object found;
  for (const Type type : {Type::mem, Type::sampler, Type::queue}) {
    const Object object = objects_.find(type, word);
    if (object && (!found || objects_.is_alive(type, word))) found = object;
  }
  return found ? object_value(found, word) : bytes_value(bytes);
}

std::optional<std::string> ValueDecoder::bytes_in(const Data& data, uint64_t& room) {
  if (!data.blob) return data.bytes;
  if (data.blob->size > room) return std::nullopt;
  room -= data.blob->size;
  std::string loaded;
  try {
    file_.read(*data.blob, [&](std::string_view piece) { loaded += piece; });
  } catch (const Damage&) {  // The file has noted it.
    return std::nullopt;
  }
  return loaded;
}

Value ValueDecoder::pointee(const api::Call& owner, size_t position, const Data& data, uint64_t& room) {
  const api::Function& row = owner.function;
  const api::Parameter& parameter = row.parameters[position];
  const bool is_setting =
      row.does(api::Effect::sets_kernel_info) && position == row.position_of(api::Part::value);
  const bool is_opaque = (parameter.type == Type::bytes && !is_setting) ||
                         parameter.type == Type::kernel_argument || parameter.type == Type::host;
  const auto loaded = data.blob && !is_opaque ? bytes_in(data, room) : std::nullopt;
  if (data.blob && !loaded) return blob_value(*data.blob);
  const std::string_view bytes = loaded ? *loaded : data.bytes;
  if (parameter.type == Type::kernel_argument) return kernel_argument(bytes);
  if (parameter.type == Type::info || is_setting) return answer(owner, bytes, parameter.out);
  return typed({parameter.type, parameter.group, parameter.is_array()}, bytes, is_made_by(row, parameter));
}

const Data* ValueDecoder::Pieces::take() {
  while (next < call.data.size()) {
    if (call.data[next++].position == position) return &call.data[next - 1];
  }
  return nullptr;
}

Value ValueDecoder::argument(const Call& call, size_t position) {
  const api::Parameter& parameter = call.function->parameters[position];
  const api::Word word = call.words[position];
  Pieces pieces{call, position};
  if (is_struct(parameter) && word != 0)
    return member({*call.function, nullptr, call.words}, position, pieces, 0);
  Value blocks{.kind = Kind::list};
  while (const Data* data = pieces.take()) {
    Value value = pointee({*call.function, nullptr, call.words}, position, *data, pieces.room);
    if (!is_array_of_blocks(parameter)) return value;
    blocks.items.push_back(std::move(value));
  }
  if (!blocks.items.empty()) return blocks;
  if (parameter.type == Type::host) return object_value(objects_.find(Type::svm, word), word);
  return parameter.is_indirect() ? address_value(word) : scalar({parameter.type, parameter.group}, word);
}

Value ValueDecoder::result(const Call& call, api::Word word) {
  const api::Parameter& result = call.function->result;
  return scalar({result.type, result.group}, word, result.lifetime == api::Lifetime::created);
}

}  // namespace ocltst::trace
