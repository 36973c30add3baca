// The one place where a name stands for a meaning. Every built-in row gives its effects itself.
#include <algorithm>

#include "effects_text.hpp"

namespace ocltst::api {
namespace {

bool mentions(const Function& function, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](auto word) { return function.name.find(word) != std::string::npos; });
}

const Parameter* first_input(const Function& function, Type type, bool is_array = false) {
  const auto found = std::ranges::find_if(function.parameters, [&](const Parameter& parameter) {
    return parameter.type == type && !parameter.out &&
           (is_array ? !!parameter.length : !parameter.is_array());
  });
  return found == function.parameters.end() ? nullptr : &*found;
}

// " size=size", if there is such a number.
std::string size_by_name(const Function& function) {
  const auto position = function.position_of("size");
  if (!position) return "";
  const Parameter& size = function.parameters[*position];
  return size.type == Type::size && !size.is_indirect() ? " size=size" : "";
}

std::string effects_of_command(const Function& function) {
  std::string text = "enqueues";
  if (first_input(function, Type::kernel)) text += " launches";
  const bool has_pointer = first_input(function, Type::mapped) || first_input(function, Type::svm);
  if (has_pointer && mentions(function, {"Unmap"})) return text + " unmaps";
  for (const Parameter& parameter : function.parameters) {
    const bool is_memory = (parameter.type == Type::mem || parameter.type == Type::svm) && !parameter.out;
    if (parameter.type == Type::mapped && parameter.lifetime == Lifetime::released && has_pointer) {
      return text + " unmaps";
    }
    if (is_memory && function.result.type == Type::mapped) {
      text += " maps(" + parameter.name + size_by_name(function) + ")";
    } else if (is_memory && parameter.lifetime == Lifetime::unchanged) {
      text += " uses(" + parameter.name + ")";
    } else if (parameter.type == Type::host && !parameter.length) {
      text += (parameter.out ? " writes(" : " reads(") + parameter.name + size_by_name(function) + ")";
    }
  }
  return text;
}

bool sets_argument(const Function& function) {
  const auto& parameters = function.parameters;
  return function.name.starts_with("clSetKernelArg") && parameters.size() > 2 &&
         first_input(function, Type::kernel) == &parameters[0] &&
         first_input(function, Type::uint32) == &parameters[1] && !parameters.back().out;
}

bool registers_destructor(const Function& function) {
  const Parameter* callback = first_input(function, Type::callback);
  return callback && (callback->group == "mem" || callback->group == "context") &&
         first_input(function, callback->group == "mem" ? Type::mem : Type::context) ==
             function.parameters.data();
}

bool gives_event(const Function& function) {
  return std::ranges::any_of(function.parameters, [](const Parameter& parameter) {
    return parameter.type == Type::event && parameter.lifetime == Lifetime::created;
  });
}

}  // namespace

std::string implied_effects(Function& function) {
  Parameter& result = function.result;
  if (result.type == Type::mem && result.group.empty()) {
    if (mentions(function, {"Buffer"})) result.group = "buffer";
    if (mentions(function, {"Pipe"})) result.group = "pipe";
    if (mentions(function, {"Image", "Texture", "Renderbuffer"})) result.group = "image";
  }
  if (first_input(function, Type::queue) && (function.name.starts_with("clEnqueue") || gives_event(function)))
    return effects_of_command(function);
  if (function.name.starts_with("clGet")) return "queries";
  if (mentions(function, {"Unmap"}) &&
      (first_input(function, Type::mapped) || first_input(function, Type::svm)))
    return "unmaps";
  if (registers_destructor(function)) return "on_destruction";
  if (sets_argument(function))
    return "sets_argument index=" + function.parameters[1].name + " value=" + function.parameters.back().name;
  return result.lifetime == Lifetime::created ? size_by_name(function) : "";
}

}  // namespace ocltst::api
