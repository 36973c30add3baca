#include "findings_table.hpp"

#include <fmt/core.h>

#include <ocltst/replay/judge/replay_common.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/run_folder.hpp>

namespace ocltst::findings {

std::string table_of(std::span<const Finding> findings) {
  constexpr std::string_view row = "{:<8}  {:>8}  {:>5}  {}\n";
  std::string table = fmt::format(row, "Severity", "Failures", "Lines", "Reproducer, or cause");
  for (const Finding& finding : findings) {
    const results::Cause& cause = *finding.cause;
    const bool has_file = !finding.file.empty();
    table += fmt::format(
        row, name_of(cause.severity), cause.members.size(), has_file ? std::to_string(finding.lines) : "none",
        results::printable(
            has_file ? fmt::format("{}/{}  ({})", results::findings_folder_name, finding.file, finding.id)
                     : cause.key()));
    for (const std::string& objection : finding.objections)
      table +=
          fmt::format(row, "", "", "",
                      fmt::format("  {}{}", has_file ? "unreliable: " : "", results::printable(objection)));
  }
  const auto confirmed = std::ranges::count(findings, true, &Finding::is_confirmed);
  return table + fmt::format("{} of {} with a reproducer{}\n",
                             std::ranges::count_if(findings, &Finding::is_usable),
                             replay::counted(findings.size(), "cause"),
                             confirmed == 0 ? "" : fmt::format("; the reference passes {}", confirmed));
}

}  // namespace ocltst::findings
