#include "c_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include <ocltst/base/text.hpp>
#include <ocltst/trace/format/trace_format.hpp>
#include <ocltst/trace/reader/spelling.hpp>

namespace ocltst::replay {

std::string c_string(std::string_view bytes, std::string_view separator) {
  std::string out = "\"";
  for (size_t at = 0; at < bytes.size(); ++at) {
    const auto byte = static_cast<unsigned char>(bytes[at]);
    const bool could_start_trigraph = byte == '?' && at > 0 && bytes[at - 1] == '?';
    if (byte == '\n') {
      out += at + 1 == bytes.size() ? "\\n" : fmt::format("\\n\"{}\"", separator);
    } else if (byte == '\t' || byte == '\r') {
      out += byte == '\t' ? "\\t" : "\\r";
    } else if (byte == '"' || byte == '\\' || could_start_trigraph) {
      out.append({'\\', static_cast<char>(byte)});
    } else {
      out += byte >= ' ' && byte <= '~' ? std::string(1, static_cast<char>(byte))
                                        : fmt::format("\\{:03o}", byte);
    }
  }
  return out + '"';
}

std::string c_comment(std::string_view text) {
  constexpr size_t columns = 110;
  std::string out;
  for (const std::string_view paragraph : base::pieces(text, "\n")) {
    std::string line = "//";
    const auto end_line = [&] {
      // Either would join the next line to the comment.
      if (line.ends_with('\\') || line.ends_with("?\?/")) line += " .";
      out += std::exchange(line, "//  ") + '\n';
    };
    for (const std::string_view word : base::pieces(paragraph, " ")) {
      if (line.size() > 4 && line.size() + 1 + word.size() > columns) end_line();
      trace::append_printable(line += ' ', word);
    }
    end_line();
  }
  return out;
}

std::string c_bytes(std::string_view bytes) {
  constexpr size_t in_a_line = 20;
  std::string out;
  for (size_t at = 0; at < bytes.size(); ++at) {
    if (at > 0) out += ',';
    if (at % in_a_line == 0 && bytes.size() > in_a_line / 2) out += "\n    ";
    out.append("0x").append(trace::hex_digits(bytes.substr(at, 1)));
  }
  return bytes.empty() ? "0" : out;
}

std::string c_value(std::string_view bytes) {
  if (bytes.size() > sizeof(uint64_t) || !std::has_single_bit(bytes.size()))
    return fmt::format("(const unsigned char[]){{{}}}", c_bytes(bytes));
  constexpr const char* types[] = {"cl_uchar", "cl_ushort", "cl_uint", "cl_ulong"};
  const auto number = trace::load<uint64_t>(bytes);
  return fmt::format("&({}){{{}}}", types[std::countr_zero(bytes.size())],
                     number < 65536 ? std::to_string(number) : fmt::format("{:#x}", number));
}

std::string_view repeated_part(std::string_view bytes) {
  constexpr size_t longest = 256;
  for (size_t period = 1; period <= std::min(longest, bytes.size() / 2); ++period) {
    if (bytes.substr(period) == bytes.substr(0, bytes.size() - period)) return bytes.substr(0, period);
  }
  return bytes;
}

}  // namespace ocltst::replay
