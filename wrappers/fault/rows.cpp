#include "rows.hpp"

#include <algorithm>

namespace ocltst::fault {

bool is(const api::Call& call, api::FunctionId id) { return call.function.id == static_cast<size_t>(id); }

std::optional<size_t> first_of(const api::Function& function, api::Type type) {
  const auto found = std::ranges::find(function.parameters, type, &api::Parameter::type);
  if (found == function.parameters.end()) return std::nullopt;
  return found - function.parameters.begin();
}

std::optional<size_t> query_position(const api::Function& function) {
  return first_of(function, api::Type::info) ? first_of(function, api::Type::enumeration) : std::nullopt;
}

std::optional<size_t> event_position(const api::Function& function) {
  const auto found = std::ranges::find_if(function.parameters, [](const api::Parameter& parameter) {
    return parameter.type == api::Type::event && parameter.lifetime == api::Lifetime::created;
  });
  if (found == function.parameters.end()) return std::nullopt;
  return found - function.parameters.begin();
}

bool reports_status(const api::Function& function) {
  return function.result.type == api::Type::status || function.errcode;
}

bool is_address_query(const api::Function& function) {
  return function.name.starts_with("clGetExtensionFunctionAddress");
}

bool is_answer(const api::Function& function, size_t position) {
  const api::Parameter& parameter = function.parameters[position];
  return parameter.out && parameter.lifetime != api::Lifetime::created && function.errcode != position &&
         std::ranges::count(function.parameters, position, &api::Parameter::length_needed) == 0;
}

api::Word argument(const api::Call& call, std::string_view name) {
  const auto position = call.function.position_of(name);
  return position ? call.arguments[*position] : 0;
}

}  // namespace ocltst::fault
