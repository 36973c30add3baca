#include "analysis.hpp"

#include <map>

namespace ocltst::replay {
namespace {

bool mentions(const Step& step, std::string_view word) {
  return step.function->name.find(word) != std::string::npos;
}

class Analysis {
 public:
  explicit Analysis(Script& script) : script_(script), makers_(script.variables.size(), none) {}

  void add(Step& step) {
    add_makers(step);
    if (step.inside != none) need(step, script_.callbacks[step.inside].registration);
    if (step.kind == Step::Kind::await) need_releases(step);
    if (step.kind != Step::Kind::call) return;
    follow_programs(step);
    follow_kernels(step);
    if (step.releases()) releases_[step.operands[0].index].push_back(step.origin);
    if (step.result != none && script_.variables[step.result].type == api::Type::mem)
      add_first_contents(step);
    if (step.enqueues()) add_accesses(step);
  }

 private:
  static void need(Step& step, Index other) {
    if (other < step.origin) step.needs.push_back(other);
  }

  // The first step that names a variable is the one that sets it.
  void add_makers(Step& step) {
    const auto wait_list = wait_list_position(step);
    step.for_each_variable([&](Index variable) {
      if (variable <= scratch_variable) return;
      if (makers_[variable] == none) makers_[variable] = step.origin;
      if (!wait_list || script_.variables[variable].type != api::Type::event) need(step, makers_[variable]);
    });
  }

  // A destructor's callback is due only after them.
  void need_releases(Step& step) {
    const Callback& callback = script_.callbacks[step.awaited_callback];
    if (!mentions(step, "Destructor") && !mentions(step, "ReleaseCallback")) return;
    for (const Index release : releases_[callback.subject]) need(step, release);
  }

  void follow_programs(Step& step) {
    if (step.releases() || step.retains()) return;
    step.for_each_variable([&](Index variable) {
      if (const auto build = builds_.find(variable); build != builds_.end()) need(step, build->second);
    });
    if (step.calls("clBuildProgram") || step.calls("clCompileProgram") ||
        step.calls("clSetProgramSpecializationConstant"))
      builds_[step.operands[0].index] = step.origin;
  }

  void follow_kernels(Step& step) {
    if (step.has_failed && !step.enqueues()) return;
    if (step.calls_any("clSetKernelArg") && step.operands.size() > 2) {
      arguments_[step.operands[0].index][step.operands[1].number] = step.origin;
    } else if (step.calls("clCloneKernel")) {
      arguments_[step.result] = arguments_[step.operands[0].index];
      for (const auto& [place, setter] : arguments_[step.result]) need(step, setter);
    } else if (const Operand* kernel = step.operand("kernel"); kernel && step.enqueues()) {
      for (const auto& [place, setter] : arguments_[kernel->index]) {
        need(step, setter);
        const uint64_t argument = place;
        script_.steps[setter].for_each_variable([&](Index variable) {
          const bool writes = (script_.variables[variable].flags & CL_MEM_READ_ONLY) == 0;
          const size_t count = step.accesses.size();
          add_access(step, variable, 0, std::nullopt, true, writes);
          if (step.accesses.size() > count) step.accesses.back().argument = argument;
        });
      }
    }
  }

  void add_first_contents(Step& step) {
    const Variable& made = script_.variables[step.result];
    if (made.parent == none && (made.flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0)
      add_access(step, step.result, 0, made.size, false, true);
  }

  // Without a size, it is some part of the variable's memory.
  void add_access(Step& step, Index variable, uint64_t offset, std::optional<uint64_t> size, bool reads,
                  bool writes) {
    // A command that was refused still needs its inputs, since a correct driver may run it.
    writes &= !step.has_failed;
    const Variable* object = &script_.variables[variable];
    if (object->type != api::Type::mem && object->type != api::Type::svm) return;
    Access access{variable, size ? offset : 0, size ? offset + *size : object->size, size.has_value(), reads,
                  writes};
    for (; object->parent != none; object = &script_.variables[access.root]) {
      access.root = object->parent;
      access.begin += object->offset;
      access.end += object->offset;
      // Pixels are not bytes.
      if (object->image_type != 0)
        access = {access.root, 0, script_.variables[access.root].size, false, reads, writes};
    }
    access.object = variable;
    step.accesses.push_back(access);
  }

  // The number of bytes, or for a whole image of pixels, that a command takes from a memory object.
  std::optional<uint64_t> exact_size(const Step& step, const Variable& object) const {
    const Operand* region = step.operand("region");
    if (!region) return step.operand("size") ? std::optional(step.operand("size")->number) : std::nullopt;
    uint64_t count = 1;
    for (const Operand& extent : region->items) count *= extent.number;
    return object.image_type != 0 && count == object.size ? std::optional(count) : std::nullopt;
  }

  // The names of the function and its parameters say which way the data goes.
  void add_accesses(Step& step) {
    if (step.operand("kernel") || mentions(step, "Migrate") || mentions(step, "SVMFree")) return;
    if (mentions(step, "Unmap")) {
      if (step.leader != none) step.accesses = script_.steps[step.leader].accesses;
      for (Access& access : step.accesses) access.reads = false;
      return;
    }
    for (size_t position = 0; position < step.operands.size(); ++position) {
      const api::Parameter& parameter = step.function->parameters[position];
      const Operand& operand = step.operands[position];
      for (const Operand& item : operand.items) {
        if (item.kind == Operand::Kind::variable) add_access(step, item.index, 0, std::nullopt, true, true);
      }
      if (operand.kind != Operand::Kind::variable) continue;
      const auto [reads, writes] = direction_of(step, parameter);
      const bool is_pointer = parameter.type != api::Type::mem;
      const bool has_side = parameter.name.starts_with("src_") || parameter.name.starts_with("dst_");
      const Operand* offset =
          is_pointer ? &operand : step.operand((has_side ? parameter.name.substr(0, 4) : "") + "offset");
      add_access(step, operand.index, offset ? offset->number : 0,
                 exact_size(step, script_.variables[operand.index]), reads, writes);
    }
  }

  static std::pair<bool, bool> direction_of(const Step& step, const api::Parameter& parameter) {
    if (parameter.type == api::Type::host) return {!parameter.out, parameter.out};
    if (parameter.name.starts_with("src_") || mentions(step, "Read")) return {true, false};
    if (parameter.name.starts_with("dst_") || mentions(step, "Write") || mentions(step, "Fill"))
      return {false, true};
    const Operand* flags = step.operand(step.calls("clEnqueueSVMMap") ? "flags" : "map_flags");
    if (!flags) return {true, true};
    return {flags->number == 0 || (flags->number & CL_MAP_READ) != 0, flags->number != CL_MAP_READ};
  }

  Script& script_;
  std::vector<Index> makers_;                             // By variable.
  std::map<Index, Index> builds_;                         // By program.
  std::map<Index, std::map<uint64_t, Index>> arguments_;  // By kernel, then by place: the step that set it.
  std::map<Index, std::vector<Index>> releases_;
};

}  // namespace

std::optional<size_t> wait_list_position(const Step& step) {
  if (step.kind != Step::Kind::call) return std::nullopt;
  const auto position = step.function->position_of("event_wait_list");
  return position ? position : step.function->position_of("event_list");
}

void analyse(Script& script) {
  Analysis analysis(script);
  for (Step& step : script.steps) analysis.add(step);
}

}  // namespace ocltst::replay
