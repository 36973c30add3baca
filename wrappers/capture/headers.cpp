#include "headers.hpp"

#include <ocltst/api/wrapper.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/common/programs.hpp>
#include <ocltst/kernel_source/preprocessor.hpp>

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
  trace::ReadableMemory memory;
  const auto text_at = [&](api::Word address) {
    return std::string(address != 0 ? memory.string(address) : "");
  };
  const api::Call& call = captured.call;
  const auto element = [&](size_t array, size_t index) {
    return trace::load<api::Word>(
        memory.bytes(call.arguments[array] + index * sizeof(api::Word), sizeof(api::Word)));
  };
  const auto array_of = [&](api::Type type) {
    const auto& parameters = call.function.parameters;
    const auto found = std::ranges::find_if(
        parameters, [&](const api::Parameter& one) { return one.type == type && one.is_array(); });
    return found == parameters.end() ? std::nullopt : std::optional<size_t>(found - parameters.begin());
  };
  kernel_source::Build build{source_of(call.arguments[0]), text_at(call.argument(api::Part::options))};
  build.options.append(" ").append(base::variable_or("OCLTST_BUILD_OPTIONS", ""));
  const auto headers = array_of(api::Type::program);
  const auto names = array_of(api::Type::string);
  for (size_t index = 0;
       headers && names && index < std::min<size_t>(call.length_of(*headers), trace::max_elements); ++index)
    build.headers.emplace(text_at(element(*names, index)), source_of(element(*headers, index)));
  try {
    if (const auto whole = kernel_source::with_headers(build)) captured.attach(Role::whole_source, 0, *whole);
  } catch (const std::runtime_error& error) {
    api::Wrapper::note(api::NoteKind::warning,
                       std::string("a build's headers are not captured: ") + error.what());
  }
}

}  // namespace ocltst::capture
