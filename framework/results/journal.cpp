#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cerrno>
#include <cmath>
#include <system_error>

#include <ocltst/results/journal.hpp>
#include <ocltst/results/run_folder.hpp>

namespace ocltst::results {

using Json = nlohmann::ordered_json;

namespace {

template <typename Value>
void put_if_any(Json& object, const char* key, const Value& value) {
  if (!value.empty()) object[key] = value;
}

template <typename Value>
void put_if_any(Json& object, const char* key, const std::optional<Value>& value) {
  if (value) object[key] = *value;
}

Json record_of_type(const char* type) {
  Json record = Json::object();
  record.get_ref<Json::object_t&>().reserve(8);
  record["type"] = type;
  return record;
}

// Bytes that are not UTF-8 become U+FFFD, so every line is valid JSON.
std::string line_of(const Json& record) {
  return record.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

void to_json(Json& object, const RunOptions& options) {
  object["modules"] = options.modules;
  object["select"] = options.select;
  object["avoid"] = options.avoid;
  object["tags"] = options.tags;
  object["wrappers"] = options.wrappers;
  object["params"] = options.params;
  object["seed"] = options.seed;
  object["workers"] = options.workers;
  put_if_any(object, "timeout_seconds", options.timeout_seconds);
  object["isolate"] = options.isolate;
  object["gl"] = options.gl;
  object["gl_sharing"] = options.gl_sharing;
  put_if_any(object, "driver", options.driver);
  put_if_any(object, "build_options", options.build_options);
  object["cold"] = options.cold;
  put_if_any(object, "under", options.under);
  object["fail_fast"] = options.fail_fast;
  object["bisect"] = options.bisect;
}

void to_json(Json& object, const Device& device) {
  object["name"] = device.name;
  object["type"] = device.type;
  object["version"] = device.version;
  object["platform"] = device.platform;
  object["platform_version"] = device.platform_version;
  object["platform_number"] = device.platform_number;
  object["device_number"] = device.device_number;
  object["driver_version"] = device.driver_version;
  object["driver_path"] = device.driver_path;
  object["driver_build_id"] = device.driver_build_id;
  put_if_any(object, "gl_sharing", device.gl_sharing);
}

void to_json(Json& object, const ThreadCalls& calls) {
  object["thread"] = calls.thread;
  object["in_flight"] = calls.in_flight;
  object["finished"] = calls.finished;
}

void to_json(Json& object, const Death& death) {
  put_if_any(object, "signal", death.signal);
  put_if_any(object, "exit_code", death.exit_code);
  object["phase"] = death.phase;
  put_if_any(object, "step", death.step);
  object["threads"] = death.threads;
  put_if_any(object, "stacks", death.stacks);
}

void to_json(Json& object, const Measurement& measurement) {
  object["name"] = measurement.name;
  object["unit"] = measurement.unit;
  object["value"] = measurement.value;
  object["spread"] = measurement.spread;
  put_if_any(object, "better", measurement.better);
}

JournalWriter::JournalWriter(const std::filesystem::path& run_folder)
    : path_(run_folder / journal_name), file_(std::fopen(path_.c_str(), "axe")) {
  if (file_) return;
  if (errno != EEXIST) throw_write_error();
  throw std::runtime_error(fmt::format(
      "{} already holds a run, which is never overwritten; give --out a new folder", run_folder.string()));
}

void JournalWriter::start(const RunHeader& header) {
  Json record = record_of_type("run");
  record["version"] = journal_version;
  record["ocltst"] = header.ocltst_version;
  record["started"] = header.started;
  record["host"] = header.host;
  record["directory"] = header.directory;
  record["command"] = header.command;
  record["options"] = header.options;
  record["selection"]["count"] = header.selection_count;
  record["selection"]["hash"] = header.selection_hash;
  record["loader"] = header.loader;
  record["devices"] = header.devices;
  append(line_of(record));
}

void JournalWriter::add(const Result& result) {
  Json record = record_of_type("result");
  record["id"] = result.id;
  record["index"] = result.index;
  record["device"] = result.device;
  record["status"] = name_of(result.status);
  record["seconds"] = std::round(result.seconds * 1e6) / 1e6;
  record["message"] = result.message;
  put_if_any(record, "emulated", result.emulated);
  put_if_any(record, "warnings", result.warnings);
  put_if_any(record, "notes", result.notes);
  put_if_any(record, "attachments", result.attachments);
  put_if_any(record, "measurements", result.measurements);
  put_if_any(record, "output", result.output);
  put_if_any(record, "death", result.death);
  put_if_any(record, "rerun", result.rerun);
  append(line_of(record));
}

void JournalWriter::add(const Problem& problem) {
  Json record = record_of_type("problem");
  record["message"] = problem.message;
  put_if_any(record, "output", problem.output);
  put_if_any(record, "death", problem.death);
  put_if_any(record, "rerun", problem.rerun);
  append(line_of(record));
}

void JournalWriter::add(const Trial& trial) {
  Json record = record_of_type("trial");
  record["id"] = trial.id;
  record["fault"] = trial.fault;
  record["verdict"] = trial.verdict;
  record["injection"] = trial.injection;
  record["message"] = trial.message;
  record["rerun"] = trial.rerun;
  append(line_of(record));
}

void JournalWriter::finish(const Totals& totals) {
  Json record = record_of_type("end");
  record["passed"] = totals.passed;
  record["failed"] = totals.failed;
  record["skipped"] = totals.skipped;
  record["problems"] = totals.problems;
  record["not_run"] = totals.not_run;
  record["seconds"] = totals.seconds;
  append(line_of(record));
}

void JournalWriter::append(std::string line) {
  line += '\n';
  if (std::fwrite(line.data(), line.size(), 1, file_.get()) != 1 || std::fflush(file_.get()) != 0) {
    throw_write_error();
  }
}

void JournalWriter::throw_write_error() const {
  throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
}

}  // namespace ocltst::results
