#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include <ocltst/results/diagnosis.hpp>
#include <ocltst/results/record_json.hpp>

namespace ocltst::results {
namespace {

using Json = nlohmann::ordered_json;
// An ordered object searches all its keys for each new one, and copies its members recursively as it grows.
using ParsedJson = nlohmann::json;

// `needed` fields are always written, and a record without one is damaged. `usual` ones are always written
// too. The rest are written only when they are set.
enum class Presence { needed, usual, if_set };
using enum Presence;

// Each record's fields are named once, here, for writing and for reading.

void describe(RunOptions& options, auto field) {
  field("modules", options.modules, usual);
  field("select", options.select, usual);
  field("avoid", options.avoid, usual);
  field("tags", options.tags, usual);
  field("wrappers", options.wrappers, usual);
  field("params", options.params, usual);
  field("seed", options.seed, usual);
  field("workers", options.workers, usual);
  field("timeout_seconds", options.timeout_seconds, if_set);
  field("isolate", options.isolate, usual);
  field("gl", options.gl, usual);
  field("gl_sharing", options.gl_sharing, usual);
  field("driver", options.driver, if_set);
  field("build_options", options.build_options, if_set);
  field("cold", options.cold, usual);
  field("under", options.under, if_set);
  field("fail_fast", options.fail_fast, usual);
  field("bisect", options.bisect, usual);
  field("baseline", options.baseline, if_set);
  field("flakes", options.flakes, if_set);
  field("skips", options.skips, if_set);
  field("retries", options.retries, if_set);
  field("fail_on_skip", options.fail_on_skip, if_set);
  field("fail_on", options.fail_on, if_set);
  field("recover", options.recover, if_set);
  field("shard_times", options.shard_times, if_set);
  field("rounds", options.rounds, usual);
  field("threads", options.threads, usual);
  field("order_seed", options.order_seed, if_set);
  field("log", options.log, if_set);
  field("verbosity", options.verbosity, if_set);
  field("no_system_info", options.no_system_info, if_set);
  field("figures_only", options.figures_only, if_set);
  field("service_messages", options.service_messages, if_set);
}

void describe(Device& device, auto field) {
  field("name", device.name, needed);
  field("type", device.type, usual);
  field("version", device.version, usual);
  field("platform", device.platform, usual);
  field("platform_version", device.platform_version, usual);
  field("platform_number", device.platform_number, usual);
  field("device_number", device.device_number, usual);
  field("driver_version", device.driver_version, usual);
  field("driver_path", device.driver_path, usual);
  field("driver_build_id", device.driver_build_id, usual);
  field("gl_sharing", device.gl_sharing, if_set);
  field("driver_parts", device.driver_parts, if_set);
}

void describe(Digest& digest, auto field) {
  field("count", digest.count, needed);
  field("hash", digest.hash, needed);
}

void describe(Shard& shard, auto field) {
  field("number", shard.number, needed);
  field("of", shard.of, needed);
  field("count", shard.count, needed);
  field("split", shard.split, needed);
}

void describe(Merger& merger, auto field) {
  field("shards", merger.shards, needed);
  field("results_due", merger.results_due, needed);
}

void describe(RunHeader& header, auto field) {
  field("ocltst", header.ocltst_version, usual);
  field("started", header.started, usual);
  field("host", header.host, usual);
  field("directory", header.directory, usual);
  field("command", header.command, usual);
  field("options", header.options, usual);
  field("selection", header.selection, usual);
  field("shard", header.shard, if_set);
  field("loader", header.loader, usual);
  field("devices", header.devices, usual);
  field("merged", header.merged, if_set);
  field("module_builds", header.module_builds, if_set);
}

void describe(ThreadCalls& calls, auto field) {
  field("thread", calls.thread, usual);
  field("in_flight", calls.in_flight, usual);
  field("finished", calls.finished, usual);
}

void describe(Death& death, auto field) {
  field("signal", death.signal, if_set);
  field("exit_code", death.exit_code, if_set);
  field("phase", death.phase, usual);
  field("step", death.step, if_set);
  field("threads", death.threads, usual);
  field("stacks", death.stacks, if_set);
}

void describe(Measurement& measurement, auto field) {
  field("name", measurement.name, needed);
  field("unit", measurement.unit, usual);
  field("value", measurement.value, usual);
  field("spread", measurement.spread, usual);
  field("better", measurement.better, if_set);
}

void describe(Code& code, auto field) {
  field("code", code.code, needed);
  field("source", code.source, if_set);
}

void describe(Result& result, auto field) {
  field("id", result.id, needed);
  field("index", result.index, usual);
  field("device", result.device, usual);
  field("status", result.status, needed);
  field("seconds", result.seconds, usual);
  field("message", result.message, usual);
  field("severity", result.severity, if_set);
  field("cause", result.cause, if_set);
  field("rule", result.rule, if_set);
  field("unlisted_extension", result.unlisted_extension, if_set);
  field("verdict", result.verdict, if_set);
  field("expected", result.expected, if_set);
  field("baseline_comment", result.baseline_comment, if_set);
  field("emulated", result.emulated, if_set);
  field("warnings", result.warnings, if_set);
  field("notes", result.notes, if_set);
  field("codes", result.codes, if_set);
  field("attachments", result.attachments, if_set);
  field("measurements", result.measurements, if_set);
  field("output", result.output, if_set);
  field("death", result.death, if_set);
  field("rerun", result.rerun, if_set);
}

void describe(Problem& problem, auto field) {
  field("message", problem.message, needed);
  field("output", problem.output, if_set);
  field("death", problem.death, if_set);
  field("rerun", problem.rerun, if_set);
  field("unlisted", problem.unlisted, if_set);
}

void describe(Trial& trial, auto field) {
  field("id", trial.id, needed);
  field("fault", trial.fault, usual);
  field("verdict", trial.verdict, usual);
  field("injection", trial.injection, usual);
  field("message", trial.message, usual);
  field("rerun", trial.rerun, usual);
}

void describe(Start& start, auto field) {
  field("id", start.id, needed);
  field("device", start.device, needed);
}

void describe(Resumption& resumption, auto field) {
  field("started", resumption.started, usual);
  field("host", resumption.host, usual);
  field("devices", resumption.devices, usual);
  field("boot", resumption.boot, if_set);
}

void describe(Totals& totals, auto field) {
  field("passed", totals.passed, usual);
  field("failed", totals.failed, usual);
  field("skipped", totals.skipped, usual);
  field("unexpected", totals.unexpected, usual);
  field("problems", totals.problems, usual);
  field("not_run", totals.not_run, usual);
  field("seconds", totals.seconds, usual);
}

// In the order of Record.
constexpr std::array type_names = {"",      "run",   "result", "attempt", "problem",
                                   "trial", "start", "resume", "end"};
static_assert(type_names.size() == std::variant_size_v<Record>);

struct AnyField {
  void operator()(const char*, auto&, Presence) const {}
};
template <typename Value>
concept Described = requires(Value& value) { describe(value, AnyField{}); };
template <typename Value>
concept Optional = requires(Value& value) { value.has_value(); };
template <typename Value>
concept List = requires(Value& value) { value.emplace_back(); };

const auto& names_of(Status) { return status_names; }
const auto& names_of(Severity) { return severity_names; }
const auto& names_of(Verdict) { return verdict_names; }

template <typename Value>
bool is_set(const Value& value) {
  if constexpr (requires { value.empty(); }) {
    return !value.empty();
  } else {
    return static_cast<bool>(value);
  }
}

template <typename Value>
void write_value(Json& json, const Value& value) {
  if constexpr (Described<Value>) {
    describe(const_cast<Value&>(value), [&](const char* key, const auto& member, Presence presence) {
      if constexpr (!Described<std::remove_cvref_t<decltype(member)>>) {
        if (presence == if_set && !is_set(member)) return;
      }
      write_value(json[key], member);
    });
  } else if constexpr (Optional<Value>) {
    write_value(json, *value);
  } else if constexpr (List<Value>) {
    json = Json::array();
    for (const auto& item : value) write_value(json.emplace_back(), item);
  } else if constexpr (std::is_enum_v<Value>) {
    json = name_of(value);
  } else {
    json = value;
  }
}

template <typename Value>
void read_value(const ParsedJson& json, Value& value) {
  if constexpr (Described<Value>) {
    describe(value, [&](const char* key, auto& member, Presence presence) {
      if (const auto found = json.find(key); found != json.end()) return read_value(*found, member);
      if (presence == needed) throw std::runtime_error(fmt::format("a record lacks \"{}\"", key));
    });
  } else if constexpr (Optional<Value>) {
    read_value(json, value.emplace());
  } else if constexpr (List<Value>) {
    for (const ParsedJson& item : json.get_ref<const ParsedJson::array_t&>())
      read_value(item, value.emplace_back());
  } else if constexpr (std::is_enum_v<Value>) {
    const auto& names = names_of(value);
    const auto found = std::ranges::find(names, json.get_ref<const std::string&>());
    if (found == names.end()) throw std::runtime_error(json.dump() + " is no status, severity or verdict");
    value = static_cast<Value>(found - names.begin());
  } else if constexpr (std::is_floating_point_v<Value>) {
    // JSON has no NaN or infinity, so they were written as null.
    value = json.is_null() ? std::numeric_limits<Value>::quiet_NaN() : json.get<Value>();
  } else if constexpr (std::is_integral_v<Value>) {
    // The library would convert a real of any size.
    using Limits = std::numeric_limits<Value>;
    if (json.is_number_float() && (json < Limits::min() || json >= Limits::max() + 1.0))
      throw std::runtime_error(json.dump() + " is out of range");
    json.get_to(value);
  } else {
    json.get_to(value);
  }
}

template <size_t index = 1>
Record read_record(const ParsedJson& json, std::string_view type) {
  if constexpr (index == type_names.size()) {
    return {};
  } else {
    if (type != type_names[index]) return read_record<index + 1>(json, type);
    Record record(std::in_place_index<index>);
    read_value(json, std::get<index>(record));
    return record;
  }
}

}  // namespace

template <typename Kind>
std::string line_of(const Kind& record) {
  static const char* const type = type_names[Record(Kind()).index()];
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(8);
  json["type"] = type;
  if constexpr (std::is_same_v<Kind, RunHeader>) json["version"] = journal_version;
  write_value(json, record);
  if constexpr (std::is_base_of_v<Result, Kind>) json["seconds"] = std::round(record.seconds * 1e6) / 1e6;
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template std::string line_of(const RunHeader&);
template std::string line_of(const Result&);
template std::string line_of(const Attempt&);
template std::string line_of(const Problem&);
template std::string line_of(const Trial&);
template std::string line_of(const Start&);
template std::string line_of(const Resumption&);
template std::string line_of(const Totals&);

Record parse_record(std::string_view line) try {
  const ParsedJson json = ParsedJson::parse(line);
  const auto& type = json.at("type").get_ref<const std::string&>();
  if (type == "run" && json.at("version").get<double>() > journal_version) {
    throw std::runtime_error(
        fmt::format("the journal is of version {}, and this ocltst reads up to {}; use a newer one",
                    json["version"].dump(), journal_version));
  }
  Record record = read_record(json, type);
  if (const auto* header = std::get_if<RunHeader>(&record);
      header && header->shard && !header->shard->is_possible())
    throw std::runtime_error(
        fmt::format("there can be no shard {}/{}", header->shard->number, header->shard->of));
  // A stored journal may have only the message to say so.
  if (auto* problem = std::get_if<Problem>(&record); problem && problem->message.starts_with("cannot list "))
    problem->unlisted = true;
  if (auto* result = std::get_if<Result>(&record)) diagnose_stored(*result);
  if (auto* attempt = std::get_if<Attempt>(&record)) diagnose_stored(*attempt);
  return record;
} catch (const ParsedJson::exception& error) {
  throw std::runtime_error(fmt::format("the line is damaged: {:.200}", error.what()));
}

}  // namespace ocltst::results
