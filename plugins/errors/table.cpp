#include "table.hpp"

#include <algorithm>

#include <ocltst/sdk/wanted.hpp>

namespace ocltst::errors {

std::vector<Case> cases_of(const EntryPoint& entry) {
  std::vector<Case> cases;
  for (const Shared& shared : entry.table.shared) {
    for (const Condition& condition : *shared.conditions) {
      cases.push_back({std::string(shared.prefix) + condition.label, &entry, &condition, shared.side});
    }
  }
  for (const Condition& condition : entry.table.own)
    cases.push_back({condition.label, &entry, &condition, nullptr, hostapi::ErrorTrial::kOfThisFunction});
  return cases;
}

Traits traits_of(const EntryPoint& entry) {
  Traits traits{.rule = hostapi::rule_of_errors(entry.name)};
  if (entry.table.is_slow) traits.tags = {"slow"};
  return traits;
}

TableTest::TableTest(const std::vector<Case>& cases) : case_(this, "condition", cases) {}

void TableTest::run() {
  const Table& table = case_->entry->table;
  const auto& [label, text, codes, spoil] = *case_->condition;
  const Feature& feature = table.needs;
  require_version(table.since / 10, table.since % 10);
  if (spoil == nullptr) {
    require_version(3, 0);
    require(!feature.is_present(*this), fmt::format("the device has {}", feature.name));
  } else if (feature.name != nullptr) {
    require(feature.is_present(*this), fmt::format("the device lacks {}", feature.name));
  }

  trial.begin(case_->entry->name);
  Arguments& a = arguments_;
  a.platform = host().platform;
  a.devices.item = host().device;
  a.context = context()();
  a.queue = queue()();
  if (case_->side != nullptr) a.side = &(a.*case_->side);
  if (table.prepare != nullptr) table.prepare(a, *this);
  if (spoil != nullptr) {
    step("the valid call");
    check(call(), fmt::format("a valid call of {}", case_->entry->name));
    queue().finish();
    spoil(a, *this);
  }

  const std::vector allowed(codes.begin(), std::ranges::find(codes, CL_SUCCESS));
  trial.expect_refusal(spoil != nullptr ? text : fmt::format("no device has {}", feature.name), allowed,
                       case_->scope);
  const cl_int code = call();
  expect_error(code, allowed, trial.call_text());
}

cl_int TableTest::call() {
  arguments_.code = poisoned<cl_int>(1)[0];
  const cl_int code = case_->entry->call(arguments_, *this);
  const Action after_success = case_->entry->table.after_success;
  if (code == CL_SUCCESS && after_success != nullptr) after_success(arguments_, *this);
  return code;
}

cl_int outcome_of_creation(const void* made, Arguments& a, Objects& t) {
  if (a.code != CL_SUCCESS && made != nullptr && a.is_null_on_error) {
    t.set_cause("an object as well as an error");
    ocltst::tell_wanted(t, ocltst::element_type<uintptr_t>, static_cast<const void*>(&made), 0);
    t.fail(fmt::format("{} gave {}, but did not return NULL", t.trial.call_text(), error_name(a.code)));
  }
  return a.code;
}

cl_int outcome(void* mapped, Arguments& a, Objects& t) {
  if (a.code == CL_SUCCESS && mapped != nullptr) {
    clEnqueueUnmapMemObject(a.queue, a.src.memory, mapped, 0, nullptr, nullptr);
  }
  return outcome_of_creation(mapped, a, t);
}

}  // namespace ocltst::errors
