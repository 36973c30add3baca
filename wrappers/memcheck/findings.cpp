#include "findings.hpp"

#include <fmt/format.h>

#include <map>

#include <ocltst/base/text.hpp>
#include <ocltst/host/note_codes.hpp>

namespace ocltst::memcheck {
namespace {

std::string name_of_doer(const Origin& origin) {
  return origin.function && origin.kernel.empty() ? origin.function->name
                                                  : fmt::format("{}#{}", origin.kernel, origin.build);
}

std::string key_of(std::string_view code, const Origin& culprit, const Operand* operand,
                   const Origin& other) {
  return fmt::format("{} {} {} {}", code, name_of_doer(culprit), name_of_doer(other),
                     operand ? operand->argument.value_or(0) : 0);
}

std::string data_of(const Origin& origin, std::string_view prefix = "") {
  return fmt::format("{0}function={1} {0}call={2}", prefix, origin.function->name, origin.number) +
         (origin.kernel.empty() ? "" : fmt::format(" {}kernel={}", prefix, origin.kernel));
}

// The reporter keeps a view of it.
std::string_view title_of(std::string_view code) {
  static auto* const titles = new std::map<std::string_view, std::string>;
  return titles->try_emplace(code, base::replaced(code, "-", " ")).first->second;
}

}  // namespace

std::string Origin::text() const {
  const std::string call = fmt::format("call {} of {}", number, function->name);
  return kernel.empty() ? call : fmt::format("kernel '{}' ({})", kernel, call);
}

std::string Operand::place(uint64_t offset) const {
  if (!identity.made.function) return "the host's memory";
  const uint64_t at = offset - start;
  const auto [pixel, row, slice] = identity.pitches;
  const std::string part =
      pixel == 0 || offset >= identity.bytes.end || offset < identity.bytes.begin
          ? fmt::format("byte {}", static_cast<int64_t>(at))
          : fmt::format("pixel ({}, {}, {})", at % slice % row / pixel, at % slice / row, at / slice);
  if (!argument) return fmt::format("{} of {}", part, identity.name);
  return fmt::format("{} of argument {}{}", part, *argument,
                     argument_name.empty() ? "" : fmt::format(" ({})", argument_name));
}

std::string Operand::history() const {
  return fmt::format("{} has {} byte{}, was made by {}, and {}", identity.name, identity.bytes.size(),
                     identity.bytes.size() == 1 ? "" : "s", identity.made.text(),
                     last_write.function ? fmt::format("was last written by {}", last_write.text())
                                         : "had not been written");
}

void Findings::report(const Finding& finding) {
  const Operand* operand = finding.operand ? &*finding.operand : nullptr;
  std::string text = fmt::format("{} {}", finding.culprit.text(), finding.text);
  std::string data = data_of(finding.culprit);
  if (operand && operand->argument) data += fmt::format(" argument={}", *operand->argument);
  if (operand && operand->identity.made.function) {
    text += fmt::format("; {}", operand->history());
    data += fmt::format(" offset={}", static_cast<int64_t>(finding.offset - operand->start));
  }
  if (finding.other.function) data += fmt::format(" {}", data_of(finding.other, "other_"));
  const std::lock_guard lock(mutex_);
  if (told_.insert(key_of(finding.code, finding.culprit, operand, finding.other)).second)
    reporter_.report(api::NoteKind::finding, title_of(finding.code), *finding.culprit.function, text, data);
}

void Findings::report_unchecked(const Origin& origin, std::string_view what, std::string_view why) {
  report_doubt(is_lenient_ ? api::codes::partly_checked : api::codes::unchecked, origin, what, why);
}

void Findings::report_partly_checked(const Origin& origin, std::string_view what, std::string_view why) {
  report_doubt(api::codes::partly_checked, origin, what, why);
}

void Findings::report_doubt(std::string_view code, const Origin& origin, std::string_view what,
                            std::string_view why) {
  const std::string text = fmt::format("{}: {}, since {}", origin.text(), what, why);
  const std::lock_guard lock(mutex_);
  if (!told_.insert(fmt::format("{} {}", name_of_doer(origin), why)).second) return;
  if (is_strict_) {
    reporter_.report_undecided(title_of(code), *origin.function, text);
  } else {
    reporter_.report(api::NoteKind::warning, title_of(code), *origin.function, text, data_of(origin));
  }
}

bool Findings::has_reported(std::string_view code, const Origin& culprit, const Operand& operand,
                            const Origin& other) {
  const std::lock_guard lock(mutex_);
  return told_.contains(key_of(code, culprit, &operand, other));
}

void Findings::finish() {
  const std::lock_guard lock(mutex_);
  reporter_.finish();
  told_.clear();
}

}  // namespace ocltst::memcheck
