#include "kernels.hpp"

#include <ocltst/kernel_source/preprocessor.hpp>

namespace ocltst::replay {

std::string text_of(const Script& script, const Operand* operand) {
  return operand && operand->kind == Operand::Kind::text ? script.bytes_of(operand->index) : "";
}

std::optional<std::string> source_given_to(const Script& script, const Step& step) {
  const Operand* strings = step.operand(Part::source);
  if (!strings) return std::nullopt;
  std::string source;
  for (const Operand& string : strings->items) source += text_of(script, &string);
  std::erase(source, '\0');
  return source;
}

Kernels::Program Kernels::link(const Operand& inputs) const {
  Program linked{.is_all_source = true};
  for (const Operand& input : inputs.items) {
    const auto part = programs_.find(input.index);
    linked.is_all_source &= part != programs_.end() && part->second->is_all_source;
    if (part == programs_.end()) continue;
    for (const Unit& unit : part->second->units) {
      if (std::ranges::count(linked.units, unit.build, &Unit::build) == 0) linked.units.push_back(unit);
    }
  }
  return linked;
}

bool may_make_variables(const Script& script, const Step& step) {
  if (step.result != none) return step.makes(api::Type::program) && !step.operand(Part::source);
  const std::string options = step.does(Effect::builds) ? text_of(script, step.operand(Part::options)) : "";
  return options.find("-cl-std=") != options.rfind("-cl-std=CL1");
}

bool Kernels::follow(const Step& step) {
  if (step.kind != Step::Kind::call || step.has_failed) return false;
  const Operand* program = step.operand(api::Type::program);
  if (step.operand(Part::source)) {
    creations_[step.result] = &step;
  } else if (const Operand* inputs = step.list(api::Type::program);
             inputs && step.makes(api::Type::program)) {
    programs_[step.result] = std::make_shared<Program>(link(*inputs));
  } else if (program && step.does(Effect::builds) && creations_.contains(program->index)) {
    programs_[program->index] =
        std::make_shared<Program>(Program{{{creations_[program->index], &step}}, true});
  } else if (program && step.makes(api::Type::kernel)) {
    Kernel& made = kernels_[step.result] = {text_of(script_, step.operand(Part::name))};
    if (programs_.contains(program->index)) made.program = programs_[program->index];
  } else if (step.does(Effect::clones) && step.makes(api::Type::kernel)) {
    kernels_[step.result] = kernels_[step.operands[0].index];
  } else if (step.does(Effect::launches)) {
    launched_ = &kernels_[step.operand(Part::kernel)->index];
    return true;
  }
  return false;
}

std::map<std::string, std::string> Kernels::headers_of(const Step& build) const {
  std::map<std::string, std::string> headers;
  const Operand* programs = build.list(api::Type::program);
  const Operand* names = build.list(api::Type::string);
  for (size_t at = 0; programs && names && at < std::min(programs->items.size(), names->items.size()); ++at) {
    if (const auto made = creations_.find(programs->items[at].index); made != creations_.end())
      headers.emplace(text_of(script_, &names->items[at]),
                      source_given_to(script_, *made->second).value_or(""));
  }
  return headers;
}

const kernel_source::Functions& Kernels::functions() {
  Program& program = *launched_->program;
  if (program.functions) return *program.functions;
  kernel_source::Functions& found = program.functions.emplace();
  try {
    for (const auto& [creation, build] : program.units) {
      found.add(
          kernel_source::preprocessed({source_given_to(script_, *creation).value_or(""),
                                       text_of(script_, build->operand(Part::options)), headers_of(*build)}));
    }
  } catch (const kernel_source::TooComplex&) {
    program.is_too_complex = true;
  }
  return found;
}

kernel_source::Parameter Kernels::parameter(size_t place) { return functions().parameter(name(), place); }

bool Kernels::mentions_printf(const Unit& unit) const {
  std::string all = source_given_to(script_, *unit.creation).value_or("") +
                    text_of(script_, unit.build->operand(Part::options));
  for (const auto& [name, header] : headers_of(*unit.build)) all += header;
  return all.find("printf") != std::string::npos;
}

bool Kernels::may_print() {
  Program& program = *launched_->program;
  if (!program.mentions_printf)
    program.mentions_printf =
        std::ranges::any_of(program.units, [&](const Unit& unit) { return mentions_printf(unit); });
  const auto [entry, is_new] = program.printing.try_emplace(name());
  if (is_new && *program.mentions_printf)
    entry->second = functions().may_reach(name(), "printf") || program.is_too_complex;
  return entry->second;
}

}  // namespace ocltst::replay
