// Parses the language of the table's rows.
#include <stdexcept>

#include "effects_text.hpp"
#include "names.hpp"
#include "row_words.hpp"

namespace ocltst::api {
namespace {

// In the order of Type.
constexpr std::string_view type_words =
    "platform device context queue mem program kernel event sampler handle int uint ulong size bool blocking "
    "status enum flags properties string bytes kernel_argument info host mapped svm pointer image_format "
    "image_desc buffer_region callback user_data struct struct_pointer sync_point device_address void";
// In the order of Lifetime, with "out" in the place of unchanged.
constexpr std::string_view modifier_words = "out new retained released";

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
  for (const std::string_view item : base::pieces(list, ",")) {
    if (item == "errcode") {
      full += "out status errcode_ret";
    } else if (item == "EVENTS") {
      full += "uint num_events_in_wait_list, event event_wait_list[num_events_in_wait_list], new event event";
    } else if (item == "SYNC_POINTS") {
      full +=
          "uint num_sync_points_in_wait_list, sync_point sync_point_wait_list[num_sync_points_in_wait_list], "
          "out sync_point sync_point, out handle:mutable_command mutable_handle";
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
  const auto names = base::pieces(brackets, "[]/");
  if (names.empty() || names.size() > 2) throw std::runtime_error("bad length of '" + parameter.name + "'");
  parameter.fixed_length = base::number_in<size_t>(names[0]).value_or(0);
  if (parameter.fixed_length == 0) parameter.length = position(names[0]);
  if (names.size() == 1) return;
  const bool is_needed = brackets.find('/') != std::string_view::npos;
  (is_needed ? parameter.length_needed : parameter.element_sizes) = position(names[1]);
}

void parse_parameters(std::string_view list, Function& function) {
  const std::string full = without_shorthands(list);
  const auto items = base::pieces(full, ",");
  if (items.size() > max_parameters) {
    throw std::runtime_error("more than " + std::to_string(max_parameters) + " parameters");
  }
  for (const std::string_view item : items) {
    auto words = base::pieces(item.substr(0, item.find('[')), " \t");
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
  for (const std::string_view word : base::pieces(list, " \t,;")) {
    if (word == "OUT_OF_*") {
      parse_errors("OUT_OF_RESOURCES OUT_OF_HOST_MEMORY", errors);
    } else if (const auto number = base::number_in<int32_t>(word)) {
      errors.push_back(*number);
    } else if (const auto value = constant_value("error", word)) {
      errors.push_back(static_cast<int32_t>(*value));
    } else {
      throw std::runtime_error("unknown error '" + std::string(word) + "'" +
                               base::did_you_mean(word, constant_names("error")));
    }
  }
}

void parse_extension(std::string_view text, Effects& effects) {
  const auto words = base::pieces(text, " \t;");
  if (words.empty()) return;
  if (words.size() > 1 || !words[0].starts_with("cl_"))
    throw std::runtime_error("expected the name of one extension after the errors");
  effects.extension = words[0];
}

// As C does it.
void lay_out(Function& structure) {
  if (structure.parameters.empty()) throw std::runtime_error("a struct needs a member");
  const auto aligned = [](size_t offset, size_t width) { return (offset + width - 1) / width * width; };
  size_t widest = 0;
  for (Parameter& member : structure.parameters) {
    if (member.width() == 0 || member.out)
      throw std::runtime_error("'" + member.name + "' cannot be a member");
    member.offset = aligned(structure.struct_size, member.width());
    structure.struct_size = member.offset + member.width();
    widest = std::max(widest, member.width());
  }
  structure.struct_size = aligned(structure.struct_size, widest);
}

// Takes "{EFFECTS}" off the end.
std::optional<std::string_view> take_effects(std::string_view& head) {
  const size_t open = head.find('{');
  if (open == std::string_view::npos) return std::nullopt;
  if (!head.ends_with('}')) throw std::runtime_error("the effects must end with '}', before any errors");
  const std::string_view effects = head.substr(open + 1, head.size() - open - 2);
  head = base::trimmed(head.substr(0, open));
  return effects;
}

}  // namespace

Function parse_row(std::string_view row) {
  const size_t semicolon = row.find(';');
  std::string_view head = base::trimmed(row.substr(0, semicolon));
  Function function;
  function.signature = head;
  const auto effects = take_effects(head);
  const size_t open = head.find('(');
  const size_t close = head.find(')', open);
  const size_t arrow = head.find("->", close);
  const auto names = base::pieces(head.substr(0, open), " \t");
  const bool is_struct = names.size() == 2 && names[0] == "struct" && close == head.size() - 1;
  if (!is_struct && (arrow == std::string_view::npos || names.size() != 1))
    throw std::runtime_error("expected NAME(PARAMETERS) -> RESULT {EFFECTS}; ERRORS");
  function.name = names.back();
  parse_parameters(head.substr(open + 1, close - open - 1), function);
  if (is_struct) {
    lay_out(function);
  } else {
    function.result = parse_type(base::pieces(head.substr(arrow + 2), " \t"));
    function.result.out = false;
  }
  parse_effects(effects ? std::string(*effects) : implied_effects(function), function);
  if (semicolon == std::string_view::npos) return function;
  const size_t second = row.find(';', semicolon + 1);
  parse_errors(row.substr(0, second).substr(semicolon + 1), function.errors);
  if (second != std::string_view::npos) parse_extension(row.substr(second + 1), function.effects);
  return function;
}

}  // namespace ocltst::api
