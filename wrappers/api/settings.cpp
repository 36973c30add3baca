#include "settings.hpp"

#include <stdexcept>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::api {
namespace {

template <typename Parse>
auto setting_as(Parse parse, const std::optional<std::string>& text, const std::string& key,
                const char* what) {
  const auto number = parse(text.value_or(""));
  if (text && !number)
    throw std::runtime_error("setting '" + key + "' must be " + what + ", not '" + *text + "'");
  return number;
}

}  // namespace

Settings::Settings(std::string_view typed) {
  for (const std::string_view item : base::pieces(typed, ",")) {
    const size_t equals = item.find('=');
    const std::string key(base::trimmed(item.substr(0, equals)));
    const std::string value(equals == std::string_view::npos ? "" : base::trimmed(item.substr(equals + 1)));
    if (!given_.emplace(base::upper_case(key), Entry{key, value}).second) {
      throw std::runtime_error("setting '" + key + "' is given twice");
    }
  }
}

std::optional<std::string> Settings::text(const std::string& key) {
  known_.push_back(key);
  const auto found = given_.find(base::upper_case(key));
  if (found == given_.end()) return std::nullopt;
  return found->second.value;
}

std::optional<uint64_t> Settings::count(const std::string& key) {
  return setting_as(base::number_in<uint64_t>, text(key), key, "a whole number");
}

std::optional<double> Settings::real(const std::string& key) {
  return setting_as(base::real_in, text(key), key, "a number");
}

std::optional<std::string> Settings::choice(const std::string& key, const std::vector<std::string>& choices) {
  const auto typed = text(key);
  if (!typed) return std::nullopt;
  for (const std::string& known : choices) {
    if (base::upper_case(known) == base::upper_case(*typed)) return known;
  }
  throw std::runtime_error("setting '" + key + "' cannot be '" + *typed + "'" +
                           base::did_you_mean(*typed, choices));
}

bool Settings::flag(const std::string& key) {
  const auto typed = text(key);
  if (!typed || typed->empty()) return typed.has_value();
  const auto word = choice(key, {"1", "true", "yes", "on", "0", "false", "no", "off"});
  return word == "1" || word == "true" || word == "yes" || word == "on";
}

void Settings::reject_unknown() const {
  for (const auto& [upper, entry] : given_) {
    if (std::ranges::count(known_, upper, base::upper_case) != 0) continue;
    throw std::runtime_error("unknown setting '" + entry.key + "'" +
                             (known_.empty() ? "; it takes none" : base::did_you_mean(entry.key, known_)));
  }
}

}  // namespace ocltst::api
