#include "wrapper_doubts.hpp"

#include <ocltst/host/note_codes.hpp>

namespace ocltst::runner {

void WrapperDoubts::add(const results::Code& said) {
  if (said.source.empty()) return;
  if (said.code == api::codes::armed) armed_.insert(said.source);
  if (said.code == api::codes::injected) fired_.insert(said.source);
  if (said.code == api::codes::undecided) undecided_.insert(said.source);
}

std::vector<std::string> WrapperDoubts::reasons() const {
  std::vector<std::string> reasons;
  reasons.reserve(armed_.size() + undecided_.size());
  for (const std::string& fault : armed_) {
    if (!fired_.contains(fault)) reasons.push_back("--wrap " + fault + " never fired");
  }
  for (const std::string& wrapper : undecided_)
    reasons.push_back("--wrap " + wrapper + " cannot tell whether what it warned of is a mistake");
  return reasons;
}

}  // namespace ocltst::runner
