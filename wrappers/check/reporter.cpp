#include "reporter.hpp"

namespace ocltst::check {

constexpr size_t most_alike = 10;

void Reporter::report(api::NoteKind kind, std::string_view mistake, const api::Function& function,
                      const std::string& details) {
  if (++counts_[{kind, mistake, function.name}] > most_alike) return;
  api::Wrapper::note(kind, std::string(mistake) + ": " + details);
}

void Reporter::finish() {
  for (const auto& [key, count] : counts_) {
    if (count <= most_alike) continue;
    const auto& [kind, mistake, function] = key;
    api::Wrapper::note(kind, std::string(mistake) + ": " + std::to_string(count - most_alike) +
                                 " more from " + std::string(function));
  }
  counts_.clear();
}

}  // namespace ocltst::check
