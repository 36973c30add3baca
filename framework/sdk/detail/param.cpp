#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/sdk/param.hpp>
#include <ocltst/sdk/record.hpp>

std::string ocltst::read_text_file(const std::string& path) {
  constexpr size_t kLimitMib = 16;
  return base::read_typed_lines(path, kLimitMib);
}

namespace ocltst::detail {
namespace {

const char* param_text(Instance* test, const char* key) {
  Record& record = Record::of(test);
  if (record.listing) {
    record.listed_params.emplace_back(key);
    return (*record.params_seen)[key] = record.listing->param(record.listing, key);
  }
  const auto found = record.params->find(key);
  return found == record.params->end() ? nullptr : found->second;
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
std::optional<Number> parse_number(std::string_view text) {
  if constexpr (std::is_integral_v<Number>) {
    return base::integer_in<Number>(text);
  } else {
    return base::real_in(text);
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
  const std::string word = base::lower_case(base::trimmed(text));
  bool meaning = false;
  for (const char* known : {"false", "true", "no", "yes", "off", "on", "0", "1"}) {
    if (word == known) {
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
  if (const auto number = parse_number<Number>(base::trimmed(text));
      number && least <= *number && *number <= most) {
    value = *number;
    return true;
  }
  refuse_param(
      test, key, text,
      fmt::format("a {}number from {} to {}", std::is_integral_v<Number> ? "whole " : "", least, most));
}

template bool read_param(Instance*, const char*, int64_t&, int64_t, int64_t);
template bool read_param(Instance*, const char*, uint64_t&, uint64_t, uint64_t);
template bool read_param(Instance*, const char*, double&, double, double);

}  // namespace ocltst::detail
