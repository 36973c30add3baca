#include "effects_text.hpp"

#include <CL/cl.h>

#include <stdexcept>

#include "row_words.hpp"

namespace ocltst::api {
namespace {

// In the order of Effect.
constexpr std::string_view effect_words =
    "enqueues records launches runs_recorded marker barrier needs_event maps unmaps acquires hands_back "
    "signals "
    "awaits runs_host_code waits finishes drains flushes makes_gate opens_gate builds configures finalizes "
    "updates sets_argument sets_kernel_info clones shares host_visible on_destruction queries varies "
    "discovers "
    "gives_address foreign infallible";
// In the order of Part.
constexpr std::string_view part_words =
    "queue kernel command_buffer blocking wait_list event sync_list sync_point command objects pointer host "
    "flags properties status callback user_data question answer format description region size width height "
    "depth row_pitch slice_pitch svm_type index value colour name source options global_offset global_size "
    "local_size";

bool is_one(const Parameter& parameter, Type type) {
  return parameter.type == type && !parameter.is_indirect();
}
bool is_list(const Parameter& parameter, Type type) {
  return parameter.type == type && !parameter.out && parameter.length;
}
bool receives_one(const Parameter& parameter, Type type) {
  return parameter.type == type && parameter.out && !parameter.is_array();
}
bool is_count(const Parameter& parameter) {
  return is_one(parameter, Type::size) || is_one(parameter, Type::uint32) || is_one(parameter, Type::uint64);
}

// Those who read a part rely on its type, and rows come from users and from files.
bool can_play(Part part, const Parameter& parameter) {
  const Type type = parameter.type;
  // clang-format off
  switch (part) {
    case Part::queue: return is_one(parameter, Type::queue) || is_list(parameter, Type::queue);
    case Part::kernel: return is_one(parameter, Type::kernel);
    case Part::command_buffer: return is_one(parameter, Type::handle) && parameter.group == "command_buffer";
    case Part::blocking: return is_one(parameter, Type::blocking);
    case Part::wait_list: return is_list(parameter, Type::event);
    case Part::event: return receives_one(parameter, Type::event) && parameter.lifetime == Lifetime::created;
    case Part::sync_list: return is_list(parameter, Type::sync_point);
    case Part::sync_point: return receives_one(parameter, Type::sync_point);
    case Part::command:
      return type == Type::handle && parameter.group == "mutable_command" && !parameter.is_array();
    case Part::objects: return is_list(parameter, Type::mem) || is_list(parameter, Type::handle);
    case Part::pointer: return is_one(parameter, Type::svm) || is_one(parameter, Type::mapped);
    case Part::host: case Part::colour: return type == Type::host;
    case Part::flags: return is_one(parameter, Type::flags);
    case Part::properties: return is_one(parameter, Type::properties);
    case Part::status: return is_one(parameter, Type::enumeration) && parameter.group == "execution_status";
    case Part::callback: return is_one(parameter, Type::callback);
    case Part::user_data: return is_one(parameter, Type::user_data);
    case Part::question: return is_one(parameter, Type::enumeration);
    case Part::answer: return type == Type::info && parameter.out && parameter.length;
    case Part::format: return is_one(parameter, Type::image_format);
    case Part::description: return is_one(parameter, Type::image_desc);
    case Part::region: return is_one(parameter, Type::buffer_region);
    case Part::value: return !parameter.out;
    case Part::name: case Part::options: return is_one(parameter, Type::string);
    case Part::source: return is_list(parameter, Type::string);
    case Part::global_offset: case Part::global_size: case Part::local_size:
      return type == Type::size && parameter.length;
    default: return is_count(parameter);
  }
  // clang-format on
}

std::vector<Part> parts_needed(Effect effect, const Function& function) {
  const bool is_struct = function.struct_size != 0;  // Its kernel is that of the command that it changes.
  // clang-format off
  switch (effect) {
    case Effect::enqueues: case Effect::finishes: case Effect::flushes: return {Part::queue};
    case Effect::records: case Effect::runs_recorded: case Effect::finalizes: return {Part::command_buffer};
    case Effect::updates: return {is_struct ? Part::command : Part::command_buffer};
    case Effect::launches: return {Part::kernel};
    case Effect::needs_event: return {Part::event};
    case Effect::maps: return function.result.type == Type::mapped ? std::vector<Part>() : std::vector{Part::pointer};
    case Effect::unmaps: case Effect::drains: return {Part::pointer};
    case Effect::acquires: case Effect::hands_back: case Effect::signals: case Effect::awaits:
      return {Part::objects};
    case Effect::waits: return {Part::wait_list};
    case Effect::opens_gate: return {Part::status};
    case Effect::sets_argument: return {Part::index, Part::value, is_struct ? Part::value : Part::kernel};
    case Effect::sets_kernel_info: return {Part::question, Part::value, is_struct ? Part::value : Part::kernel};
    case Effect::on_destruction: return {Part::callback};
    case Effect::gives_address: return {Part::name};
    default: return {};
  }
  // clang-format on
}

bool is_about_first_argument(Effect effect) {
  return effect == Effect::opens_gate || effect == Effect::builds || effect == Effect::configures ||
         effect == Effect::clones || effect == Effect::shares || effect == Effect::on_destruction ||
         effect == Effect::makes_gate;
}

class EffectsParser {
 public:
  explicit EffectsParser(Function& function) : function_(function), effects_(function.effects) {}

  void parse(std::string_view text) {
    while (!(text = base::trimmed(text)).empty()) {
      const size_t end = std::min(text.find_first_of(" \t,("), text.size());
      const std::string_view word = text.substr(0, end);
      text = base::trimmed(text.substr(end));
      if (text.starts_with('(')) {
        const size_t close = text.find(')');
        if (close == std::string_view::npos) fail("'" + std::string(word) + "(' has no ')'");
        add_access(word, base::pieces(text.substr(1, close - 1), " \t,"));
        text.remove_prefix(close + 1);
      } else if (word.empty()) {
        text.remove_prefix(1);
      } else {
        add_word(word);
      }
    }
    infer_parts();
    add_host_accesses();
    check_needs();
  }

 private:
  [[noreturn]] static void fail(const std::string& why) { throw std::runtime_error(why); }

  [[noreturn]] void fail_on_type(size_t position, std::string_view as) const {
    fail("'" + function_.parameters[position].name + "' has the wrong type for " + std::string(as));
  }

  size_t position_of(std::string_view name) const {
    if (const auto position = function_.position_of(name)) return *position;
    fail("'" + std::string(name) + "' is not a parameter");
  }

  void add_word(std::string_view word) {
    const size_t equals = word.find('=');
    if (equals == std::string_view::npos) {
      effects_.verbs.set(index_of_word(word, effect_words, "effect"));
      return;
    }
    const std::string_view key = word.substr(0, equals);
    if (key == "before") return add_version(word.substr(equals + 1));
    const size_t part = index_of_word(key, part_words, "part");
    const size_t position = position_of(word.substr(equals + 1));
    if (!can_play(static_cast<Part>(part), function_.parameters[position])) fail_on_type(position, key);
    effects_.parts[part] = position;
  }

  void add_version(std::string_view text) {
    const auto fields = base::pieces(text, ":.");
    std::vector<uint8_t> numbers;
    for (size_t i = 1; i < fields.size(); ++i) {
      if (const auto number = base::number_in<uint8_t>(fields[i])) numbers.push_back(*number);
    }
    if (fields.size() != 4 || numbers.size() != 3) fail("expected before=EXTENSION:MAJOR.MINOR.PATCH");
    effects_.extension = fields[0];
    effects_.before = CL_MAKE_VERSION(numbers[0], numbers[1], numbers[2]);
  }

  void add_access(std::string_view verb, const std::vector<std::string_view>& words) {
    const size_t way = index_of_word(verb, "reads writes uses maps", "access");
    if (words.empty()) fail("'" + std::string(verb) + "' needs a parameter");
    Access access{.position = position_of(words[0]), .reads = way != 1, .writes = way != 0};
    const Type type = function_.parameters[access.position].type;
    const bool is_memory = type == Type::mem || type == Type::svm || type == Type::device_address;
    if (type != Type::host && (!is_memory || function_.parameters[access.position].out))
      fail_on_type(access.position, verb);
    if (verb == "maps") effects_.verbs.set(static_cast<size_t>(Effect::maps));
    for (size_t i = 1; i < words.size(); ++i) add_bound(words[i], access, verb == "maps");
    effects_.accesses.push_back(access);
  }

  void add_bound(std::string_view word, Access& access, bool is_map) const {
    const auto sides = base::pieces(word, "=");
    if (sides.size() != 2) fail("expected KEY=PARAMETER in place of '" + std::string(word) + "'");
    const size_t key = index_of_word(sides[0], "at size row_pitch slice_pitch image", "key");
    const size_t position = position_of(sides[1]);
    const Parameter& given = function_.parameters[position];
    const bool is_extent =
        is_count(given) || (given.type == Type::size && given.fixed_length == 3 && !given.out);
    const bool is_pitch = is_map ? receives_one(given, Type::size) : is_count(given);
    const std::pair<std::optional<size_t>&, bool> bounds[] = {{access.at, is_extent},
                                                              {access.size, is_extent},
                                                              {access.row_pitch, is_pitch},
                                                              {access.slice_pitch, is_pitch},
                                                              {access.image, is_one(given, Type::mem)}};
    if (!bounds[key].second) fail_on_type(position, sides[0]);
    bounds[key].first = position;
  }

  void infer_parts() {
    const auto& parameters = function_.parameters;
    for (size_t part = 0; part <= static_cast<size_t>(Part::region); ++part) {
      const auto found = std::ranges::find_if(parameters, [&](const Parameter& parameter) {
        return can_play(static_cast<Part>(part), parameter);
      });
      if (!effects_.parts[part] && found != parameters.end())
        effects_.parts[part] = found - parameters.begin();
    }
    if (!function_.position_of(Part::answer) && !function_.does(Effect::sets_kernel_info))
      effects_.parts[static_cast<size_t>(Part::question)].reset();
  }

  void add_host_accesses() {
    for (size_t position = 0; position < function_.parameters.size(); ++position) {
      const Parameter& parameter = function_.parameters[position];
      if (parameter.type == Type::host && !function_.access_to(position))
        effects_.accesses.push_back({position, !parameter.out, parameter.out, {}, parameter.length});
    }
  }

  void check_needs() const {
    for (size_t index = 0; index < effect_count; ++index) {
      const auto effect = static_cast<Effect>(index);
      if (!function_.does(effect)) continue;
      const auto lacks = [&](std::string_view what) {
        fail("'" + std::string(base::pieces(effect_words, " ")[index]) + "' needs " + std::string(what));
      };
      for (const Part part : parts_needed(effect, function_)) {
        if (!function_.position_of(part))
          lacks("a parameter as its " +
                std::string(base::pieces(part_words, " ")[static_cast<size_t>(part)]));
      }
      const auto& parameters = function_.parameters;
      if (is_about_first_argument(effect) &&
          (parameters.empty() || !parameters[0].is_handle() || parameters[0].is_indirect()))
        lacks("a handle as its first parameter");
    }
  }

  Function& function_;
  Effects& effects_;
};

}  // namespace

void parse_effects(std::string_view text, Function& function) { EffectsParser(function).parse(text); }

}  // namespace ocltst::api
