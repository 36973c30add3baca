#include "plan.hpp"

#include <fnmatch.h>

#include <cmath>
#include <set>
#include <stdexcept>

#include <ocltst/api/names.hpp>
#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

#include "callbacks.hpp"
#include "returned_data.hpp"
#include "rows.hpp"

namespace ocltst::fault {
namespace {

using Functions = std::vector<const api::Function*>;

// `typed` is globs joined by '+' or '|'. One that starts with '-' leaves functions out.
Functions functions_named(const std::string& typed) {
  const auto globs = base::pieces(typed, "+|");
  if (globs.empty()) throw std::runtime_error("setting 'call' needs a function's name or a glob");
  std::vector<std::string> names;
  std::set<std::string_view> known;
  Functions rows;  // Less a vendor's that another of its name shadows.
  for (const api::Function& function : api::functions()) {
    const bool is_first = known.insert(function.name).second;
    if (is_first) names.push_back(function.name);
    if (is_first || function.effects.before != 0) rows.push_back(&function);
  }
  std::vector<bool> chosen(api::functions().size(), globs.front().starts_with('-'));
  for (const std::string_view item : globs) {
    const std::string glob(item.substr(item.starts_with('-') ? 1 : 0));
    bool is_known = false;
    for (const api::Function* row : rows) {
      if (fnmatch(glob.c_str(), row->name.c_str(), FNM_CASEFOLD) != 0) continue;
      chosen[row->id] = !item.starts_with('-');
      is_known = true;
    }
    if (is_known) continue;
    throw std::runtime_error("unknown function '" + glob + "'" + base::did_you_mean(glob, names) +
                             ". A vendor's function needs a row in " + api::vendor_rows_variable);
  }
  std::erase_if(rows, [&](const api::Function* row) { return !chosen[row->id]; });
  return rows;
}

// SplitMix64's output function.
uint64_t mixed(uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace

bool applies_to(Action action, const api::Function& function) {
  const api::Type result = function.result.type;
  switch (action) {
    case Action::error:
      if (function.does(Effect::infallible)) return false;
      return reports_status(function) || function.result.width() == sizeof(void*);
    case Action::succeed:
      return reports_status(function) || allocates_by_size(function) || function.does(Effect::gives_address);
    case Action::drop:
      return result == api::Type::status || result == api::Type::none;
    case Action::corrupt:
      return returns_data(function) || calls_back_with_status(function) || allocates_by_size(function);
    case Action::mute:
      return function.position_of(Part::callback).has_value();
    case Action::early:
      return can_call_back_early(function);
    default:
      return true;
  }
}

Plan::Plan(api::Settings& settings)
    : calls(settings.text("call").value_or("*")),
      takes_census(settings.flag("census")),
      matching_(api::functions().size()) {
  read_action(settings);
  read_numbers(settings);
  Functions named = functions_named(calls);
  if (const auto query = settings.text("query")) read_query(*query, named);
  if (const auto typed = settings.text("arg")) read_argument(*typed, named);
  for (const api::Function* function : named) matching_[function->id] = fits(*function);
  if (std::ranges::count(matching_, true) == 0) throw std::runtime_error(why_none_fits(named));
}

void Plan::read_action(api::Settings& settings) {
  const std::vector<std::string> actions(action_names.begin(), action_names.end());
  // In the order of Damage.
  const std::vector<std::string> damages = {"bit", "invert", "zero", "size"};
  action_name_ = settings.choice("action", actions).value_or("error");
  action = static_cast<Action>(std::ranges::find(actions, action_name_) - actions.begin());

  const auto require_action = [&](const std::string& key, const std::string& needed) {
    if (action_name_ != needed) throw std::runtime_error("setting '" + key + "' needs action=" + needed);
  };
  if (const auto error = settings.text("error")) {
    require_action("error", "error");
    read_error(*error);
  }
  if (const auto how = settings.choice("how", damages)) {
    require_action("how", "corrupt");
    damage = static_cast<Damage>(std::ranges::find(damages, *how) - damages.begin());
  }
  if (const auto milliseconds = settings.count("ms")) {
    require_action("ms", "delay");
    constexpr uint64_t one_day = 86'400'000;
    if (*milliseconds > one_day) throw std::runtime_error("setting 'ms' must be at most 86400000, a day");
    delay = std::chrono::milliseconds(*milliseconds);
  }
}

void Plan::read_numbers(api::Settings& settings) {
  if (const auto nth = settings.text("nth")) {
    const size_t dash = nth->find('-');
    first_ = base::integer_in<uint64_t>(nth->substr(0, dash)).value_or(0);
    if (!nth->ends_with('-')) last_ = base::integer_in<uint64_t>(nth->substr(dash + 1)).value_or(0);
    if (first_ == 0 || last_ < first_) {
      throw std::runtime_error("setting 'nth' must be N, N-M or N-, counted from 1, not '" + *nth + "'");
    }
  }
  rate_ = settings.real("rate").value_or(1);
  if (std::isnan(rate_) || rate_ < 0 || rate_ > 1) {
    throw std::runtime_error("setting 'rate' must be from 0 to 1, not '" + *settings.text("rate") + "'");
  }
  must_fire = action != Action::none && rate_ == 1;
  seed_ = settings.count("seed").value_or(1);
}

void Plan::read_error(const std::string& typed) {
  error_ = base::integer_in<int32_t>(typed);
  error_is_forced_ = error_.has_value();
  if (!error_ && base::pieces(typed, "|").size() == 1) error_ = api::constant_value("error", typed);
  if (!error_) {
    throw std::runtime_error("unknown error '" + typed + "'" +
                             base::did_you_mean(typed, api::constant_names("error")));
  }
  if (*error_ == CL_SUCCESS)
    throw std::runtime_error("'" + typed + "' is no error; action=drop reports success");
}

void Plan::read_query(const std::string& typed, Functions& named) {
  std::erase_if(named, [](const api::Function* function) { return !query_position(*function); });
  if (named.empty()) throw std::runtime_error("setting 'query' needs an info query, not '" + calls + "'");
  query_ = base::integer_in<uint32_t>(typed);
  if (query_) return;
  std::set<std::string> known;
  std::erase_if(named, [&](const api::Function* function) {
    const std::string& group = function->parameters[*query_position(*function)].group;
    for (const api::Constant& constant : api::constants(group)) known.emplace(constant.name);
    const auto value = api::constant_value(group, typed);
    if (value) query_ = *value;
    return !value;
  });
  if (!query_) {
    throw std::runtime_error("unknown query '" + typed + "'" +
                             base::did_you_mean(typed, {known.begin(), known.end()}));
  }
}

void Plan::read_argument(const std::string& typed, Functions& named) {
  const auto parts = base::pieces(typed, ":");
  const auto value = parts.size() == 2 ? base::integer_in<api::Word>(parts[1]) : std::nullopt;
  if (!value) throw std::runtime_error("setting 'arg' must be PARAMETER:NUMBER, not '" + typed + "'");
  parameter_ = parts[0];
  argument_ = *value;
  std::erase_if(named, [&](const api::Function* function) { return !function->position_of(parameter_); });
  if (named.empty()) throw std::runtime_error("'" + calls + "' has no parameter '" + parameter_ + "'");
}

bool Plan::fits(const api::Function& function) const {
  return applies_to(action, function) && (!error_ || error_is_forced_ || function.errors.empty() ||
                                          std::ranges::count(function.errors, *error_) != 0);
}

std::string Plan::why_none_fits(const Functions& named) const {
  if (named.empty()) return "'" + calls + "' leaves no function";
  std::set<int32_t> errors;
  for (const api::Function* function : named) errors.insert(function->errors.begin(), function->errors.end());
  if (!error_ || errors.empty()) return "action=" + action_name_ + " does not apply to " + calls;
  std::string text = calls + " may not return " + api::error_name(*error_) + ", only";
  for (const int32_t error : errors) text.append(" ").append(api::error_name(error));
  return text + "; error=" + std::to_string(*error_) + " forces it";
}

bool Plan::matches(const api::Call& call) const {
  return matching_[call.function.id] &&
         (!query_ || call.arguments[*query_position(call.function)] == *query_) &&
         (parameter_.empty() || call.arguments[*call.function.position_of(parameter_)] == argument_);
}

bool Plan::picks(uint64_t number, uint64_t stream) const {
  const double draw = std::ldexp(static_cast<double>(random(number, stream) >> 11), -53);
  return action != Action::none && number >= first_ && number <= last_ && draw < rate_;
}

uint64_t Plan::random(uint64_t number, uint64_t stream) const {
  return mixed(mixed(mixed(seed_) ^ stream) ^ number);
}

int32_t Plan::error_for(const api::Function& function) const {
  if (error_) return *error_;
  for (const int32_t likely : {CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY}) {
    if (function.errors.empty() || std::ranges::count(function.errors, likely) != 0) return likely;
  }
  return function.errors.back();
}

}  // namespace ocltst::fault
