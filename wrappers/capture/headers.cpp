#include "headers.hpp"

#include <ocltst/api/wrapper.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/kernel_source/preprocessor.hpp>

namespace ocltst::capture {

void Headers::note_program(const CapturedCall& captured) {
  const auto* strings = reinterpret_cast<const char* const*>(captured.argument("strings"));
  const auto* lengths = reinterpret_cast<const size_t*>(captured.argument("lengths"));
  std::string source;
  for (size_t index = 0; strings && index < captured.argument("count"); ++index) {
    if (!strings[index]) continue;
    source +=
        lengths && lengths[index] != 0 ? std::string_view(strings[index], lengths[index]) : strings[index];
  }
  // A length may count the terminator.
  std::erase(source, '\0');
  const std::lock_guard lock(mutex_);
  sources_[captured.call.result] = std::move(source);
}

std::string Headers::source_of(api::Word program) {
  const std::lock_guard lock(mutex_);
  const auto found = sources_.find(program);
  return found == sources_.end() ? "" : found->second;
}

void Headers::attach_to_build(const CapturedCall& captured) {
  trace::ReadableMemory memory;
  const auto text_at = [&](api::Word address) {
    return std::string(address != 0 ? memory.string(address) : "");
  };
  const auto element = [&](std::string_view array, size_t index) {
    return trace::load<api::Word>(
        memory.bytes(captured.argument(array) + index * sizeof(api::Word), sizeof(api::Word)));
  };
  kernel_source::Build build{source_of(captured.argument("program")), text_at(captured.argument("options"))};
  build.options.append(" ").append(base::variable_or("OCLTST_BUILD_OPTIONS", ""));
  for (size_t index = 0; index < std::min(captured.argument("num_input_headers"), trace::max_elements);
       ++index)
    build.headers.emplace(text_at(element("header_include_names", index)),
                          source_of(element("input_headers", index)));
  try {
    if (const auto whole = kernel_source::with_headers(build)) captured.attach(Role::whole_source, 0, *whole);
  } catch (const std::runtime_error& error) {
    api::Wrapper::note(api::NoteKind::warning,
                       std::string("a build's headers are not captured: ") + error.what());
  }
}

}  // namespace ocltst::capture
