#include "case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::fuzz {

std::string CaseName::id() const {
  return protocol::subtest_id(test.module->file.name, generator(), fmt::format("seed{}", number));
}

std::map<std::string, std::string> CaseName::params() const {
  std::map<std::string, std::string> params = {{"first", std::to_string(number)}, {"count", "1"}};
  if (!without.empty()) params["without"] = fmt::format("{}", fmt::join(without, ","));
  if (!edits.empty()) params["edits"] = fmt::format("{}", fmt::join(edits, ","));
  return params;
}

bool Traits::includes(const Traits& part) const {
  return std::ranges::includes(features, part.features) && std::ranges::includes(operations, part.operations);
}

CaseRun CaseRun::of(CaseName name, results::Result result) {
  CaseRun run{.name = std::move(name), .result = std::move(result)};
  run.symptom = symptom_of(run.result);
  run.result.id = run.name.id();
  run.result.index = static_cast<uint32_t>(run.name.number);
  for (const std::filesystem::path file : std::exchange(run.result.attachments, {})) {
    if (file.stem() == "reproducer") {
      run.reproducer = base::read_file(file);
      run.extension = file.extension();
    } else if (file.stem() == "description") {
      const std::string text = base::read_file(file);
      run.is_described = true;
      run.traits = {names_in(field_of(text, "Features")), names_in(field_of(text, "Operations"))};
      run.candidates = base::number_in<size_t>(field_of(text, "Candidates")).value_or(0);
      run.generating_seconds = base::real_in(field_of(text, "Seconds")).value_or(0);
    }
  }
  return run;
}

}  // namespace ocltst::fuzz
