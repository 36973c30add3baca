#include <fmt/format.h>

#include <algorithm>
#include <span>

#include <ocltst/base/text.hpp>
#include <ocltst/reports/page_markup.hpp>
#include <ocltst/results/console.hpp>

namespace ocltst::reports {
namespace {

// With attributes in place of styles.
constexpr std::string_view table_start = R"(<table border="1" cellpadding="4" cellspacing="0">)";

// For the inside of an element. No text of a run goes into an attribute.
std::string as_text(std::string_view raw) {
  return base::replaced(base::replaced(results::printable(raw, "\t\n"), "&", "&amp;"), "<", "&lt;");
}

std::string with_commas(uint64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

std::string count_of(uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string origin_of(const results::RunHeader& header) {
  std::vector<std::string> parts = {"ocltst " + header.ocltst_version, header.started, header.host};
  if (header.shard) parts.push_back(fmt::format("shard {}/{}", header.shard->number, header.shard->of));
  if (header.merged) parts.push_back(count_of(header.merged->shards, "shard"));
  std::erase(parts, "");
  return fmt::format("<p>{}</p>\n", as_text(fmt::format("{}", fmt::join(parts, " · "))));
}

std::string headline_of(const results::Totals& totals) {
  std::vector<std::string> troubles;
  if (totals.unexpected > 0) troubles.push_back(count_of(totals.unexpected, "unexpected result"));
  if (totals.problems > 0) troubles.push_back(count_of(totals.problems, "problem") + " outside any sub-test");
  if (totals.not_run > 0) troubles.push_back(count_of(totals.not_run, "sub-test") + " not run");
  if (troubles.empty()) return "<h1 class=\"passed\">Nothing unexpected</h1>\n";
  return fmt::format("<h1 class=\"unexpected\">{}</h1>\n", fmt::join(troubles, ", "));
}

std::string_view label_of(size_t kind) {
  return static_cast<Kind>(kind) == Kind::expected ? "failed as expected" : kind_names[kind];
}

// A number leads to its results, in the address that page/script/address.js reads.
std::string total_cell(const Overview& overview, size_t device, size_t kind) {
  const uint64_t count = overview.devices[device].of_kind[kind];
  const std::string link = fmt::format(
      R"(<a href="#show={}{}">{}</a>)", kind_names[kind],
      overview.devices.size() > 1 ? fmt::format("&amp;devices={}", device) : "", with_commas(count));
  return fmt::format(R"(<td class="total {}" data-label="{}">{}</td>)", kind_names[kind], label_of(kind),
                     count > 0 ? link : "0");
}

std::string device_table(const Overview& overview) {
  std::vector<size_t> kinds;
  for (size_t kind = 0; kind < kind_names.size(); ++kind) {
    if (std::ranges::any_of(overview.devices, [&](const auto& one) { return one.of_kind[kind] > 0; }))
      kinds.push_back(kind);
  }
  std::string table = fmt::format("{}<thead><tr><th>device</th><th>driver</th>", table_start);
  for (const size_t kind : kinds) table += fmt::format(R"(<th class="total">{}</th>)", label_of(kind));
  table += "</tr></thead>\n";
  for (size_t place = 0; place < overview.devices.size(); ++place) {
    const results::Device& device = overview.devices[place].device;
    table += fmt::format("<tr><th>{}</th><td>{} {}</td>", as_text(device.name), as_text(device.platform),
                         as_text(device.driver_version));
    for (const size_t kind : kinds) table += total_cell(overview, place, kind);
    table += "</tr>\n";
  }
  return table + "</table>\n";
}

std::string cause_row(const results::Cause& cause) {
  const results::Result& example = cause.example;
  const auto line = [](std::string_view name, std::string_view text) {
    return text.empty() ? "" : fmt::format("<br><b>{}:</b> {}", name, as_text(text));
  };
  return fmt::format(
      "<tr><td>{}</td><td>{}</td><td>{}</td><td><code>{}</code>{}{}{}{}{}{}</td></tr>\n",
      name_of(cause.severity), with_commas(cause.members.size()), with_commas(cause.known),
      as_text(cause.key()), line("Such as", fmt::format("{} on {}", example.id, example.device)),
      line("Message", gist(example.message)), line("Rule", example.rule),
      line("Baseline", example.baseline_comment),
      line("Not listed by the driver", example.unlisted_extension), line("Rerun", example.rerun));
}

std::string cause_table(std::string_view title, std::span<const results::Cause* const> causes) {
  constexpr size_t most_rows = 1000;
  if (causes.empty()) return "";
  std::string table =
      fmt::format("<h2>{}</h2>\n{}<tr><th>severity</th><th>failures</th><th>known</th><th>cause</th></tr>\n",
                  title, table_start);
  for (const results::Cause* cause : causes.first(std::min(causes.size(), most_rows)))
    table += cause_row(*cause);
  table += "</table>\n";
  if (causes.size() > most_rows) table += fmt::format("<p>And {} more.</p>\n", causes.size() - most_rows);
  return table;
}

std::string bullet_list(std::string_view title, const std::vector<std::string>& items) {
  if (items.empty()) return "";
  std::string list = fmt::format("<h2>{}</h2>\n<ul>\n", title);
  for (const std::string& item : items) list += fmt::format("<li>{}</li>\n", as_text(gist(item)));
  return list + "</ul>\n";
}

}  // namespace

std::string summary_markup(const Source& run, const Overview& overview) {
  return fmt::format("{}<div id=\"summary\">\n{}{}</div>", origin_of(run.header()), headline_of(run.totals()),
                     device_table(overview));
}

std::string causes_markup(const Overview& overview) {
  std::vector<const results::Cause*> causes = overview.causes.by_severity();
  const auto known = std::ranges::stable_partition(
      causes, [](const results::Cause* cause) { return cause->known < cause->members.size(); });
  return bullet_list("Problems outside any sub-test", overview.problems) +
         cause_table("New failures, by cause", {causes.begin(), known.begin()}) +
         cause_table("Known failures, by cause", known) + bullet_list("Findings", overview.findings);
}

}  // namespace ocltst::reports
