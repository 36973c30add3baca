#include "param.hpp"

#include <strings.h>

#include <charconv>
#include <sstream>

#include "record.hpp"

namespace ocltst::detail {
namespace {

const char* param_text(Instance* test, const char* key) {
  Record& record = Record::of(test);
  if (record.listing) return (*record.params_seen)[key] = record.listing->param(record.listing, key);
  const auto found = record.params->find(key);
  return found == record.params->end() ? nullptr : found->second;
}

std::string without_spaces(std::string text) {
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

// Only a listing gets here, since a refused module runs nothing.
[[noreturn]] void refuse_param(Instance* test, const char* key, const char* text, std::string_view wanted) {
  Record& record = Record::of(test);
  record.failed = true;
  record.listing->refuse(record.listing,
                         fmt::format("--param {}={}: expected {}", key, text, wanted).c_str());
  throw Stop{};
}

template <class Number>
bool parse_number(const std::string& text, Number& value) {
  if constexpr (std::is_integral_v<Number>) {
    const bool hex = text.starts_with("0x") || text.starts_with("0X");
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + (hex ? 2 : 0), end, value, hex ? 16 : 10);
    return parsed.ec == std::errc{} && parsed.ptr == end;
  } else {
    std::istringstream stream(text);
    return stream >> value && stream.eof();
  }
}

}  // namespace

bool read_param(Instance* test, const char* key, std::string& value) {
  const char* text = param_text(test, key);
  if (text) value = text;
  return text != nullptr;
}

bool read_param(Instance* test, const char* key, bool& value) {
  const char* text = param_text(test, key);
  if (!text) return false;
  const std::string word = without_spaces(text);
  bool meaning = false;
  for (const char* known : {"false", "true", "no", "yes", "off", "on", "0", "1"}) {
    if (strcasecmp(word.c_str(), known) == 0) {
      value = meaning;
      return true;
    }
    meaning = !meaning;
  }
  refuse_param(test, key, text, "true or false");
}

template <class Number>
bool read_param(Instance* test, const char* key, Number& value, Number least, Number most) {
  const char* text = param_text(test, key);
  if (!text) return false;
  if (parse_number(without_spaces(text), value) && least <= value && value <= most) return true;
  refuse_param(
      test, key, text,
      fmt::format("a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "", least, most));
}

template bool read_param(Instance*, const char*, int64_t&, int64_t, int64_t);
template bool read_param(Instance*, const char*, uint64_t&, uint64_t, uint64_t);
template bool read_param(Instance*, const char*, double&, double, double);

}  // namespace ocltst::detail
