#include "sources.hpp"

#include <ocltst/base/text.hpp>
#include <ocltst/trace/format/trace_format.hpp>
#include <ocltst/trace/writer/readable.hpp>

namespace ocltst::common {

kernel_source::Build build_of(const api::Call& call, const std::function<std::string(api::Word)>& source_of) {
  trace::ReadableMemory memory;
  const auto text_at = [&](api::Word address) {
    return std::string(address != 0 ? memory.string(address) : "");
  };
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
  return build;
}

}  // namespace ocltst::common
