#include "regex_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>

namespace ocltst::runner {
namespace {

constexpr size_t most_expressions = 100'000;
constexpr size_t longest_expression = 4096;
constexpr int64_t expressions_mib = 512;

re2::RE2::Options regex_options() {
  re2::RE2::Options options(re2::RE2::Quiet);
  options.set_case_sensitive(false);
  options.set_never_capture(true);
  options.set_max_mem(expressions_mib << 20);
  return options;
}

std::runtime_error too_complex(const Entry& last) {
  return std::runtime_error(fmt::format("{}: the expressions up to here are over the limit of {} MiB",
                                        last.origin, expressions_mib));
}

}  // namespace

RegexList::RegexList(const std::vector<Entry>& entries)
    : entries_(entries), set_(regex_options(), RE2::UNANCHORED) {
  if (entries.size() > most_expressions) {
    throw std::runtime_error(fmt::format("{}: over the limit of {} expressions",
                                         entries[most_expressions].origin, most_expressions));
  }
  for (const auto& [text, origin] : entries) {
    if (text.size() > longest_expression)
      throw std::runtime_error(
          fmt::format("{}: over the limit of {} characters", origin, longest_expression));
    if (std::string why; set_.Add(text, &why) < 0)
      throw std::runtime_error(fmt::format("{}: '{}' is no regular expression: {}", origin, text, why));
  }
  if (!is_empty() && !set_.Compile()) throw too_complex(entries.back());
  refuse_catch_alls();
}

// These ids share nothing but their form, so what matches both tells no sub-test from another.
void RegexList::refuse_catch_alls() const {
  std::vector<const Entry*> both;
  std::ranges::set_intersection(matching("qzq/Jxj/k_7"), matching("wvwv/Yb/fgfg"), std::back_inserter(both));
  if (both.empty()) return;
  throw std::runtime_error(fmt::format("{}: '{}' matches every sub-test; look for a stray | or *",
                                       both.front()->origin, both.front()->text));
}

std::vector<const Entry*> RegexList::matching(const std::string& id) const {
  if (is_empty()) return {};
  std::vector<int> places;
  re2::RE2::Set::ErrorInfo error{};
  set_.Match(id, &places, &error);
  if (error.kind != re2::RE2::Set::kNoError) throw too_complex(entries_.back());
  std::ranges::sort(places);
  std::vector<const Entry*> found;
  found.reserve(places.size());
  for (const int place : places) found.push_back(&entries_[place]);
  return found;
}

}  // namespace ocltst::runner
