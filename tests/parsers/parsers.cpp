#include "parsers.hpp"

#include <sstream>

#include <ocltst/api/settings.hpp>
#include <ocltst/api/table.hpp>
#include <ocltst/base/files.hpp>
#include <ocltst/kernel_source/functions.hpp>
#include <ocltst/kernel_source/preprocessor.hpp>
#include <ocltst/kerneltests/format.hpp>
#include <ocltst/process/temporary_folder.hpp>
#include <ocltst/programs/cts_list.hpp>
#include <ocltst/programs/program_file.hpp>
#include <ocltst/reduce/findings/showing.hpp>
#include <ocltst/replay/emit/c_source.hpp>
#include <ocltst/replay/launch/launch_in_script.hpp>
#include <ocltst/replay/launch/test_file.hpp>
#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/blind_spots.hpp>
#include <ocltst/replay/script/snapshots.hpp>
#include <ocltst/replay/script/taint.hpp>
#include <ocltst/reports/report.hpp>
#include <ocltst/runner/selection/expectations.hpp>
#include <ocltst/trace/views/print.hpp>

namespace ocltst::parsers {
namespace {

namespace fs = std::filesystem;

const fs::path source = OCLTST_SOURCE;

std::string sample(const fs::path& file) { return base::read_file(source / "tests" / file); }

fs::path as_file(std::string_view bytes, const std::string& name) {
  static const runner::TemporaryFolder scratch;
  fs::path file = scratch.path() / name;
  remove(file);
  base::write_file(file, bytes);
  return file;
}

const std::vector<runner::Module>& modules() {
  static const std::vector<runner::Module> one = {
      {.file = {"memory"},
       .listing = {{{.name = "Fill", .blocks = {{{"a", "b"}, {"n0", "n1", "n2"}}}, .block_ends = {6}}}}}};
  return one;
}

void feed_selection(std::string_view bytes) {
  const runner::Entry entry{std::string(bytes), "-t"};
  if (runner::select_subtests(modules(), {.select = {entry}}).subtests.empty())
    throw std::logic_error("a selection of nothing was no error");
}

void feed_lists(std::string_view bytes) {
  const std::string path = as_file(bytes, "list.txt");
  const auto entries = runner::read_list_file(path);
  const runner::ExpectationLists lists{runner::read_commented_list(path), entries, entries};
  const runner::Expectations expectations(lists, {});
  results::Result result{.id = "memory/Fill/a-n0", .status = results::Status::fail};
  expectations.judge(result);
}

void feed_settings(std::string_view bytes) {
  api::Settings settings(bytes);
  settings.text("call");
  settings.count("nth");
  settings.real("rate");
  settings.flag("live");
  settings.choice("action", {"error", "crash"});
  settings.reject_unknown();
}

void feed_row(std::string_view bytes) {
  const std::string signature = api::parse_row(bytes).signature;
  try {
    api::parse_row(signature);
  } catch (const std::runtime_error&) {
    throw std::logic_error("a trace could not be read with this signature in it");
  }
}

void feed_kernel_test(std::string_view bytes) {
  (bytes.starts_with('[') ? kerneltests::parse_program_test : kerneltests::parse_cl)(bytes);
}

void feed_kernel_source(std::string_view bytes) {
  kernel_source::Functions functions;
  functions.add(kernel_source::preprocessed({std::string(bytes), "-DN=2", {{"a.h", std::string(bytes)}}}));
  functions.may_reach("k", "printf");
}

void feed_cts_list(std::string_view bytes) {
  for (const programs::Row& row : programs::read_cts_list(as_file(bytes, "list.csv")))
    programs::cts.cases({"test_api", row.arguments}, "\tquick_1d\n\tfull_1d\n");
}

// As the file, the listing, the output and the reports of a program of each kind.
void feed_test_program(std::string_view bytes) {
  const fs::path file = as_file(bytes, "test_api");
  programs::is_program(file);
  programs::convention_of(file, programs::exit_only);
  for (const programs::Convention* convention : programs::conventions) {
    const auto judge = convention->judge("test_api", "Suite.Test");
    for (const std::string_view line : programs::lines_of(bytes)) judge->read(line);
    conclude(*convention, judge->verdict({std::string(bytes), std::string(bytes)}), 0, "");
  }
  (bytes.starts_with('\t') ? programs::cts : programs::googletest).cases({}, bytes);
}

std::vector<std::string> sample_test_programs() {
  return {
      "\tSuite.Test\nERROR: no! (Got CL_SUCCESS, expected CL_INVALID_VALUE from a/b.cpp:1)\nSuite.Test "
      "FAILED\n"
      R"({"args": "", "results": {"Suite.Test": "fail", "b": "skip"}})",
      "\ta\nUnexpected CL error: CL_INVALID_VALUE -30\n"
      R"(PIGLIT: {"subtest": {"a" : "fail"}})"
      "\n"
      R"(PIGLIT: {"result": "skip" })",
      R"(<testsuites><testsuite name="Suite"><testcase name="Test" status="run"><failure message="a.cpp:1&#x0A;no"/>)"
      "</testcase></testsuite></testsuites>\nSuite.  # TypeParam = int\n  Test/0  # GetParam() = 1\n",
      base::read_file("/bin/sh").substr(0, 1024) + "\nSuite.\n  Test\n"};
}

void feed_trace(std::string_view bytes) {
  trace::Remarks remarks;
  const auto files = trace::find_traces(as_file(bytes, "calls.trace"), remarks);
  for (const std::string& format : trace::format_names()) {
    trace::Filter filter({});
    trace::print_traces(files, format, filter, remarks);
  }
  if (remarks.has_bad_input) throw std::runtime_error(remarks.lines.front());
}

void cut_out_last_launch(replay::Script script) {
  std::vector<replay::Index> marks(script.steps.size(), replay::none);
  replay::Index last = 0;
  for (const replay::Step& step : script.steps) {
    if (step.does(api::Effect::launches)) marks[last = step.origin] = 0;
  }
  replay::spread(script, marks);
  const replay::Launch launch = replay::launch_at(script, last);
  if (obstacle_to_test_file(launch).empty()) kernel_test_file(launch, "", {});
  replay::arrange(script, {}, {.cut = {last, last}});
  replay::c_source(script, {});
}

void feed_capture(std::string_view bytes) {
  replay::Script script = replay::load_capture(as_file(bytes, "capture.trace"));
  const replay::Selection last_call = replay::Selector(script).needed_by(script.steps.size() - 1);
  replay::Script part = script;
  replay::arrange(part, {}, {.selection = last_call});
  replay::blind_spots(script, true, false);
  if (has_outputs(script)) cut_out_last_launch(script);
  replay::arrange(script, {.tolerance = {1e-5, sizeof(float)}}, {.threading = replay::Threading::free});
  replay::c_source(script, {});
}

void feed_failed_capture(std::string_view bytes) {
  const findings::Showing showing(as_file(bytes, "capture.trace"), {.status = results::Status::fail});
  for (const replay::Candidate& candidate : showing.candidates()) showing.source(candidate, {});
}

void feed_journal(std::string_view bytes) {
  const fs::path folder = as_file(bytes, "results.jsonl").parent_path();
  for (const reports::Format& format : reports::formats) {
    reports::Source run(folder, std::nullopt);
    std::ostringstream report;
    format.write(run, {report, source / "framework/reports/page/report.html"});
  }
}

void feed_failure(std::string_view bytes) {
  const results::Record record = results::parse_record(bytes);
  const auto* result = std::get_if<results::Result>(&record);
  if (result == nullptr || !is_failure(result->status)) return;
  const std::string& key = result->cause;
  if (key.find_first_not_of(".-") != 0 || !std::ranges::all_of(key, protocol::is_name_character))
    throw std::logic_error("a cause is no file's name: " + key);
}

void feed_event(std::string_view bytes) {
  using protocol::Event;
  const std::string encoded = encode(protocol::decode<Event>(bytes));
  if (encode(protocol::decode<Event>(encoded)) != encoded)
    throw std::logic_error("an event changed on its way");
}

std::vector<std::string> sample_events() {
  using protocol::Event;
  return {encode(Event(modules().front().listing)),
          encode(Event(protocol::Measured{"read", "GB/s", 1.5, 0.1, 1})),
          encode(Event(protocol::Remark{protocol::Remark::Kind::warning, "a tie"})),
          encode(Event(protocol::Platforms{"loader", {{"name", "vendor"}}}))};
}

}  // namespace

const std::vector<Parser>& all() {
  static const std::vector<Parser> parsers = {
      {"selections", {"0-3,5", "Fill[1,4-] Fill[-2]", "memory/Fill/a-n1", "*/?-n0"}, feed_selection},
      {"lists",
       {"\xef\xbb\xbf# why\r\nmemory/Fill/a-n0,Fail,1.5\r\n\r\n \"m/(a|b)+\";Crash # too\n"},
       feed_lists},
      {"settings", {"call=clCreate*,nth=2,rate=0.5,live,action=Crash"}, feed_settings},
      {"rows",
       {"clAcme(platform platform, uint count, out device devices[count/made], out uint made) -> status; "
        "OUT_OF_*",
        "clAcmeInfo(platform platform, QUERY:platform_info) -> status"},
       feed_row},
      {"kernel_tests",
       {sample("kerneltests/verdicts/pass-two-ulp.cl"),
        "[config]\nname: a\nclc_version_min: 10\n[test]\nkernel_name: k\nglobal_size: 2 0 0\n"
        "arg_in: 0 buffer int2[4] repeat 1 0x2\narg_out: 1 buffer float[1] nan tolerance 2 ulp\n"
        "arg_in: 2 sampler normalized_coords 0 addressing_mode none filter_mode nearest\n"
        "[program source]\nkernel void k() {}\n"},
       feed_kernel_test},
      {"kernel_sources",
       {"#pragma once\n#include \"a.h\"\n#define V(t, ...) t ## __VA_ARGS__\n#if N > 1 && "
        "defined(cl_khr_fp64)\n"
        "typedef struct { V(float, 4) x; } T;\n#endif\nkernel void k(global T* p) { printf(\"%d\", N); }\n"},
       feed_kernel_source},
      {"cts_lists",
       {"# why\r\nA (b),api/test_api -w quick* 'a b' \\, 5 all\nCL_DEVICE_TYPE_CPU, \"C "
        "\"\"d\"\"\",\"test_api id1\",\n"},
       feed_cts_list},
      {"test_programs", sample_test_programs(), feed_test_program},
      {"traces", {sample("released/1/calls.trace")}, feed_trace},
      {"captures", {sample("released/1/capture.trace"), sample("parsers/outputs.trace")}, feed_capture},
      {"failed_captures", {sample("released/2/failure.trace")}, feed_failed_capture},
      {"journals",
       {sample("released/1/run/results.jsonl"), sample("released/2/run/results.jsonl")},
       feed_journal},
      {"failures",
       {R"({"type":"result","id":"m/T/a","status":"fail","message":"a.c:9: f(q): expected CL_INVALID_VALUE, got CL_SUCCESS"})",
        R"({"type":"result","id":"m/T/a","status":"fail","message":"f returned CL_BUILD_PROGRAM_FAILURE\na.cl:3:1: error: no 'x'"})",
        R"json({"type":"result","id":"m/T/a","status":"crash","death":{"stacks":"Thread 2\n #0 a::b<int>(int) (liba.so+0x30)"}})json",
        R"({"type":"result","id":"m/T/a","status":"fail","severity":"minor","cause":"../a"})"},
       feed_failure},
      {"events", sample_events(), feed_event},
  };
  return parsers;
}

}  // namespace ocltst::parsers
