#include "rules.hpp"

#include <CL/cl.h>

#include <algorithm>

namespace ocltst::check {
namespace {

using api::Lifetime;
using api::Type;

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return name.find(word) != std::string_view::npos; });
}

bool is_object(const api::Parameter& parameter) {
  if (parameter.type == Type::pointer) return parameter.lifetime != Lifetime::unchanged;
  return parameter.type == Type::svm || (parameter.is_handle() && parameter.type != Type::platform);
}

Action action_of(const api::Function& function) {
  const std::string_view name = function.name;
  const auto& parameters = function.parameters;
  if (function.result.type == Type::mem && mentions(name, {"FromGL", "FromEGL"})) return Action::share;
  if (mentions(name, {"AcquireGLObjects", "AcquireEGLObjects"})) return Action::acquire;
  if (mentions(name, {"ReleaseGLObjects", "ReleaseEGLObjects"})) return Action::hand_back;
  if (name.starts_with("clEnqueueSVMMap")) return Action::map_svm;
  if (name.starts_with("clGetExtensionFunctionAddress")) return Action::query_address;
  if (name == "clCloneKernel") return Action::clone;
  if (name.starts_with("clSetKernelArg") && parameters.size() > 2 && parameters[0].type == Type::kernel) {
    return Action::set_argument;
  }
  const bool ends_a_map = std::ranges::any_of(parameters, [](const api::Parameter& parameter) {
    return parameter.type == Type::mapped && parameter.lifetime == Lifetime::released;
  });
  return ends_a_map || mentions(name, {"Unmap"}) ? Action::unmap : Action::none;
}

}  // namespace

Rules::Rules(const api::Function& function)
    : action(action_of(function)),
      is_command(function.name.starts_with("clEnqueue")),
      returns_object(is_object(function.result) && function.result.lifetime == Lifetime::created) {
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const api::Parameter& parameter = function.parameters[i];
    const bool may_name_object =
        parameter.type == Type::kernel_argument || parameter.type == Type::image_desc;
    if (!parameter.out && (is_object(parameter) || may_name_object)) inputs.push_back(i);
    if (parameter.out && is_object(parameter)) outputs.push_back(i);
    if (parameter.type == Type::callback) callback = i;
    if (parameter.type == Type::user_data) user_data = i;
    if (parameter.type == Type::info && parameter.length) answer = i;
  }
}

std::string_view noun_of(const api::Function& maker, const api::Parameter& made) {
  switch (made.type) {
    case Type::device:
      return "device";
    case Type::context:
      return "context";
    case Type::queue:
      return "queue";
    case Type::mem:
      if (mentions(maker.name, {"Image", "Texture", "Renderbuffer"})) return "image";
      if (mentions(maker.name, {"Pipe"})) return "pipe";
      return mentions(maker.name, {"Buffer"}) ? "buffer" : "mem";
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

int32_t refusal_of(const api::Function& function, const api::Parameter& parameter) {
  if (parameter.type == Type::event && parameter.name == "event_wait_list") return CL_INVALID_EVENT_WAIT_LIST;
  if (parameter.type == Type::kernel_argument) return CL_INVALID_MEM_OBJECT;
  if (parameter.type == Type::image_desc) return CL_INVALID_IMAGE_DESCRIPTOR;
  if (parameter.type == Type::handle && !function.errors.empty()) return function.errors.front();
  return api::invalid_handle_error(parameter.type).value_or(CL_INVALID_VALUE);
}

bool may_make(std::string_view function, Type type) {
  for (const std::string_view verb : {"clGet", "clSet", "clRetain", "clRelease", "clIcd"}) {
    if (function.starts_with(verb)) return false;
  }
  return !function.starts_with("clEnqueue") || type == Type::event;
}

}  // namespace ocltst::check
