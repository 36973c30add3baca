#include "cause_work.hpp"

#include <fmt/format.h>

#include <ocltst/base/text.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/replay/emit/c_text.hpp>
#include <ocltst/replay/judge/replay_common.hpp>
#include <ocltst/reports/report.hpp>
#include <ocltst/results/output_file.hpp>

#include "shrinker.hpp"

namespace ocltst::findings {
namespace {

using results::Status;

// Its later lines are indented, so that none passes for a field.
std::string field(std::string_view key, std::string_view text) {
  constexpr size_t longest = 1500;
  text = base::trimmed(text);
  if (text.empty()) return "";
  return fmt::format("{}: {}{}\n", key, base::replaced(text.substr(0, longest), "\n", "\n| "),
                     text.size() > longest ? "..." : "");
}

class CauseWork {
 public:
  CauseWork(Finding& finding, const Workplace& place) : finding_(finding), place_(place) {}

  void run() {
    std::vector<std::string> reasons;
    for (const Lead& lead : place_.run.leads_of(*finding_.cause)) {
      try {
        follow(lead);
        return;
      } catch (const std::runtime_error& why) {
        if (!finding_.file.empty()) return finding_.objections.push_back(reports::gist(why.what()));
        const std::string reason = reports::gist(why.what());
        if (std::ranges::none_of(reasons, [&](const std::string& one) { return one.ends_with(reason); }))
          reasons.push_back(fmt::format("{}: {}", lead.result->id, reason));
      }
    }
    finding_.objections = std::move(reasons);
  }

 private:
  std::filesystem::path new_folder() {
    auto folder = scratch_.path() / std::to_string(++folder_count_);
    create_directory(folder);
    return folder;
  }

  // For one run of a file. A hang is taken for one long before the sub-test's own limit.
  double patience_for(const results::Result& result) const {
    constexpr double shortest = 10;
    const double usual = std::max(shortest, place_.shrinking_seconds / 4);
    return result.status == Status::timeout ? std::min(result.seconds, usual) : usual + 10 * result.seconds;
  }

  void follow(const Lead& lead) {
    const results::Result& recorded = *lead.result;
    const Bench& bench = place_.run.bench_of(recorded);
    if (!lead.captures.empty()) {
      try {
        return follow(lead, bench, recorded, lead.captures);
      } catch (const std::runtime_error&) {
        // An older release's capture may say too little.
        if (!lead.subtest.module || !finding_.file.empty()) throw;
      }
    }
    if (!lead.subtest.module) throw Obstacle("its module no longer has it");
    const auto folder = new_folder();
    results::Result again = bench.rerun(
        lead.subtest, folder, true,
        recorded.status == Status::timeout ? std::optional(patience_for(recorded)) : std::nullopt);
    if (again.status != recorded.status)
      throw Obstacle(fmt::format("alone and under capture, its status is {}, not {}", name_of(again.status),
                                 name_of(recorded.status)));
    if (again.status == Status::timeout) again.seconds = recorded.seconds;
    follow(lead, bench, again, captures_of(again, folder));
  }

  void follow(const Lead& lead, const Bench& bench, const results::Result& result,
              const std::vector<std::filesystem::path>& captures) {
    if (captures.empty()) throw Obstacle("it made no call of OpenCL");
    const Showing showing(captures[0], result);
    const auto folder = new_folder();
    const double patience = patience_for(result);
    const replay::CProgram program{
        .heading = heading_of(result, bench),
        .platform = bench.side.device.platform,
        .device = bench.side.device.device_number,
        .build_options = bench.options.build_options,
        .timeout_seconds = std::max({patience, result.seconds, runner::default_timeout_seconds}) + 1};
    Shrinker shrinker(
        showing, {bench, folder, program, patience, [&](const Reproducer& better) { keep(result, better); }});
    shrinker.find();
    const double deadline = runner::watch_time() + place_.shrinking_seconds;
    shrinker.shrink_kernel(captures[0], deadline);
    shrinker.take_out_calls(deadline);
    if (place_.reference) confirm(lead, result, program.timeout_seconds);
  }

  std::string heading_of(const results::Result& result, const Bench& bench) const {
    const results::Cause& cause = *finding_.cause;
    return field("Sub-test", result.id) +
           field("Cause",
                 fmt::format("{}, of {}", cause.key(), replay::counted(cause.members.size(), "failure"))) +
           field("Severity", name_of(cause.severity)) + field("Rule", result.rule) +
           field("Message", result.message.substr(0, result.message.find("; calls before: "))) +
           field("Emulated",
                 result.emulated.empty() ? "" : "sharing with GL; run it under ocltst exec --wrap glshare") +
           "Seen on: " + bench.side.description();
  }

  void keep(const results::Result& result, const Reproducer& better) {
    source_ = better.source;
    finding_.id = result.id;
    finding_.objections.clear();
    if (!better.is_steady) finding_.objections.emplace_back("it does not fail every time");
    write("");
  }

  void write(std::string notes) {
    for (const std::string& objection : finding_.objections) notes += field("Unreliable", objection);
    std::string text = source_;
    if (!notes.empty()) text.insert(text.find("\n#define") + 1, replay::c_comment(notes));
    const std::string name = finding_.cause->key() + ".c";
    results::write_output(place_.folder / name, text);
    finding_.file = name;
    finding_.lines = std::ranges::count(text, '\n');
  }

  void confirm(const Lead& lead, const results::Result& result, double timeout_seconds) {
    const Bench& reference = *place_.reference;
    const auto outcome = reference.run(build_c(source_, new_folder()), result.emulated, timeout_seconds);
    finding_.is_confirmed = outcome.exit_code == 0;
    if (finding_.is_confirmed) return write(field("Passes on", reference.side.description()));
    // It may lack the feature, or have the bug.
    if (!lead.subtest.module ||
        reference.rerun(lead.subtest, new_folder(), false, std::nullopt).status != Status::pass)
      return;
    finding_.objections.push_back(reports::gist(
        fmt::format("the reference passes the sub-test, but there the file {}", ending_of(outcome))));
    write("");
  }

  Finding& finding_;
  const Workplace& place_;
  runner::TemporaryFolder scratch_;
  size_t folder_count_ = 0;
  std::string source_;
};

}  // namespace

void work_on(Finding& finding, const Workplace& place) { CauseWork(finding, place).run(); }

}  // namespace ocltst::findings
