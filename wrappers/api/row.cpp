// Parses the language of the table's rows.
#include <stdexcept>

#include "names.hpp"
#include "suggest.hpp"
#include "table.hpp"
#include "text.hpp"

namespace ocltst::api {
namespace {

// In the order of Type.
constexpr std::string_view type_words =
    "platform device context queue mem program kernel event sampler handle int uint ulong size bool blocking "
    "status enum flags properties string bytes kernel_argument info host mapped svm pointer image_format "
    "image_desc buffer_region callback user_data void";
// In the order of Lifetime, with "out" in the place of unchanged.
constexpr std::string_view modifier_words = "out new retained released";

size_t index_of_word(std::string_view word, std::string_view words, const std::string& what) {
  const auto known = pieces(words, " ");
  const auto found = std::ranges::find(known, word);
  if (found != known.end()) return found - known.begin();
  throw std::runtime_error("unknown " + what + " '" + std::string(word) + "'" +
                           did_you_mean(word, {known.begin(), known.end()}));
}

// `words` is [MODIFIER] TYPE[:GROUP].
Parameter parse_type(const std::vector<std::string_view>& words) {
  if (words.empty() || words.size() > 2) throw std::runtime_error("expected [MODIFIER] TYPE[:GROUP]");
  Parameter parameter;
  if (words.size() == 2) {
    parameter.lifetime = static_cast<Lifetime>(index_of_word(words[0], modifier_words, "modifier"));
    parameter.out = parameter.lifetime <= Lifetime::created;
  }
  const size_t colon = words.back().find(':');
  parameter.type = static_cast<Type>(index_of_word(words.back().substr(0, colon), type_words, "type"));
  if (colon != std::string_view::npos) parameter.group = words.back().substr(colon + 1);
  return parameter;
}

std::string without_shorthands(std::string_view list) {
  std::string full;
  for (const std::string_view item : pieces(list, ",")) {
    if (item == "errcode") {
      full += "out status errcode_ret";
    } else if (item == "EVENTS") {
      full += "uint num_events_in_wait_list, event event_wait_list[num_events_in_wait_list], new event event";
    } else if (item.starts_with("QUERY:")) {
      full.append("enum").append(item.substr(item.find(':')));
      full +=
          " param_name, size param_value_size, out info param_value[param_value_size/param_value_size_ret], "
          "out size param_value_size_ret";
    } else {
      full += item;
    }
    full += ',';
  }
  return full;
}

// `brackets` is [LENGTH], [LENGTH/NEEDED] or [LENGTH][SIZES].
void parse_lengths(std::string_view brackets, const Function& function, Parameter& parameter) {
  const auto position = [&](std::string_view name) {
    if (const auto found = function.position_of(name)) return *found;
    throw std::runtime_error("the length '" + std::string(name) + "' is not a parameter");
  };
  const auto names = pieces(brackets, "[]/");
  if (names.empty() || names.size() > 2) throw std::runtime_error("bad length of '" + parameter.name + "'");
  parameter.fixed_length = number_in<size_t>(names[0]).value_or(0);
  if (parameter.fixed_length == 0) parameter.length = position(names[0]);
  if (names.size() == 1) return;
  const bool is_needed = brackets.find('/') != std::string_view::npos;
  (is_needed ? parameter.length_needed : parameter.element_sizes) = position(names[1]);
}

void parse_parameters(std::string_view list, Function& function) {
  const std::string full = without_shorthands(list);
  const auto items = pieces(full, ",");
  if (items.size() > max_parameters) {
    throw std::runtime_error("more than " + std::to_string(max_parameters) + " parameters");
  }
  for (const std::string_view item : items) {
    auto words = pieces(item.substr(0, item.find('[')), " \t");
    if (words.size() < 2) throw std::runtime_error("'" + std::string(item) + "' needs a type and a name");
    const std::string_view name = words.back();
    words.pop_back();
    function.parameters.push_back(parse_type(words));
    function.parameters.back().name = name;
  }
  for (size_t i = 0; i < items.size(); ++i) {
    Parameter& parameter = function.parameters[i];
    if (const size_t bracket = items[i].find('['); bracket != std::string_view::npos) {
      parse_lengths(items[i].substr(bracket), function, parameter);
    }
    if (parameter.type == Type::status && parameter.out && !parameter.is_array()) function.errcode = i;
  }
}

void parse_errors(std::string_view list, std::vector<int32_t>& errors) {
  for (const std::string_view word : pieces(list, " \t,;")) {
    if (word == "OUT_OF_*") {
      parse_errors("OUT_OF_RESOURCES OUT_OF_HOST_MEMORY", errors);
    } else if (const auto number = number_in<int32_t>(word)) {
      errors.push_back(*number);
    } else if (const auto value = constant_value("error", word)) {
      errors.push_back(static_cast<int32_t>(*value));
    } else {
      throw std::runtime_error("unknown error '" + std::string(word) + "'" +
                               did_you_mean(word, constant_names("error")));
    }
  }
}

}  // namespace

Function parse_row(std::string_view row) {
  const size_t open = row.find('(');
  const size_t close = row.find(')', open);
  const size_t arrow = row.find("->", close);
  Function function;
  function.name = trimmed(row.substr(0, open));
  if (arrow == std::string_view::npos || pieces(function.name, " \t").size() != 1) {
    throw std::runtime_error("expected NAME(PARAMETERS) -> RESULT; ERRORS");
  }
  parse_parameters(row.substr(open + 1, close - open - 1), function);
  const std::string_view rest = row.substr(arrow + 2);
  const size_t semicolon = rest.find(';');
  function.result = parse_type(pieces(rest.substr(0, semicolon), " \t"));
  function.result.out = false;
  function.signature = trimmed(row.substr(0, row.find(';', arrow)));
  if (semicolon != std::string_view::npos) parse_errors(rest.substr(semicolon + 1), function.errors);
  return function;
}

}  // namespace ocltst::api
