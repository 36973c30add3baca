#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include <ocltst/results/diagnosis.hpp>

namespace ocltst::results {
namespace {

Severity severity_of_message(std::string_view line) {
  if (line.find("expected CL_") != std::string_view::npos)
    return line.ends_with("got CL_SUCCESS") ? Severity::major : Severity::minor;
  return line.find(" returned CL_") != std::string_view::npos ? Severity::major : Severity::critical;
}

}  // namespace

void diagnose(Result& result, const Testimony& testimony) {
  const std::string_view line = std::string_view(result.message).substr(0, result.message.find('\n'));
  Severity severity = Severity::minor;
  if (result.status == Status::fail) {
    severity = testimony.severity.value_or(std::max(
        severity_of_message(line), testimony.failed_in_invalid_use ? Severity::major : Severity::critical));
  }
  if (result.status != Status::fail || result.death)
    severity = std::min(severity, testimony.died_in_invalid_use ? Severity::major : Severity::critical);
  result.severity = severity;
  const std::string subject =
      testimony.subject.empty()
          ? result.id.substr(0, result.id.rfind('/'))
          : fmt::format("{}-{}", result.id.substr(0, result.id.find('/')), testimony.subject);
  result.cause = fmt::format("{:.100}-{}", subject, name_of(result.status));
  std::ranges::replace_if(
      result.cause, [](unsigned char character) { return std::isalnum(character) == 0 && character != '_'; },
      '-');
}

void diagnose_stored(Result& result) {
  if (!is_failure(result.status) || (result.severity && !result.cause.empty())) return;
  diagnose(result, {.died_in_invalid_use = result.death && result.death->step == "the invalid call"});
}

}  // namespace ocltst::results
