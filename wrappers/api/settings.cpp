#include "settings.hpp"

#include <locale>
#include <sstream>
#include <stdexcept>

#include "suggest.hpp"
#include "text.hpp"

namespace ocltst::api {
namespace {

bool read_whole(const std::string& text, uint64_t& number) {
  const auto read = number_in<uint64_t>(text);
  number = read.value_or(0);
  return read.has_value();
}

// Before release 20, libc++ has no from_chars for it.
bool read_whole(const std::string& text, double& number) {
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  return stream >> number && stream.eof();
}

template <typename Number>
std::optional<Number> setting_as(const std::optional<std::string>& text, const std::string& key,
                                 const char* what) {
  if (!text) return std::nullopt;
  Number number{};
  if (!read_whole(*text, number)) {
    throw std::runtime_error("setting '" + key + "' must be " + what + ", not '" + *text + "'");
  }
  return number;
}

}  // namespace

Settings::Settings(std::string_view typed) {
  for (const std::string_view item : pieces(typed, ",")) {
    const size_t equals = item.find('=');
    const std::string key(trimmed(item.substr(0, equals)));
    const std::string value(equals == std::string_view::npos ? "" : trimmed(item.substr(equals + 1)));
    if (!given_.emplace(upper_case(key), Entry{key, value}).second) {
      throw std::runtime_error("setting '" + key + "' is given twice");
    }
  }
}

std::optional<std::string> Settings::text(const std::string& key) {
  known_.push_back(key);
  const auto found = given_.find(upper_case(key));
  if (found == given_.end()) return std::nullopt;
  return found->second.value;
}

std::optional<uint64_t> Settings::count(const std::string& key) {
  return setting_as<uint64_t>(text(key), key, "a whole number");
}

std::optional<double> Settings::real(const std::string& key) {
  return setting_as<double>(text(key), key, "a number");
}

std::optional<std::string> Settings::choice(const std::string& key, const std::vector<std::string>& choices) {
  const auto typed = text(key);
  if (!typed) return std::nullopt;
  for (const std::string& known : choices) {
    if (upper_case(known) == upper_case(*typed)) return known;
  }
  throw std::runtime_error("setting '" + key + "' cannot be '" + *typed + "'" +
                           did_you_mean(*typed, choices));
}

bool Settings::flag(const std::string& key) {
  const auto typed = text(key);
  if (!typed || typed->empty()) return typed.has_value();
  const auto word = choice(key, {"1", "true", "yes", "on", "0", "false", "no", "off"});
  return word == "1" || word == "true" || word == "yes" || word == "on";
}

void Settings::reject_unknown() const {
  for (const auto& [upper, entry] : given_) {
    if (std::ranges::count(known_, upper, upper_case) != 0) continue;
    throw std::runtime_error("unknown setting '" + entry.key + "'" +
                             (known_.empty() ? "; it takes none" : did_you_mean(entry.key, known_)));
  }
}

}  // namespace ocltst::api
