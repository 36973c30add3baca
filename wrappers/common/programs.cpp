#include "programs.hpp"

namespace ocltst::common {

std::optional<size_t> binaries_position(const api::Function& function) {
  if (function.result.type != api::Type::program) return std::nullopt;
  const auto& parameters = function.parameters;
  const auto found = std::ranges::find_if(parameters, [](const api::Parameter& one) {
    return one.type == api::Type::bytes && one.element_sizes;
  });
  return found == parameters.end() ? std::nullopt : std::optional<size_t>(found - parameters.begin());
}

std::string source_of(const api::Call& call) {
  const auto position = call.function.position_of(api::Part::source);
  const auto* strings = call.pointer<const char* const>(api::Part::source);
  const auto sizes = position ? call.function.parameters[*position].element_sizes : std::nullopt;
  const auto* lengths = sizes ? call.pointer<const size_t>(*sizes) : nullptr;
  std::string source;
  for (size_t index = 0; position && strings && index < call.length_of(*position); ++index) {
    if (!strings[index]) continue;
    source +=
        lengths && lengths[index] != 0 ? std::string_view(strings[index], lengths[index]) : strings[index];
  }
  // A length may count the terminator.
  std::erase(source, '\0');
  return source;
}

}  // namespace ocltst::common
