#include "call_test.hpp"

#include <fmt/format.h>

#include <map>

#include <ocltst/clc/conversions.hpp>

#include "inputs.hpp"
#include "rules.hpp"

namespace {

constexpr cl_uint kNoCall = CL_UINT_MAX;

bool takes(const Function& function, clc::Type type) {
  if (function.takes == Function::kPredicate || function.takes == Function::kBits) return type == clc::kUint;
  if (function.takes == Function::kIntegerScalars && type.is_float()) return false;
  return type.lanes == 1 || function.takes == Function::kVectors;
}

std::string extension_for(const Function& function, clc::Type type) {
  const bool is_core = type.lanes == 1 && (type.is_float() || type.lane_size >= 4);
  return function.extension.empty() && !is_core ? "cl_khr_subgroup_extended_types" : function.extension;
}

bool has_clusters(const Call& call) { return call.function.arguments.ends_with("CLUSTER_SIZE"); }

size_t number_of(const Call& call, const Calls& neighbours) {
  return std::ranges::find(neighbours, call.label, &Call::label) - neighbours.begin();
}

std::string kernel_name(const Call& call) { return fmt::format("call_{}", call.type.lane().name()); }

std::string case_text(const Call& call, size_t number) {
  const Function& function = call.function;
  return fmt::format("  CALL({}, {}, {}, {}({}){})\n", number, call.type.name(),
                     function.result(call.type).name(), function.name, function.arguments,
                     function.gives == Function::kTruth ? " != 0" : "");
}

// The cases of each kernel, by its name.
using Kernels = std::map<std::string, std::string>;

ocltst::Source source_of(const Kernels& kernels, const std::string& options) {
  std::string text = ocltst::embedded_source("calls.cl");
  for (const auto& [name, cases] : kernels) text += fmt::format("BEGIN({})\n{}END\n", name, cases);
  return {text, options};
}

std::string value_text(const clc::Value& value) {
  std::vector<std::string> lanes(value.type.lanes);
  for (size_t i = 0; i < value.type.lanes; ++i) {
    lanes[i] = value.type == kBallot ? fmt::format("{:#x}", value.bits[i])
                                     : clc::number_text(value.type, value.lane(i));
  }
  return lanes.size() == 1 ? lanes[0] : fmt::format("({})", fmt::join(lanes, ", "));
}

// The inputs that bear on the result of member `id`.
std::string inputs_text(const Call& call, const Meeting& meeting, size_t id) {
  constexpr size_t kMostShown = 32;
  const Member& own = meeting.members[id];
  std::string text = call.function.index > Function::kOne ? fmt::format("n = {}, ", own.n) : "";
  if (has_clusters(call)) text += fmt::format("CLUSTER_SIZE = {}, ", meeting.cluster_size);
  text += "x = " + value_text(own.x);
  if (call.type.lanes > 1) return text;
  text += "; the x of all, with - for the inactive:";
  for (const Member& member : std::span(meeting.members).first(std::min(meeting.members.size(), kMostShown)))
    text += fmt::format(" {}", member.active ? value_text(member.x) : "-");
  return meeting.members.size() > kMostShown ? text + " ..." : text;
}

// No rule gives the sign of a sum of 0.
bool agrees(const clc::Value& actual, const clc::Value& expected) {
  const auto is_zero = [](const clc::Value& value) { return clc::value_of(value.type, value.lane(0)) == 0; };
  return actual == expected || (actual.type.lanes == 1 && is_zero(actual) && is_zero(expected));
}

}  // namespace

Calls calls_of(const Functions& functions, std::span<const clc::Type> types) {
  Calls calls;
  for (const clc::Type type : types) {
    for (const Function& function : functions) {
      if (!takes(function, type)) continue;
      const clc::Type own = function.takes == Function::kPredicate ? clc::kInt
                            : function.takes == Function::kBits    ? kBallot
                                                                   : type;
      std::string label = function.name;
      if (!function.variant.empty()) label += "-" + function.variant;
      if (own == type) label += fmt::format("-{}", type.name());
      calls.push_back({label, function, own, extension_for(function, own)});
    }
  }
  return calls;
}

cl::Kernel CallTest::kernel_for(const Call& call, const Calls& neighbours, const Circumstances& how) {
  const bool of_work_group = call.function.is_of_work_group();
  if (of_work_group) require_feature("__opencl_c_work_group_collective_functions");
  const std::string options =
      fmt::format("{} -D DIVERGES={:d} -D ONE_VALUE={:d} -D CLUSTER_SIZE={}",
                  of_work_group ? work_group_options() : sub_group_options(how.required_size), how.diverges,
                  how.one_value, how.cluster_size);
  if (!call.extension.empty()) require_extension(call.extension);
  require_type(call.type);

  std::map<std::pair<std::string, std::string>, bool> offered;
  Kernels cases, of_function;
  for (size_t i = 0; i < neighbours.size(); ++i) {
    const Call& other = neighbours[i];
    const auto [known, is_new] = offered.try_emplace({other.extension, kernel_name(other)});
    if (is_new)
      known->second = has_type(other.type) && (other.extension.empty() || has_extension(other.extension));
    if (!known->second) continue;
    cases[kernel_name(other)] += case_text(other, i);
    if (other.function.name == call.function.name) of_function[kernel_name(other)] += case_text(other, i);
  }
  // A driver may lack a function or a type.
  const std::string name = kernel_name(call);
  const Kernels of_type{{name, cases[name]}}, alone{{name, case_text(call, number_of(call, neighbours))}};
  return kernel_with_fallback(name, {source_of(cases, options), source_of(of_function, options),
                                     source_of(of_type, options), source_of(alone, options)});
}

std::vector<Meeting> CallTest::draw_meetings(const Call& call, const std::vector<Team>& teams,
                                             const Circumstances& how) {
  const Function& function = call.function;
  const size_t max_size = teams.front().max_size;
  require(!has_clusters(call) || how.cluster_size <= max_size, "the sub-groups are smaller than a cluster");
  require(max_size <= 128 || (function.takes != Function::kBits && function.gives != Function::kBallotBits),
          "the sub-groups are larger than a ballot");
  const int one_value = function.takes == Function::kPredicate ? 1 : call.type.is_float() ? -1 : 3;
  std::vector<Meeting> meetings;
  for (const Team& team : teams) {
    Meeting meeting{std::vector<Member>(team.items.size()), max_size, how.cluster_size};
    if (how.diverges) draw_activity(meeting, meetings.size(), function.extension.empty(), rng());
    draw_values(meeting, meetings.size(), function.values, call.type, rng());
    draw_indices(meeting, function.index, rng());
    for (Member& member : meeting.members) {
      if (how.one_value) member.x = clc::Value::filled(call.type, clc::rounded(call.type, one_value));
    }
    meetings.push_back(std::move(meeting));
  }
  return meetings;
}

size_t CallTest::compare(const Call& call, const Team& team, const Meeting& meeting,
                         const ocltst::Bytes& results, clc::Mismatches& mismatches) {
  const bool has_nan = std::ranges::any_of(meeting.members, [](const Member& member) {
    return member.active && clc::is_nan(member.x.type.lane(), member.x.lane(0));
  });
  const clc::Type type = call.function.result(call.type);
  const auto untouched = clc::Value::load(type, ocltst::poisoned(type.size()).data());
  const Results expected = call.function.reference(meeting);
  size_t defined = 0;
  for (size_t id = 0; id < team.items.size(); ++id) {
    const bool active = meeting.members[id].active;
    if (active && !expected[id]) continue;
    defined += active;
    const auto actual = clc::Value::load(type, &results[team.items[id] * type.size()]);
    const clc::Value& wanted = active ? *expected[id] : untouched;
    if (agrees(actual, wanted)) continue;
    const size_t lane = std::ranges::mismatch(actual.bits, wanted.bits).in1 - actual.bits.begin();
    mismatches.add(
        has_nan && active && actual != untouched,
        fmt::format("{}({}) gave {}, expected {}, in work-item {} of {} in {}work-group {}: {}",
                    call.function.name, call.function.arguments,
                    actual == untouched ? "nothing" : value_text(actual),
                    active ? value_text(*expected[id]) : "no call", id, team.items.size(),
                    call.function.is_of_work_group() ? "" : fmt::format("sub-group {} of ", team.id),
                    team.group, inputs_text(call, meeting, id)),
        {type.lane(), &results[team.items[id] * type.size() + lane * type.lane_size], wanted.bits[lane]});
  }
  return defined;
}

void CallTest::expect_right(const Call& call, const Calls& neighbours, Shape shape,
                            const Circumstances& how) {
  set_rule(rule_of(call.function));
  const cl::Kernel caller = kernel_for(call, neighbours, how);
  set_cause(call.function.name);
  if (shape.local.dimensions() == 0) shape = {"", 7 * largest_group(caller), largest_group(caller)};
  require_shape(caller, shape);
  const ocltst::Launch range{.global = shape.global, .local = shape.local};
  const size_t items = volume(shape.global);
  std::vector<cl_uint> actives(items), indices(items);
  ocltst::Bytes values(items * call.type.size());
  const auto places = poisoned_buffer<cl_uint4>(items);
  const auto results = poisoned_buffer(items * call.function.result(call.type).size());
  const auto run_call = [&](cl_uint number) {
    launch(caller, range, number, places, buffer_from(actives), buffer_from(values), buffer_from(indices),
           results);
    return read(places);
  };

  // Valid inputs depend on the teams, which the driver chooses, but the same in every launch.
  const auto first_places = run_call(kNoCall);
  const auto teams = teams_at(first_places);
  const auto meetings = draw_meetings(call, teams, how);
  for (size_t t = 0; t < teams.size(); ++t) {
    for (size_t id = 0; const size_t item : teams[t].items) {
      const Member& member = meetings[t].members[id++];
      actives[item] = member.active;
      indices[item] = member.n;
      member.x.store(&values[item * call.type.size()]);
    }
  }

  const auto second_places = run_call(number_of(call, neighbours));

  const auto bytes = read(results);
  size_t defined = 0;
  clc::Mismatches mismatches(*this);
  for (size_t t = 0; t < teams.size(); ++t)
    defined += compare(call, teams[t], meetings[t], bytes, mismatches);
  mismatches.report();
  require(defined > 0, "no result is defined in sub-groups of this size");
  expect_equal(second_places, first_places, "the places of the work-items in a second launch");
}
