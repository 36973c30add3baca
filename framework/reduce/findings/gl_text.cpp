#include "gl_text.hpp"

#include <fmt/format.h>

#include <ocltst/abi/module.h>
#include <ocltst/replay/emit/c_text.hpp>

#include "gl_runtime.hpp"

namespace ocltst::findings {
namespace {

bool makes_gl_context(const GlStep& step) { return step.function().ends_with("CreateContext"); }

// By the address that the test had: the file's variable.
std::map<uint64_t, std::string> gl_objects_of(const RecordedFailure& record) {
  std::map<uint64_t, std::string> names;
  for (const GlStep& step : record.gl_steps) {
    if (step.call.result == 0) continue;
    if (makes_gl_context(step))
      names.insert({{step.call.result, "gl_context"}, {step.call.arguments[0], "gl_display"}});
    names.try_emplace(step.call.result, fmt::format("gl_object{}", names.size()));
  }
  return names;
}

void require_repeatable(const RecordedFailure& record) {
  if (std::ranges::count_if(record.gl_steps, makes_gl_context) != 1)
    throw Obstacle("it does not have just one GL context of the SDK's");
  for (const GlStep& step : record.gl_steps) {
    const auto is_letter = [](unsigned char letter) { return std::isalnum(letter) != 0; };
    if (!step.call.is_repeatable || step.call.argument_count > step.call.arguments.size() ||
        !std::ranges::all_of(step.function(), is_letter))
      throw Obstacle(fmt::format("C cannot repeat its {}", step.function()));
  }
}

// Gives its lines, and adds what they need.
std::string spell_gl_call(const RecordedFailure& record, size_t place,
                          const std::map<uint64_t, std::string>& objects, std::string& definitions) {
  const auto& [call, data, after_call] = record.gl_steps[place];
  const std::string name = gl_data_name(place);
  std::vector<std::string> arguments;
  for (size_t position = 0; position < call.argument_count; ++position) {
    constexpr uint64_t least_constant = 0x500;
    const uint64_t word = call.arguments[position];
    if (call.has_data && position == call.data_position) {
      arguments.push_back(fmt::format("(Word){}", name));
    } else if (objects.contains(word)) {
      arguments.push_back(objects.at(word));
    } else {
      arguments.push_back(word < least_constant ? std::to_string(word) : fmt::format("{:#x}", word));
    }
  }
  if (arguments.empty()) arguments.emplace_back("0");
  const std::string_view function = record.gl_steps[place].function();
  std::string lines = fmt::format("GL({}, {});\n", function, fmt::join(arguments, ", "));
  if (call.result != 0) {
    definitions += fmt::format("static Word {};\n", objects.at(call.result));
    lines = fmt::format("{} = {}", objects.at(call.result), lines);
  }
  lines.insert(0, "  ");
  if (!call.has_data) return lines;
  const bool is_filled = call.is_output || replay::repeated_part(data).size() == 1;
  definitions +=
      fmt::format("static _Alignas(16) unsigned char {}[{}]{};\n", name, std::max<size_t>(data.size(), 1),
                  is_filled ? "" : fmt::format(" = {{{}}}", replay::c_bytes(data)));
  // Later calls have the names that the test got.
  if (function.starts_with("glGen"))
    return lines + fmt::format("  require(*(unsigned*){} == {}, \"getting the same name\");\n", name,
                               trace::load<cl_uint>(data));
  const auto filler = static_cast<uint8_t>(call.is_output ? replay::poison_byte : data[0]);
  return is_filled ? fmt::format("  memset({0}, {1:#x}, sizeof {0});\n{2}", name, filler, lines) : lines;
}

}  // namespace

std::string gl_data_name(size_t place) { return fmt::format("gl_data{}", place); }

void use_own_gl_objects(replay::Script& script, const RecordedFailure& record) {
  const auto is_of_gl = [](const replay::Operand& item) {
    return item.spelling && std::string_view(item.spelling) == "CL_GL_CONTEXT_KHR";
  };
  const bool shares = std::ranges::any_of(script.steps, [&](const replay::Step& step) {
    return step.kind == replay::Step::Kind::call &&
           std::ranges::any_of(step.items_of(api::Part::properties), is_of_gl);
  });
  if (!shares && record.gl_steps.empty()) return;
  require_repeatable(record);
  const auto objects = gl_objects_of(record);
  const auto rename = [&](replay::Operand& operand, std::string_view cast) {
    if (operand.kind == replay::Operand::Kind::number && objects.contains(operand.number))
      operand.spelling = replay::interned(fmt::format("{}{}", cast, objects.at(operand.number)));
  };
  for (replay::Step& step : script.steps) {
    for (replay::Operand& operand : step.operands) {
      rename(operand, "(void*)");
      // The file includes no header of GL.
      if (operand.spelling && std::string_view(operand.spelling).starts_with("GL_"))
        operand.spelling = replay::interned(fmt::format("{:#x} /* {} */", operand.number, operand.spelling));
      for (replay::Operand& item : operand.items) rename(item, "");
    }
  }
}

void add_gl_calls(replay::CAdditions& additions, const replay::Script& arranged,
                  const RecordedFailure& record) {
  const auto context = std::ranges::find_if(record.gl_steps, makes_gl_context);
  if (context == record.gl_steps.end()) return;
  additions.definitions += gl_runtime::calls;
  additions.start += "  start_gl();\n";
  const auto objects = gl_objects_of(record);
  for (size_t place = 0; place < record.gl_steps.size(); ++place) {
    if (makes_gl_context(record.gl_steps[place])) continue;
    const auto next = std::ranges::find_if(arranged.steps, [&](const replay::Step& step) {
      return step.number > record.gl_steps[place].after_call && step.inside == replay::none;
    });
    (next == arranged.steps.end() ? additions.end : additions.before[next - arranged.steps.begin()]) +=
        spell_gl_call(record, place, objects, additions.definitions);
  }
  additions.definitions += context->call.gl == OCLTST_GL_GLX ? gl_runtime::glx : gl_runtime::egl;
}

}  // namespace ocltst::findings
