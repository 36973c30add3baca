#include "symptom.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include <ocltst/results/death_site.hpp>
#include <ocltst/results/last_words.hpp>

namespace ocltst::fuzz {
namespace {

constexpr std::string_view without_stack = "its thread has no stack left";
constexpr std::string_view in_allocator = "the heap is corrupt";
// With any code, since NVIDIA has its own for a kernel that faults.
constexpr std::string_view failed_command = "clWaitForEvents returned ";

std::string crash_detail(const results::Result& result) {
  using Kind = results::CrashSite::Kind;
  const results::Death& death = *result.death;
  const results::CrashSite site = crash_site_of(death, result.output);
  switch (site.kind) {
    case Kind::kernel:
      return std::string(results::in_kernel);
    case Kind::corrupt_heap:
      return std::string(in_allocator);
    case Kind::no_stack:
      return std::string(without_stack);
    case Kind::assertion:
      return site.assertion;
    case Kind::frames:
      break;
  }
  const std::string end = death.exit_code ? fmt::format("exit code {}", *death.exit_code) : death.signal;
  if (!site.frames.empty()) return fmt::format("{} in {}", end, fmt::join(site.frames, " < "));
  const bool is_in_call = !death.threads.empty() && !death.threads.front().in_flight.empty();
  return is_in_call ? fmt::format("{} in {}", end, death.threads.front().in_flight.back()) : end;
}

}  // namespace

Symptom Symptom::parse(std::string_view text) {
  const size_t colon = text.find(": ");
  if (colon == std::string_view::npos) return {std::string(text), ""};
  return {std::string(text.substr(0, colon)), std::string(text.substr(colon + 2))};
}

bool Symptom::is_vague() const {
  return is_wrong_data() || (kind == "error" && detail.starts_with(failed_command)) ||
         (kind == "crash" &&
          (detail == results::in_kernel || detail == without_stack || detail == in_allocator));
}

bool Symptom::is_like(const Symptom& other) const {
  return *this == other || (is_wrong_data() == other.is_wrong_data() && is_vague() && other.is_vague());
}

Symptom symptom_of(const results::Result& result) {
  if (result.status == results::Status::crash) return {"crash", crash_detail(result)};
  if (result.status == results::Status::timeout) return {"hang", hang_site_of(*result.death)};
  const auto first = std::ranges::find(result.statements, true, &results::Statement::is_failure);
  if (first == result.statements.end()) return {};
  const std::string line = first->text.substr(0, first->text.find('\n'));
  if (!first->wrapper.empty())
    return {"wrapper",
            first->wrapper + ", " + (first->code.empty() ? results::generalised(line) : first->code)};

  static const RE2 refusal(R"(\b(cl[A-Z]\w+).* returned (CL_\w+|NULL|[^ ]*-\d+))");
  std::string function;
  std::string code;
  if (!RE2::PartialMatch(line, refusal, &function, &code)) return {"wrong data", ""};
  if (function == "clBuildProgram")
    return {"build", results::first_complaint_in(first->text.substr(line.size()))};
  return {"error", fmt::format("{} returned {}", function, code)};
}

}  // namespace ocltst::fuzz
