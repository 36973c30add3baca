#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include <ocltst/abi/module.h>
#include <ocltst/base/stable_hash.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/host/note_codes.hpp>
#include <ocltst/results/death_site.hpp>
#include <ocltst/results/diagnosis.hpp>
#include <ocltst/results/failure_message.hpp>

namespace ocltst::results {
namespace {

using Sort = FailureMessage::Sort;

// `shown` as a file's name. A hash stands for what that loses, and for `unseen`.
std::string cause_key(const std::vector<std::string_view>& shown, std::string_view unseen = {}) {
  constexpr size_t longest = 90;
  static const RE2 lossless(R"([\w.+ -]*)", RE2::Latin1);
  static const RE2 separators(R"((\.\.+|[^\w.+])+)", RE2::Latin1);
  const std::string whole = fmt::format("{}", fmt::join(shown, " "));
  std::string key = whole;
  RE2::GlobalReplace(&key, separators, "-");
  key.erase(0, key.find_first_not_of("-.+"));
  const bool is_whole = unseen.empty() && key.size() <= longest && RE2::FullMatch(whole, lossless);
  key = key.substr(0, key.find_last_not_of("-.", longest - 1) + 1);
  if (is_whole && !key.empty()) return key;
  base::StableHash hash;
  hash.add_line(whole);
  hash.add_line(unseen);
  return fmt::format("{}{}{}", key, key.empty() ? "" : "-", hash.text().substr(10));
}

// A journal may have been edited.
bool is_file_name(const std::string& key) {
  static const RE2 name(R"(\w[\w.+-]{0,127})", RE2::Latin1);
  return RE2::FullMatch(key, name);
}

// The module, and what the sub-test says that it tests, or else its test.
std::string subject_of(const Result& result, const Testimony& testimony) {
  if (testimony.subject.empty()) return base::replaced(result.id.substr(0, result.id.rfind('/')), "/", " ");
  return fmt::format("{} {}", result.id.substr(0, result.id.find('/')), testimony.subject);
}

// That of the thread which crashed or hangs. If that is one of the driver's own, what the test's thread was
// in just then is chance.
std::string_view call_in_flight(const Death& death) {
  static const RE2 heading(R"(^Thread (\d+))");
  int thread = 0;
  const bool knows_thread = RE2::PartialMatch(death.stacks, heading, &thread);
  const auto calls =
      knows_thread ? std::ranges::find(death.threads, thread, &ThreadCalls::thread) : death.threads.begin();
  return calls == death.threads.end() || calls->in_flight.empty() ? std::string_view()
                                                                  : calls->in_flight.back();
}

// In these a worker waits for a test's kernels, or builds them, so the call alone does not tell one bug from
// another.
bool depends_on_kernels(std::string_view call) {
  static const RE2 waits(
      R"(cl(Finish|Flush|WaitForEvents|Enqueue\w+|(Build|Compile|Link)Program|CreateKernel\w*))");
  return call.empty() || RE2::FullMatch(std::string(call), waits);
}

std::string cause_of_death(const Result& result, std::string_view subject) {
  if (!result.death) return cause_key({subject, name_of(result.status)});
  const Death& death = *result.death;
  const std::string_view call = call_in_flight(death);
  if (result.status == Status::timeout)
    return depends_on_kernels(call) ? cause_key({subject, "hang"}) : cause_key({"hang", call});

  const CrashSite site = crash_site_of(death, result.output);
  const std::string end = death.exit_code ? fmt::format("exit{}", *death.exit_code) : death.signal;
  switch (site.kind) {
    case CrashSite::Kind::assertion:
      return cause_key({end, site.assertion});
    case CrashSite::Kind::kernel:
    case CrashSite::Kind::corrupt_heap:
      // Where a wild store lands, and so which of these it is, is chance.
      return cause_key({subject, "crash"});
    case CrashSite::Kind::no_stack:
    case CrashSite::Kind::frames:
      break;
  }
  if (site.frames.empty())
    return depends_on_kernels(call) ? cause_key({subject, "crash"}) : cause_key({end, call});
  // A function is known by its last name, and a library by its first.
  std::string_view top = site.frames.front();
  top = top.substr(0, top.find(".so"));
  top.remove_prefix(top.rfind(':') + 1);
  return cause_key({end, call, top}, fmt::format("{}", fmt::join(site.frames, " ")));
}

// Who reported the first failure, and with which code.
struct Finding {
  std::string wrapper;  // Empty for the test itself.
  std::string code;
};

Finding finding_in(const Result& result) {
  const auto first = std::ranges::find(result.statements, true, &Statement::is_failure);
  if (first != result.statements.end()) return {first->wrapper, first->code};
  // A journal has no statements, but a wrapper signs its message.
  for (const auto& [code, source] : result.codes) {
    const std::string wrapper = source.substr(0, source.find(':'));
    if (wrapper.empty() || result.message.starts_with(wrapper + ": ")) return {wrapper, code};
  }
  return {};
}

Severity severity_of(const Finding& finding) {
  namespace codes = api::codes;
  if (finding.code == codes::leak || finding.code == codes::leaked_map) return Severity::minor;
  constexpr std::array spoil_data = {codes::write_outside, codes::race, codes::order_dependent,
                                     codes::unrepeatable};
  return std::ranges::count(spoil_data, finding.code) > 0 ? Severity::critical : Severity::major;
}

bool is_of_no_check(const Finding& finding, const Result& result) {
  return finding.code == OCLTST_CODE_EXCEPTION || finding.code == OCLTST_CODE_SET_UP ||
         result.message.starts_with("the sub-test checked nothing");
}

Severity severity_of(const FailureMessage& message, const Testimony& testimony) {
  if (testimony.severity) return *testimony.severity;
  if (message.sort == Sort::query_detail || message.sort == Sort::wrong_code) return Severity::minor;
  return message.sort == Sort::other && !testimony.failed_in_invalid_use ? Severity::critical
                                                                         : Severity::major;
}

// Sub-tests of invalid calls differ in what is invalid, unless they differ only in numbers.
std::string condition_of(const Result& result) {
  static const RE2 number(R"([\d.]+\b)");
  std::string label = result.id.substr(result.id.rfind('/') + 1);
  RE2::GlobalReplace(&label, number, "");
  return label == "default" ? "" : label;
}

std::string cause_of_check(const FailureMessage& message, const Result& result, const Testimony& testimony) {
  const std::string subject = subject_of(result, testimony);
  const bool is_named = !testimony.subject.empty();
  const std::string_view rule = !is_named && testimony.has_own_rule ? result.rule : std::string_view();
  // A test that is named after a function need not name it twice.
  const bool needs_check = !is_named && !subject.ends_with(message.check);
  const std::string_view check = needs_check ? message.check : std::string_view();
  switch (message.sort) {
    case Sort::accepted:
    case Sort::wrong_code:
      return cause_key({subject, is_named ? "" : condition_of(result), check,
                        message.sort == Sort::accepted ? "accepted" : message.outcome});
    case Sort::refused:
      return cause_key({subject, message.check, message.outcome.empty() ? "refused" : message.outcome});
    case Sort::not_built:
      return cause_key({subject, "not built"}, message.outcome);
    case Sort::query_detail:
    case Sort::other:
      break;
  }
  // One check may find both wrong data and a zero of the wrong sign.
  const bool is_minor = testimony.severity == Severity::minor;
  return cause_key({subject, check, is_minor ? "detail" : check.empty() ? "wrong" : ""}, rule);
}

}  // namespace

void diagnose(Result& result, const Testimony& testimony) {
  const std::string subject = subject_of(result, testimony);
  bool is_invalid_use = testimony.died_in_invalid_use;
  Severity severity = Severity::minor;
  if (result.status != Status::fail) {
    result.cause = cause_of_death(result, subject);
  } else if (const auto finding = finding_in(result); !finding.wrapper.empty()) {
    severity = severity_of(finding);
    result.cause = cause_key({subject, finding.wrapper, finding.code});
  } else {
    const auto message = FailureMessage::parse(result.message);
    severity = is_of_no_check(finding, result) ? Severity::major : severity_of(message, testimony);
    result.cause = cause_of_check(message, result, testimony);
    is_invalid_use |= message.sort == Sort::accepted || message.sort == Sort::wrong_code;
  }
  if (result.status != Status::fail || result.death)
    severity = std::min(severity, is_invalid_use ? Severity::major : Severity::critical);
  result.severity = severity;
}

void diagnose_stored(Result& result) {
  if (!is_failure(result.status)) return;
  if (!result.severity || result.cause.empty()) {
    // The step is all that an error test could say then.
    diagnose(result, {.died_in_invalid_use = result.death && result.death->step == "the invalid call"});
  } else if (!is_file_name(result.cause)) {
    result.cause = cause_key({result.cause});
  }
}

}  // namespace ocltst::results
