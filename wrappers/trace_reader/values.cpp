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

// For a query that has no known type, such as a vendor's.
bool looks_like_text(std::string_view bytes) {
  return bytes.size() > sizeof(uint64_t) && bytes.back() == '\0' &&
         std::all_of(bytes.begin(), bytes.end() - 1,
                     [](char c) { return (c >= ' ' && c <= '~') || c == '\n'; });
}

}  // namespace

Value ValueDecoder::scalar(api::ValueType type, api::Word word, const api::Function* maker) {
  const bool is_handle = type.type <= Type::handle;
  if (word != 0 && maker && (is_handle || type.type == Type::mapped || type.type == Type::svm)) {
    Value made = object_value(objects_.create(type.type, type.group, word, *maker), word);
    made.is_new = true;
    return made;
  }
  if (is_handle)
    return word == 0 ? Value() : object_value(objects_.find_or_add(type.type, type.group, word), word);
  const auto narrow = static_cast<int32_t>(word);
  switch (type.type) {
    case Type::int32:
      return {.kind = Kind::signed_number, .number = static_cast<uint64_t>(narrow)};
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

Value ValueDecoder::image_description(std::string_view bytes) {
  const auto image = load<cl_image_desc>(bytes);
  Value record{.kind = Kind::record};
  add_field(record, "image_type", enumeration("mem_object_type", image.image_type));
  const cl_mem_object_type type = image.image_type;
  const bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  const bool has_depth = type == CL_MEM_OBJECT_IMAGE3D;
  // Programs leave what the type does not use uninitialised.
  add_field(record, "image_width", plain_number(image.image_width));
  if (has_depth || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
    add_field(record, "image_height", plain_number(image.image_height));
  if (has_depth) add_field(record, "image_depth", plain_number(image.image_depth));
  if (is_array) add_field(record, "image_array_size", plain_number(image.image_array_size));
  add_field(record, "image_row_pitch", plain_number(image.image_row_pitch));
  add_field(record, "image_slice_pitch", plain_number(image.image_slice_pitch));
  add_field(record, "num_mip_levels", plain_number(image.num_mip_levels));
  add_field(record, "num_samples", plain_number(image.num_samples));
  add_field(record, "mem_object", scalar({Type::mem}, reinterpret_cast<api::Word>(image.buffer)));
  return record;
}

Value ValueDecoder::element(api::ValueType type, std::string_view bytes, const api::Function* maker) {
  Value record{.kind = Kind::record};
  if (type.type == Type::image_desc) return image_description(bytes);
  if (type.type == Type::image_format) {
    const auto format = load<cl_image_format>(bytes);
    add_field(record, "image_channel_order", enumeration("channel_order", format.image_channel_order));
    add_field(record, "image_channel_data_type", enumeration("channel_type", format.image_channel_data_type));
  } else if (type.type == Type::buffer_region) {
    add_field(record, "origin", plain_number(load<cl_buffer_region>(bytes).origin));
    add_field(record, "size", plain_number(load<cl_buffer_region>(bytes).size));
  } else if (type.group == "name_version") {
    const auto entry = load<cl_name_version>(bytes);
    add_field(record, "name", text_of({entry.name, std::ranges::find(entry.name, '\0')}));
    add_field(record, "version", version(entry.version));
  } else {
    return scalar(type, load<api::Word>(bytes), maker);
  }
  return record;
}

Value ValueDecoder::typed(api::ValueType type, std::string_view bytes, const api::Function* maker) {
  if (type.type == Type::string) return text_of(bytes.substr(0, bytes.find('\0')));
  if (type.type == Type::properties && !type.is_array) return properties(type.group, bytes);
  const size_t size = type.group == "name_version" ? sizeof(cl_name_version) : element_size(type.type);
  if (size == 1 || bytes.size() % size != 0 || (!type.is_array && bytes.size() != size))
    return bytes_value(bytes);
  if (!type.is_array) return element(type, bytes, maker);
  Value list{.kind = Kind::list};
  for (size_t at = 0; at < std::min(bytes.size(), max_elements * size); at += size) {
    list.items.push_back(element(type, bytes.substr(at, size), maker));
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

Value ValueDecoder::answer(const Call& call, std::string_view bytes, bool is_output) {
  const auto& parameters = call.function->parameters;
  const auto query = std::ranges::find(parameters, Type::enumeration, &api::Parameter::type);
  if (query != parameters.end() && !api::constants(query->group).empty()) {
    if (const auto type = api::value_type(static_cast<int64_t>(call.words[query - parameters.begin()])))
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

Value ValueDecoder::pointee(const Call& call, const api::Parameter& parameter, const Data& data,
                            uint64_t& room) {
  const bool is_opaque = parameter.type == Type::bytes || parameter.type == Type::kernel_argument ||
                         parameter.type == Type::host;
  std::string loaded;
  if (data.blob) {
    if (is_opaque || data.blob->size > room) return blob_value(*data.blob);
    room -= data.blob->size;
    try {
      file_.read(*data.blob, [&](std::string_view piece) { loaded += piece; });
    } catch (const Damage&) {  // The file has noted it.
      return blob_value(*data.blob);
    }
  }
  const std::string_view bytes = data.blob ? loaded : data.bytes;
  if (parameter.type == Type::kernel_argument) return kernel_argument(bytes);
  if (parameter.type == Type::info || parameter.name == "param_value")
    return answer(call, bytes, parameter.out);
  const std::string_view group =
      parameter.name.ends_with("timestamp") ? "time" : std::string_view(parameter.group);
  return typed({parameter.type, group, parameter.is_array()}, bytes,
               parameter.lifetime == api::Lifetime::created ? call.function : nullptr);
}

Value ValueDecoder::argument(const Call& call, size_t position) {
  const api::Parameter& parameter = call.function->parameters[position];
  const api::Word word = call.words[position];
  Value blocks{.kind = Kind::list};
  uint64_t room = max_argument_size;
  for (const Data& data : call.data) {
    if (data.position != position) continue;
    if (!is_array_of_blocks(parameter)) return pointee(call, parameter, data, room);
    blocks.items.push_back(pointee(call, parameter, data, room));
  }
  if (!blocks.items.empty()) return blocks;
  if (parameter.type == Type::host) return object_value(objects_.find(Type::svm, word), word);
  return parameter.is_indirect() ? address_value(word) : scalar({parameter.type, parameter.group}, word);
}

Value ValueDecoder::result(const Call& call, api::Word word) {
  const api::Parameter& result = call.function->result;
  return scalar({result.type, result.group}, word,
                result.lifetime == api::Lifetime::created ? call.function : nullptr);
}

}  // namespace ocltst::trace
