#include "instance.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>

#include <ocltst/sdk/record.hpp>

namespace ocltst {
namespace {

std::string located(std::string_view message, Where where) {
  const std::string_view path = where.file_name();
  return fmt::format("{}:{}: {}", path.substr(path.rfind('/') + 1), where.line(), message);
}

detail::Record& record_under_construction() {
  detail::Record* record = detail::Record::current();
  if (!record) throw std::logic_error("only ocltst constructs a test");
  return *record;
}

}  // namespace

namespace detail {

const ocltst_host& Record::running() const {
  if (!host) throw std::logic_error("a test's constructor also runs to list it, with no device: use open()");
  return *host;
}

void Record::explain(ocltst_explanation explanation) {
  if (running().size <= offsetof(ocltst_host, explain)) return;
  explanation.size = sizeof explanation;
  tell_host([&](const ocltst_host* to) { to->explain(to, &explanation); });
}

void Record::tell_severity(Severity severity) { found_severity = severity; }

void Record::report(uint32_t verdict, std::string_view message, const char* code) {
  if (verdict == OCLTST_FAIL && !failed) {
    const Severity severity = found_severity != Severity::kDefault ? found_severity : stated_severity;
    explain({.severity = static_cast<uint32_t>(severity)});
  }
  tell_host([&](const ocltst_host* to) {
    if (verdict == OCLTST_FAIL && failed.exchange(true)) return;
    if (verdict == OCLTST_SKIP) skipped = true;
    if (code && to->size > offsetof(ocltst_host, fail_with_code)) {
      to->fail_with_code(to, code, message.data(), message.size());
    } else {
      to->report(to, verdict, message.data(), message.size());
    }
  });
}

void Record::fail_set_up(std::string_view why, Where where) {
  report(OCLTST_FAIL, located(why, where), OCLTST_CODE_SET_UP);
  throw Stop{};
}

void Record::tell_expectation(ocltst_expectation expectation) {
  if (!host || host->size <= offsetof(ocltst_host, expected) || failed) return;
  expectation.size = sizeof expectation;
  tell_host([&](const ocltst_host* to) { to->expected(to, &expectation); });
}

void Record::tell_expected_codes(int32_t actual, View<int32_t> any_of, std::string_view what) {
  if (const std::lock_guard lock(mutex); !failed) wrong_code = actual;
  const bool is_valid_use = std::count(any_of.data, any_of.data + any_of.count, CL_SUCCESS) > 0;
  tell_severity(is_valid_use || actual == CL_SUCCESS ? Severity::kMajor : Severity::kMinor);
  tell_expectation({.codes = any_of.data,
                    .code_count = static_cast<uint32_t>(any_of.count),
                    .actual_code = actual,
                    .what = std::string(what).c_str()});
}

void Record::report_failure(std::string_view what, std::string_view why, Where where) {
  report(OCLTST_FAIL, located(what.empty() ? why : fmt::format("{}: {}", what, why), where));
}

bool Record::fail_check(std::string_view what, std::string_view why, Where where) {
  report_failure(what, why, where);
  if (can_unwind()) throw Stop{};
  return false;
}

}  // namespace detail

Instance::Instance() : record_(record_under_construction()) {}

const ocltst_host& Instance::host() const { return record_.running(); }

bool Instance::failed() const { return record_.failed; }

void Instance::guard(const std::function<void()>& body) noexcept { record_.guard(body); }

void Instance::fail(std::string_view why, Where where) {
  record_.report_failure({}, why, where);
  throw detail::Stop{};
}

void Instance::skip(std::string_view why) {
  record_.report(OCLTST_SKIP, why);
  throw detail::Stop{};
}

void Instance::warn(std::string_view message, Where where) {
  record_.report(OCLTST_WARN, located(message, where));
}

void Instance::log(std::string_view line) {
  record_.tell_host([&](const ocltst_host* to) { to->log(to, line.data(), line.size()); });
}

void Instance::step(std::string_view name) {
  record_.tell_host([&](const ocltst_host* to) { to->step(to, std::string(name).c_str()); });
}

void Instance::set_rule(std::string_view rule) { record_.explain({.rule = std::string(rule).c_str()}); }

void Instance::set_severity(Severity severity) {
  record_.running();
  record_.stated_severity = severity;
}

void Instance::set_cause(std::string_view subject) {
  record_.explain({.cause = std::string(subject).c_str()});
}

void Instance::set_extension(std::string_view names) {
  record_.explain({.extension = std::string(names).c_str()});
}

void Instance::set_invalid_use(bool is_invalid) {
  record_.explain({.use = is_invalid ? OCLTST_INVALID_USE : OCLTST_VALID_USE});
}

void Instance::attach(std::string_view file_name, std::string_view bytes) {
  record_.tell_host([&](const ocltst_host* to) {
    to->attach(to, std::string(file_name).c_str(), bytes.data(), bytes.size());
  });
}

void Instance::measure(std::string_view name, double value, std::string_view unit, Better better,
                       double spread) {
  const std::string name_text(name);
  const std::string unit_text(unit);
  const ocltst_measurement measurement{
      sizeof(measurement),          name_text.c_str(), unit_text.c_str(), value, spread,
      static_cast<uint32_t>(better)};
  record_.tell_host([&](const ocltst_host* to) { to->measure(to, &measurement); });
}

void Instance::hold_erased(std::shared_ptr<void> value) {
  const std::lock_guard lock(record_.mutex);
  record_.held.push_back(std::move(value));
}

}  // namespace ocltst
