#include "result_builder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include <ocltst/abi/module.h>
#include <ocltst/base/text.hpp>

namespace ocltst::runner {
namespace {

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

bool is_invalid_use(const protocol::Explanation& said, const protocol::TestInfo& test) {
  return (said.use != 0 ? said.use : test.explanation.use) == OCLTST_INVALID_USE;
}

// One that a wrapper stands in for is not the driver's to list.
std::string first_unlisted(std::string_view extensions, const results::Device& device,
                           const std::vector<std::string>& emulated) {
  for (const std::string_view name : base::pieces(extensions, " ")) {
    if (!base::has_word(device.extensions, name) && std::ranges::find(emulated, name) == emulated.end())
      return std::string(name);
  }
  return "";
}

}  // namespace

ResultBuilder::ResultBuilder(const Job& job)
    : job_(&job),
      result_{.id = job.subtest.id(),
              .index = job.subtest.number,
              .device = job.setting->device.name,
              .emulated = job.setting->emulated} {}

void ResultBuilder::add(const protocol::Remark& remark) {
  using Kind = protocol::Remark::Kind;
  const bool is_first_failure = remark.kind == Kind::failure && !has_failed();
  const results::Code code{remark.code, remark.source};
  constexpr size_t most_codes = 100;
  const bool has_new_code = !remark.code.empty() && result_.codes.size() < most_codes &&
                            std::ranges::find(result_.codes, code) == result_.codes.end();
  if (!is_first_failure && !has_new_code && !has_room(remark.text.size() + remark.data.size())) return;
  if (has_new_code) result_.codes.push_back(code);
  if (remark.kind == Kind::failure || !remark.code.empty()) {
    result_.statements.push_back(
        {remark.kind == Kind::failure, remark.wrapper, remark.text, remark.code, remark.data, remark.source});
  }
  if (remark.kind != Kind::failure && !remark.code.empty() && remark.text.empty()) return;
  const std::string signed_text = remark.wrapper.empty() ? remark.text : remark.wrapper + ": " + remark.text;
  switch (remark.kind) {
    case Kind::failure:
      // What a wrapper finds is no breach of the test's rule.
      if (is_first_failure && remark.wrapper.empty()) explain(remark.explanation);
      return fail(results::Status::fail, signed_text);
    case Kind::warning:
      return add_once(result_.warnings, signed_text);
    case Kind::note:
      return result_.notes.push_back(signed_text);
    case Kind::emulated:
      return add_once(result_.emulated, remark.text);
    case Kind::attachment:
      return add_once(result_.attachments,
                      fmt::format("{}/{}/{}", job_->setting->files_folder, result_.id, remark.text));
  }
}

void ResultBuilder::add(const protocol::Measured& measured) {
  if (!has_room(measured.name.size() + measured.unit.size())) return;
  constexpr std::array better = {"", "higher", "lower"};
  result_.measurements.push_back({measured.name, measured.unit, measured.value, measured.spread,
                                  measured.better < better.size() ? better[measured.better] : ""});
}

void ResultBuilder::finish(const protocol::Finished& finished) {
  result_.seconds = finished.seconds;
  if (!finished.skipped || has_failed()) return;
  result_.status = results::Status::skip;
  result_.message = finished.skip_reason;
}

void ResultBuilder::lose_worker(PostMortem post_mortem, bool timed_out, double seconds) {
  result_.seconds += seconds;
  if (!has_failed()) explain(post_mortem.explanation);
  testimony_.died_in_invalid_use = is_invalid_use(post_mortem.explanation, job_->subtest.test());
  attach_stacks(post_mortem.death.stacks);
  result_.death = std::move(post_mortem.death);
  result_.statements.push_back({.is_failure = true, .text = post_mortem.message});
  fail(timed_out ? results::Status::timeout : results::Status::crash, post_mortem.message);
}

void ResultBuilder::explain(const protocol::Explanation& said) {
  const protocol::TestInfo& test = job_->subtest.test();
  const protocol::Explanation& listed = test.explanation;
  result_.rule = said.rule.empty() ? listed.rule : said.rule;
  testimony_.has_own_rule = result_.rule != listed.rule;
  testimony_.subject = said.cause.empty() ? listed.cause : said.cause;
  testimony_.failed_in_invalid_use = is_invalid_use(said, test);
  const uint32_t severity = said.severity != 0 ? said.severity : listed.severity;
  if (severity >= OCLTST_CRITICAL && severity <= OCLTST_MINOR)
    testimony_.severity = static_cast<results::Severity>(severity - OCLTST_CRITICAL);
  extensions_ = said.extension.empty() ? listed.extension : said.extension;
  if (test.needs_gl) extensions_ += " cl_khr_gl_sharing";
}

// The journal has them too, so a file that cannot be written loses nothing.
void ResultBuilder::attach_stacks(const std::string& stacks) {
  if (stacks.empty() || job_->setting->run_folder.empty()) return;
  const auto name = std::filesystem::path(job_->setting->files_folder) / result_.id / "stacks.txt";
  const auto path = job_->setting->run_folder / name;
  std::error_code ignored;
  create_directories(path.parent_path(), ignored);
  if ((std::ofstream(path) << stacks).flush()) add_once(result_.attachments, name);
}

results::Result ResultBuilder::take() {
  if (left_out_ > 0) result_.warnings.push_back(fmt::format("{} more reports were left out", left_out_));
  if (has_failed()) {
    result_.unlisted_extension = first_unlisted(extensions_, job_->setting->device, result_.emulated);
    diagnose(result_, testimony_);
  }
  return std::move(result_);
}

void ResultBuilder::fail(results::Status status, const std::string& message) {
  if (has_failed()) {
    result_.message += "\nthen: " + message;
  } else {
    result_.status = status;
    result_.message = message;
  }
}

// Bounds the result of a sub-test that reports in a loop.
bool ResultBuilder::has_room(size_t bytes) {
  constexpr size_t room = size_t{256} * 1024;
  constexpr size_t overhead = 64;
  bytes_ += bytes + overhead;
  if (bytes_ > room) ++left_out_;
  return bytes_ <= room;
}

}  // namespace ocltst::runner
