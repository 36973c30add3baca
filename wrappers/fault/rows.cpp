#include "rows.hpp"

#include <algorithm>

#include <ocltst/common/allocations.hpp>

namespace ocltst::fault {

std::optional<size_t> query_position(const api::Function& function) {
  return function.position_of(Part::answer) ? function.position_of(Part::question) : std::nullopt;
}

bool reports_status(const api::Function& function) {
  return function.result.type == api::Type::status || function.errcode;
}

bool allocates_by_size(const api::Function& function) {
  return common::allocates(function) && function.position_of(Part::size);
}

api::Word subject_of(const api::Call& call, api::Type type) {
  const auto& parameters = call.function.parameters;
  return !parameters.empty() && parameters[0].type == type && !parameters[0].is_indirect() ? call.arguments[0]
                                                                                           : 0;
}

bool is_answer(const api::Function& function, size_t position) {
  const api::Parameter& parameter = function.parameters[position];
  return parameter.out && parameter.lifetime != api::Lifetime::created && function.errcode != position &&
         function.position_of(Part::sync_point) != position &&
         function.position_of(Part::command) != position &&
         std::ranges::count(function.parameters, position, &api::Parameter::length_needed) == 0;
}

}  // namespace ocltst::fault
