#include "json.hpp"

#include <fmt/format.h>

#include <ocltst/trace/reader/spelling.hpp>

namespace ocltst::trace {
namespace {

void append_json_value(std::string& out, const Value& value, size_t longest_text) {
  const bool is_record = value.kind == Value::Kind::record;
  switch (value.kind) {
    case Value::Kind::null:
      out += "null";
      break;
    case Value::Kind::number:
    case Value::Kind::signed_number:
    case Value::Kind::time:
      Spelling().value(out, value);
      break;
    case Value::Kind::constant:
    case Value::Kind::text:
      append_json(out,
                  value.text.size() > longest_text ? value.text.substr(0, longest_text) + "..." : value.text);
      break;
    case Value::Kind::address:
      out += fmt::format(R"("{:#x}")", value.number);
      break;
    case Value::Kind::object:
      append_json(out, name_of(value.object));
      break;
    case Value::Kind::bytes:
      out.append(R"({"bytes":")").append(hex_digits(value.text)).append(R"("})");
      break;
    case Value::Kind::blob:
      out += fmt::format(R"({{"size":{},"hash":"{}"}})", value.number, value.text);
      break;
    case Value::Kind::list:
    case Value::Kind::record:
      out += is_record ? '{' : '[';
      for (const Value& item : value.items) {
        if (&item != value.items.data()) out += ',';
        if (is_record) out.append(json_string(item.name)) += ':';
        append_json_value(out, item, longest_text);
      }
      out += is_record ? '}' : ']';
  }
}

}  // namespace

void append_json(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    const size_t size = printable_character_size(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte == '"' || byte == '\\') out += '\\';
    if (size == 1) {
      out += text[0];
    } else if (size != 0) {
      out.append(text.substr(0, size));
    } else {
      out += byte == '\n' ? "\\n" : fmt::format("\\u{:04x}", byte < 0x80 ? byte : 0xfffd);
    }
    text.remove_prefix(std::max<size_t>(size, 1));
  }
  out += '"';
}

std::string json_string(std::string_view text) {
  std::string quoted;
  append_json(quoted, text);
  return quoted;
}

void append_call_members(std::string& out, const Call& call, size_t longest_text) {
  const api::Function& function = *call.function;
  out.append(R"("result":)").append(call.left ? json_string(result_name(call)) : "null");
  if (call.left && function.result.type != api::Type::status && function.result.type != api::Type::none)
    append_json_value(out += R"(,"returned":)", call.returned, longest_text);
  if (const auto name = call.object(api::Type::kernel).label; !name.empty())
    append_json(out += R"(,"kernel":)", name);
  out += R"(,"arguments":{)";
  for (size_t position = 0; position < call.arguments.size(); ++position) {
    if (position == function.errcode) continue;
    if (out.back() != '{') out += ',';
    append_json(out, function.parameters[position].name);
    append_json_value(out += ':', call.arguments[position], longest_text);
  }
  out += '}';
}

}  // namespace ocltst::trace
