#include "headers.hpp"

#include <ocltst/api/wrapper.hpp>
#include <ocltst/common/programs.hpp>
#include <ocltst/common/sources/sources.hpp>

namespace ocltst::capture {

void Headers::note_program(const CapturedCall& captured) {
  std::string source = common::source_of(captured.call);
  const std::lock_guard lock(mutex_);
  sources_[captured.call.result] = std::move(source);
}

std::string Headers::source_of(api::Word program) {
  const std::lock_guard lock(mutex_);
  const auto found = sources_.find(program);
  return found == sources_.end() ? "" : found->second;
}

void Headers::attach_to_build(const CapturedCall& captured) {
  const kernel_source::Build build =
      common::build_of(captured.call, [this](api::Word program) { return source_of(program); });
  try {
    if (const auto whole = kernel_source::with_headers(build)) captured.attach(Role::whole_source, 0, *whole);
  } catch (const std::runtime_error& error) {
    api::Wrapper::note(api::NoteKind::warning,
                       std::string("a build's headers are not captured: ") + error.what());
  }
}

}  // namespace ocltst::capture
