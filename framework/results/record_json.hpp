// The journal's spelling of each record.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include <ocltst/results/records.hpp>

namespace ocltst::results {

inline constexpr int journal_version = 1;

// The first alternative stands for a type that this release does not know.
using Record =
    std::variant<std::monostate, RunHeader, Result, Attempt, Problem, Trial, Start, Resumption, Totals>;

// One line of JSON, for any alternative of Record. Bytes that are not UTF-8 become U+FFFD.
template <typename Kind>
std::string line_of(const Kind& record);

// Throws if `line` is no record, or opens a journal of a newer version.
Record parse_record(std::string_view line);

}  // namespace ocltst::results
