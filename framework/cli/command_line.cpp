#include "command_line.hpp"

#include <fmt/format.h>
#include <fmt/ostream.h>

#include <cmath>
#include <stdexcept>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/protocol/listing.hpp>

namespace ocltst::cli {

po::typed_value<std::string>* one(const char* name) { return po::value<std::string>()->value_name(name); }

po::typed_value<std::vector<std::string>>* many(const char* name) {
  return po::value<std::vector<std::string>>()->value_name(name);
}

CommandLine::CommandLine(const std::vector<std::string>& arguments, po::options_description options)
    : options_(std::move(options)) {
  options_.add_options()("help,h", "print this help");
  // An abbreviation that works today would break when a later option shares it.
  const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  try {
    const auto parsed = po::command_line_parser(arguments).options(options_).style(style).run();
    typed_ = parsed.options;
    po::store(parsed, values_);
    operands_ = po::collect_unrecognized(parsed.options, po::include_positional);
  } catch (const po::unknown_option& error) {
    std::vector<std::string> known;
    for (const auto& option : options_.options()) known.push_back("--" + option->long_name());
    const std::string typed = error.get_option_name();
    throw std::runtime_error(
        fmt::format("unknown option {}{}", typed,
                    typed.starts_with("--") ? base::did_you_mean(typed, known) : "; see --help"));
  }
}

bool CommandLine::printed_help(std::string_view before, std::string_view after) const {
  if (has("help")) fmt::print("{}\n{}{}", before, fmt::streamed(options_), after);
  return has("help");
}

void CommandLine::refuse_operands() const {
  if (!operands_.empty())
    throw std::runtime_error(fmt::format("unexpected argument '{}'; see --help", operands_.front()));
}

std::vector<std::string> CommandLine::given() const {
  std::vector<std::string> names;
  for (const auto& [name, value] : values_) names.push_back(name);
  return names;
}

std::vector<std::string> CommandLine::words_without(const po::options_description& left_out) const {
  std::vector<std::string> words;
  for (const po::option& option : typed_) {
    if (left_out.find_nothrow(option.string_key, false) != nullptr) continue;
    const bool is_short = option.string_key.starts_with('-');
    words.push_back(is_short ? option.string_key : "--" + option.string_key);
    for (const std::string& value : option.value) {
      if (is_short || value.empty()) {
        words.push_back(value);
      } else {
        words.back() += "=" + value;
      }
    }
  }
  return words;
}

std::optional<std::string> CommandLine::text(const std::string& option) const {
  if (!has(option)) return std::nullopt;
  const auto& value = values_[option].as<std::string>();
  if (value.empty())
    throw std::runtime_error(fmt::format("--{} needs a value, and got an empty one", option));
  return value;
}

std::vector<std::string> CommandLine::texts(const std::string& option) const {
  return has(option) ? values_[option].as<std::vector<std::string>>() : std::vector<std::string>();
}

std::optional<uint64_t> CommandLine::number(const std::string& option, uint64_t least, uint64_t most) const {
  if (!has(option)) return std::nullopt;
  const auto value = base::number_in<uint64_t>(*text(option));
  if (!value || *value < least || *value > most)
    refuse(option, fmt::format("a whole number from {} to {}", least, most));
  return value;
}

std::optional<double> CommandLine::seconds(const std::string& option) const {
  if (!has(option)) return std::nullopt;
  const auto value = base::number_in<double>(*text(option));
  if (!value || !std::isfinite(*value) || *value <= 0) refuse(option, "a number of seconds above 0");
  return value;
}

std::string CommandLine::choice(const std::string& option, const std::vector<std::string>& choices) const {
  std::string value = base::lower_case(text(option).value_or(choices.front()));
  if (std::ranges::find(choices, value) == choices.end())
    refuse(option, fmt::format("one of {}", fmt::join(choices, ", ")));
  return value;
}

void CommandLine::refuse(const std::string& option, std::string_view wanted) const {
  const auto short_name =
      options_.find(option, false).canonical_display_name(po::command_line_style::allow_dash_for_short);
  const auto names =
      short_name.starts_with('-') ? fmt::format("{} (--{})", short_name, option) : "--" + option;
  throw std::runtime_error(fmt::format("{} takes {}, not '{}'", names, wanted, *text(option)));
}

}  // namespace ocltst::cli
