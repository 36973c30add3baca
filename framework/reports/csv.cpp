// RFC 4180, a row for each result.
#include <fmt/format.h>

#include <iomanip>

#include <ocltst/reports/report.hpp>

namespace ocltst::reports {
namespace {

void write_cell(std::ostream& stream, std::string text) {
  // A spreadsheet would take these for the start of a formula.
  const size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string::npos)
    text.insert(0, "'");
  std::erase(text, '\0');
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) {
    stream << text;
  } else {
    stream << std::quoted(text, '"', '"');
  }
}

std::string measurements_of(const results::Result& result) {
  std::string text;
  for (const auto& measured : result.measurements) {
    text += fmt::format("{}{}: {} +- {} {}", text.empty() ? "" : "\n", measured.name, measured.value,
                        measured.spread, measured.unit);
  }
  return text;
}

}  // namespace

void write_csv(Source& run, const Destination& to) {
  to.stream << "id,status,seconds,device,index,unexpected,verdict,emulated,message,measurements,"
               "severity,cause,rule,unlisted_extension,baseline_comment\r\n";
  while (auto record = run.next()) {
    auto* result = std::get_if<results::Result>(&*record);
    if (result == nullptr) continue;
    write_cell(to.stream, std::move(result->id));
    to.stream << fmt::format(",{},{},", name_of(result->status), result->seconds);
    write_cell(to.stream, std::move(result->device));
    to.stream << fmt::format(",{},{},{},", result->index, is_unexpected(*result), name_of(result->verdict));
    write_cell(to.stream, fmt::format("{}", fmt::join(result->emulated, " ")));
    to.stream << ',';
    write_cell(to.stream, std::move(result->message));
    to.stream << ',';
    write_cell(to.stream, measurements_of(*result));
    to.stream << ',' << (result->severity ? name_of(*result->severity) : "");
    for (std::string* text :
         {&result->cause, &result->rule, &result->unlisted_extension, &result->baseline_comment}) {
      to.stream << ',';
      write_cell(to.stream, std::move(*text));
    }
    to.stream << "\r\n";
  }
}

}  // namespace ocltst::reports
