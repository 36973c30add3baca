#include "reporter.hpp"

#include <ocltst/base/text.hpp>
#include <ocltst/host/note_codes.hpp>

namespace ocltst::common {

namespace {

constexpr size_t most_alike = 10;

std::string code_of(std::string_view mistake) { return base::replaced(std::string(mistake), " ", "-"); }

}  // namespace

void Reporter::report(api::NoteKind kind, std::string_view mistake, const api::Function& function,
                      const std::string& details, std::string_view data) {
  if (++counts_[{kind, mistake, function.name}] > most_alike) return;
  api::Wrapper::note(kind, std::string(mistake) + ": " + details, code_of(mistake), data);
}

void Reporter::report_undecided(std::string_view mistake, const api::Function& function,
                                const std::string& details) {
  if (++counts_[{api::NoteKind::warning, mistake, function.name}] > most_alike) return;
  api::Wrapper::note(api::NoteKind::warning, std::string(mistake) + ": " + details, api::codes::undecided);
}

void Reporter::finish() {
  for (const auto& [key, count] : counts_) {
    if (count <= most_alike) continue;
    const auto& [kind, mistake, function] = key;
    api::Wrapper::note(kind,
                       std::string(mistake) + ": " + std::to_string(count - most_alike) + " more from " +
                           std::string(function),
                       code_of(mistake));
  }
  counts_.clear();
}

}  // namespace ocltst::common
