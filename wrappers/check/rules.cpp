#include "rules.hpp"

#include <CL/cl.h>

#include <algorithm>

#include <ocltst/api/names.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::check {
namespace {

using api::Lifetime;
using api::Type;

// CL_INVALID_SEMAPHORE_KHR for a semaphore, and for a kind with no such error the row's first.
int32_t refusal_of_handle(const api::Function& function, const std::string& kind) {
  const std::string start = "CL_INVALID_" + base::upper_case(kind) + "_";
  const auto own = std::ranges::find_if(
      function.errors, [&](int32_t error) { return api::error_name(error).starts_with(start); });
  if (own != function.errors.end()) return *own;
  return function.errors.empty() ? CL_INVALID_VALUE : function.errors.front();
}

}  // namespace

Rules::Rules(const api::Function& function)
    : counted_as(api::find_function(function.name)->id),
      returns_object(is_object(function.result) && function.result.lifetime == Lifetime::created),
      unmaps(function.does(api::Effect::unmaps)) {
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const api::Parameter& parameter = function.parameters[i];
    if (parameter.out && is_object(parameter)) outputs.push_back(i);
    unmaps |= parameter.type == Type::mapped && parameter.lifetime == Lifetime::released;
  }
}

bool is_object(const api::Parameter& parameter) {
  if (parameter.type == Type::pointer) return parameter.lifetime != Lifetime::unchanged;
  return parameter.type == Type::svm || (parameter.is_handle() && parameter.type != Type::platform);
}

std::string_view noun_of(const api::Parameter& made) {
  switch (made.type) {
    case Type::device:
      return "device";
    case Type::context:
      return "context";
    case Type::queue:
      return "queue";
    case Type::mem:
      return made.group.empty() ? "mem" : std::string_view(made.group);
    case Type::program:
      return "program";
    case Type::kernel:
      return "kernel";
    case Type::event:
      return "event";
    case Type::sampler:
      return "sampler";
    case Type::svm:
      return "svm";
    case Type::pointer:
      return "pointer";
    default:
      return made.group.empty() ? "handle" : std::string_view(made.group);
  }
}

int32_t refusal_of(const api::Function& function, const api::Parameter& parameter, Type given) {
  const auto plays = [&](api::Part part) {
    const auto position = function.position_of(part);
    return position && &function.parameters[*position] == &parameter;
  };
  if (plays(api::Part::wait_list) && function.position_of(api::Part::event))
    return CL_INVALID_EVENT_WAIT_LIST;
  if (parameter.type == Type::kernel_argument)
    return given == Type::sampler ? CL_INVALID_SAMPLER : CL_INVALID_MEM_OBJECT;
  if (parameter.type == Type::handle) return refusal_of_handle(function, parameter.group);
  return api::invalid_handle_error(parameter.type).value_or(CL_INVALID_VALUE);
}

bool may_make(std::string_view function, Type type) {
  for (const std::string_view verb : {"clGet", "clSet", "clRetain", "clRelease", "clIcd"}) {
    if (function.starts_with(verb)) return false;
  }
  return !function.starts_with("clEnqueue") || type == Type::event;
}

bool may_set_arguments(std::string_view function) { return function.starts_with("clSetKernelArg"); }

}  // namespace ocltst::check
