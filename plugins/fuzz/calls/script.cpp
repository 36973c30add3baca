#include "script.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ocltst::fuzz::calls {
namespace {

std::map<std::string, size_t> last_uses(const std::vector<Statement>& statements) {
  std::map<std::string, size_t> last;
  for (size_t i = 0; i < statements.size(); ++i) {
    last[statements[i].result] = i;
    for (const std::string& name : statements[i].needs) last[name] = i;
    for (const Argument& argument : statements[i].arguments) {
      for (const Argument::Term& term : argument.terms) last[term.variable] = i;
    }
  }
  return last;
}

Statement release_of(const std::string& name, const Variable& what) {
  Statement release{what.release.ends_with("KHR") ? Statement::kExtension : Statement::kCall,
                    what.release,
                    {variable(name)}};
  if (what.release == "clSVMFree") release.arguments = {variable("context"), variable(name)};
  return release;
}

}  // namespace

Argument number(uint64_t value, std::string text) {
  return {Argument::kNumber, text.empty() ? std::to_string(value) : std::move(text), value};
}

Argument flags(const Arguments& each) {
  uint64_t value = 0;
  std::string text;
  for (const Argument& flag : each) {
    value |= flag.number;
    text += (text.empty() ? "" : " | ") + flag.text;
  }
  return number(value, text);
}

Argument null() { return {Argument::kPointer, "NULL"}; }

Argument variable(const std::string& name, size_t offset) {
  return moved_by({Argument::kPointer, {}, 0, {{name}}}, offset);
}

Argument moved_by(Argument pointer, size_t offset) {
  pointer.number += offset;
  pointer.text = pointer.terms[0].variable;
  for (const Argument::Term& term : std::span(pointer.terms).subspan(1))
    pointer.text += fmt::format(" + {} * {}", term.factor, term.variable);
  if (pointer.number != 0) pointer.text += fmt::format(" + {}", pointer.number);
  return pointer;
}

Argument address_of(const std::string& name) { return {Argument::kAddress, "&" + name, 0, {{name}}}; }

Argument list_of(std::string_view type, const std::vector<std::string>& names) {
  if (names.empty()) return null();
  if (names.size() == 1 && type.starts_with("cl_")) return address_of(names[0]);
  Argument list{Argument::kData, fmt::format("({}[]){{{}}}", type, fmt::join(names, ", "))};
  for (const std::string& name : names) list.terms.push_back({name, list.terms.size() * sizeof(void*)});
  list.data.resize(names.size() * sizeof(void*));
  return list;
}

Argument data(std::string text, const void* bytes, size_t size) {
  const auto* first = static_cast<const uint8_t*>(bytes);
  return {Argument::kData, std::move(text), 0, {}, Bytes(first, first + size)};
}

Argument sizes(const Triple& values) {
  return data(fmt::format("XYZ({})", fmt::join(values, ", ")), values.data(), sizeof values);
}

Argument uints(const std::vector<cl_uint>& values) {
  return data(fmt::format("(cl_uint[]){{{}}}", fmt::join(values, ", ")), values.data(),
              values.size() * sizeof(cl_uint));
}

void append(Arguments& to, const Arguments& more) { to.insert(to.end(), more.begin(), more.end()); }

std::string Script::declare(const std::string& stem, Variable what) {
  size_t count = 1;
  while (variables.contains(stem + std::to_string(count))) ++count;
  declared.push_back(stem + std::to_string(count));
  variables[declared.back()] = std::move(what);
  return declared.back();
}

void Script::call(std::string function, Arguments arguments, std::string result) {
  statements.push_back({Statement::kCall, std::move(function), std::move(arguments), std::move(result)});
}

void Script::add_releases() {
  auto last = last_uses(statements);
  // The newest first, since a buffer must go before the SVM under it.
  std::vector<std::string> alive(declared.rbegin(), declared.rend());
  std::erase_if(alive, [&](const std::string& name) { return variables[name].release.empty(); });
  std::vector<Statement> all;
  size_t unset_user_events = 0;
  for (size_t i = 0; i < statements.size(); ++i) {
    unset_user_events += statements[i].function == "clCreateUserEvent" ? 1 : 0;
    unset_user_events -= statements[i].function == "clSetUserEventStatus" ? 1 : 0;
    all.push_back(std::move(statements[i]));
    // To release anything while a command waits for a user event is undefined.
    if (unset_user_events != 0) continue;
    std::erase_if(alive, [&](const std::string& name) {
      if (!variables[name].released_early || last[name] > i) return false;
      all.push_back(release_of(name, variables[name]));
      features.emplace("early_release");
      return true;
    });
  }
  for (const std::string& name : alive) all.push_back(release_of(name, variables[name]));
  statements = std::move(all);
}

}  // namespace ocltst::fuzz::calls
