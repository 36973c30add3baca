#include "spelling.hpp"

#include <fmt/format.h>

#include <ocltst/api/names.hpp>

namespace ocltst::trace {
namespace {

constexpr size_t longest_text_in_line = 200;

void append_quoted(std::string& out, std::string_view text) {
  out += '"';
  for (size_t stop = 0; !text.empty(); text.remove_prefix(std::min(stop + 1, text.size()))) {
    stop = std::min(text.find_first_of("\"\\\n"), text.size());
    append_printable(out, text.substr(0, stop));
    if (stop < text.size()) out.append("\\") += text[stop] == '\n' ? 'n' : text[stop];
  }
  out += '"';
}

// A scalar kernel argument reads best as the number that it is in memory.
void append_bytes(std::string& out, std::string_view bytes) {
  constexpr size_t most_shown = 64;
  if (bytes.size() <= sizeof(uint64_t) && std::has_single_bit(bytes.size())) {
    out.append("0x").append(hex_digits(std::string(bytes.rbegin(), bytes.rend())));
  } else {
    out += fmt::format("<{} bytes{}{}{}>", bytes.size(), bytes.empty() ? "" : ": ",
                       hex_digits(bytes.substr(0, most_shown)), bytes.size() > most_shown ? "..." : "");
  }
}

}  // namespace

size_t printable_character_size(std::string_view text) {
  const auto byte = [&](size_t at) { return at < text.size() ? static_cast<uint8_t>(text[at]) : uint8_t{0}; };
  const uint8_t first = byte(0);
  if (first < 0x80) return first >= ' ' && first != 0x7f ? 1 : 0;
  const auto size = static_cast<size_t>(std::countl_one(first));
  if (size < 2 || size > 4) return 0;
  uint32_t code = first & (0x7fU >> size);
  for (size_t at = 1; at < size; ++at) {
    if ((byte(at) & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte(at) & 0x3fU);
  }
  constexpr uint32_t least[] = {0, 0, 0xa0, 0x800, 0x10000};  // Below 0xa0 are control characters.
  return code >= least[size] && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff) ? size : 0;
}

void append_printable(std::string& out, std::string_view text) {
  while (!text.empty()) {
    const size_t size = text[0] == '\t' ? 1 : printable_character_size(text);
    if (size == 0) out.append("\\x").append(hex_digits(text.substr(0, 1)));
    out.append(text.substr(0, size));
    text.remove_prefix(std::max<size_t>(size, 1));
  }
}

void append_name(std::string& out, const Object& object) {
  append_printable(out, object.kind);
  out.append("#").append(fmt::format_int(object.number).c_str());
}

std::string name_of(const Object& object) {
  std::string name;
  append_name(name, object);
  return name;
}

std::string duration_text(uint64_t nanoseconds) {
  if (nanoseconds < 1000) return fmt::format_int(nanoseconds).str() + " ns";
  uint64_t hundredths = nanoseconds / 10;
  for (const char* unit : {"us", "ms"}) {
    if (hundredths < 100'000) return fmt::format("{}.{:02} {}", hundredths / 100, hundredths % 100, unit);
    hundredths /= 1000;
  }
  return fmt::format("{}.{:02} s", hundredths / 100, hundredths % 100);
}

std::string hex_digits(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const unsigned char byte : bytes) text.append({digits[byte >> 4], digits[byte & 15]});
  return text;
}

std::string result_name(const Call& call) {
  if (!call.left) return "?";
  return call.status ? api::error_name(*call.status) : "NULL";
}

std::string execution_status_name(int32_t status) {
  return status < 0 ? api::error_name(status) : api::enum_name("execution_status", status);
}

bool is_shown_as_output(const Call& call, size_t position) {
  const api::Parameter& parameter = call.function->parameters[position];
  return parameter.out && parameter.type != api::Type::host && call.words[position] != 0;
}

void Spelling::text(std::string& out, const std::string& text) const {
  const bool is_long = text.size() > longest_text_in_line;
  if (name_long_text && (is_long || text.find('\n') < text.size() - 1)) {
    out += name_long_text(text);
    return;
  }
  append_quoted(out, std::string_view(text).substr(0, longest_text_in_line));
  if (is_long) out += "...";
}

void Spelling::value(std::string& out, const Value& value) const {
  switch (value.kind) {
    case Value::Kind::null:
      out += "NULL";
      break;
    case Value::Kind::number:
    case Value::Kind::time:
      out += fmt::format_int(value.number).c_str();
      break;
    case Value::Kind::signed_number:
      out += fmt::format_int(static_cast<int64_t>(value.number)).c_str();
      break;
    case Value::Kind::constant:
      out += value.text;
      break;
    case Value::Kind::address:
      out += fmt::format("{:#x}", value.number);
      break;
    case Value::Kind::object:
      append_name(out, value.object);
      if (!value.object.label.empty()) append_quoted(out += ' ', value.object.label);
      break;
    case Value::Kind::text:
      text(out, value.text);
      break;
    case Value::Kind::bytes:
      append_bytes(out, value.text);
      break;
    case Value::Kind::blob:
      out += fmt::format("<{} bytes, hash {}>", value.number, value.text);
      break;
    case Value::Kind::list:
    case Value::Kind::record:
      out += value.kind == Value::Kind::list ? '[' : '{';
      for (const Value& item : value.items) {
        if (&item != value.items.data()) out += ", ";
        if (!item.name.empty()) out.append(item.name) += '=';
        this->value(out, item);
      }
      out += value.kind == Value::Kind::list ? ']' : '}';
  }
}

void Spelling::inputs(std::string& out, const Call& call) const {
  append_printable(out, call.function->name);
  out += '(';
  for (size_t position = 0; position < call.arguments.size(); ++position) {
    if (position == call.function->errcode || is_shown_as_output(call, position)) continue;
    if (out.back() != '(') out += ", ";
    append_printable(out, call.function->parameters[position].name);
    value(out += '=', call.arguments[position]);
  }
  out += ')';
  if (call.registered_by != 0) out += fmt::format(" from call {}", call.registered_by);
}

void Spelling::outcome(std::string& out, const Call& call) const {
  const api::Type type = call.function->result.type;
  if (!call.left) {
    out += " = ?  (had not returned where the trace ends)";
  } else if (type == api::Type::status) {
    out.append(" = ").append(result_name(call));
  } else if (type != api::Type::none) {
    value(out += " = ", call.returned);
    if (call.status.value_or(0) != 0) out.append(", ").append(result_name(call));
  }
  for (size_t position = 0; position < call.arguments.size(); ++position) {
    const auto is_stored = [&](const Data& data) { return data.position == position; };
    if (!is_shown_as_output(call, position) || std::ranges::none_of(call.data, is_stored)) continue;
    append_printable(out += ", ", call.function->parameters[position].name);
    value(out += '=', call.arguments[position]);
  }
}

}  // namespace ocltst::trace
