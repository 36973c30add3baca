#include "launch_script.hpp"

#include <ocltst/replay/script/analysis.hpp>
#include <ocltst/replay/script/plain_steps.hpp>

namespace ocltst::replay {
namespace {

capture::Extent extent_of(const LaunchMemory& memory) {
  capture::Extent extent;
  if (memory.image) extent.shape = *memory.image;
  extent.shape.size = memory.before.size();
  return extent;
}

class LaunchWriter {
 public:
  explicit LaunchWriter(bool answers) : answers_(answers) {
    script_.name = "the launch";
    context_ = make("context", api::Type::context, "clCreateContext", {null_operand, one_, devices()});
    queue_ = make("queue", api::Type::queue, "clCreateCommandQueue",
                  {context_, variable_operand(device_variable), Operand()});
  }

  void add(const Launch& launch) {
    const Operand program = add_program(launch);
    call("clBuildProgram", {program, one_, devices(), text(launch.options)});
    if (launch.kernel.empty()) return;
    const Operand kernel =
        make("kernel", api::Type::kernel, "clCreateKernel", {program, text(launch.kernel)});
    std::vector<Index> objects;
    objects.reserve(launch.memories.size());
    for (const LaunchMemory& memory : launch.memories) objects.push_back(add_memory(memory));
    for (size_t place = 0; place < launch.arguments.size(); ++place) {
      const auto [size, value] = value_of(launch.arguments[place], objects);
      call("clSetKernelArg", {kernel, number_operand(place), size, value});
    }
    call("clEnqueueNDRangeKernel",
         {queue_, kernel, number_operand(launch.global_size.size()), sizes_operand(launch.global_offset),
          sizes_operand(launch.global_size), sizes_operand(launch.local_size), Operand()});
    call("clFinish", {queue_});
    for (size_t index = 0; index < objects.size(); ++index) add_read(launch.memories[index], objects[index]);
  }

  Script finish() {
    analyse(script_);
    return std::move(script_);
  }

 private:
  static Operand devices() { return array_operand("cl_device_id[]", {variable_operand(device_variable)}); }
  Operand text(const std::string& letters) {
    return {.kind = Operand::Kind::text, .index = script_.add_data(letters)};
  }
  Operand bytes(const std::string& data) {
    return {.kind = Operand::Kind::bytes, .index = script_.add_data(data)};
  }

  Index variable(Variable made) {
    made.name += std::to_string(++counts_[made.name]);
    return script_.add_variable(std::move(made));
  }

  Index add_step(Step step) {
    step.number = ++calls_;
    return script_.add_step(std::move(step));
  }

  void call(std::string_view function, std::vector<Operand> operands) {
    add_step(call_step(function, std::move(operands)));
  }

  Operand make(const char* name, api::Type type, std::string_view function, std::vector<Operand> operands) {
    const Index made = variable({name, type});
    add_step(call_step(function, std::move(operands), made));
    return variable_operand(made);
  }

  Operand add_program(const Launch& launch) {
    const auto program = [&](std::string_view function, std::vector<Operand> operands) {
      return make("program", api::Type::program, function, std::move(operands));
    };
    if (launch.form == Launch::Form::source)
      return program("clCreateProgramWithSource",
                     {context_, one_, array_operand("const char*[]", {text(launch.program)})});
    if (launch.form == Launch::Form::il)
      return program("clCreateProgramWithIL",
                     {context_, bytes(launch.program), number_operand(launch.program.size())});
    return program("clCreateProgramWithBinary",
                   {context_, one_, devices(), sizes_operand(std::array{launch.program.size()}),
                    array_operand("const unsigned char*[]", {bytes(launch.program)})});
  }

  Index add_memory(const LaunchMemory& memory) {
    capture::Shape shape = extent_of(memory).shape;
    Operand host = variable_operand(variable({.name = "input",
                                              .type = api::Type::host,
                                              .size = shape.size,
                                              .contents = script_.add_data(memory.before)}));
    const Index object = variable({memory.image ? "image" : "buffer", api::Type::mem});
    const Operand copies = number_operand(CL_MEM_COPY_HOST_PTR, "CL_MEM_COPY_HOST_PTR");
    if (shape.type != CL_MEM_OBJECT_IMAGE1D_BUFFER) {
      add_step(creation_step(script_, object, context_, copies, shape, host));
      return object;
    }
    const Index beneath = variable({"buffer", api::Type::mem});
    add_step(creation_step(script_, beneath, context_, copies, {shape.size, CL_MEM_OBJECT_BUFFER}, host));
    Step view = creation_step(script_, object, context_, Operand(), shape);
    Operand& buffer = view.operand(Part::description)->items.back();
    buffer.kind = Operand::Kind::variable;
    buffer.index = script_.variables[object].parent = beneath;
    add_step(std::move(view));
    return object;
  }

  std::pair<Operand, Operand> value_of(const LaunchArgument& argument, const std::vector<Index>& objects) {
    const auto handle = [](const char* size, Operand object) {
      return std::pair(number_operand(sizeof(cl_mem), size), array_operand(nullptr, {std::move(object)}));
    };
    switch (argument.kind) {
      case LaunchArgument::Kind::memory:
        return handle("sizeof(cl_mem)", variable_operand(objects.at(argument.memory)));
      case LaunchArgument::Kind::sampler:
        return handle("sizeof(cl_sampler)",
                      make("sampler", api::Type::sampler, "clCreateSampler",
                           {context_, number_operand(argument.is_normalized ? CL_TRUE : CL_FALSE),
                            constant_operand("addressing_mode", argument.addressing),
                            constant_operand("filter_mode", argument.filter)}));
      case LaunchArgument::Kind::local:
        return {number_operand(argument.local_size), null_operand};
      case LaunchArgument::Kind::null:
        return {number_operand(sizeof(cl_mem), "sizeof(cl_mem)"), null_operand};
      default:
        return {number_operand(argument.bytes.size()), bytes(argument.bytes)};
    }
  }

  void add_read(const LaunchMemory& memory, Index object) {
    if (!answers_ && !memory.expected) return;
    const Index block = variable(
        {.name = "output", .type = api::Type::host, .size = memory.before.size(), .is_poisoned = true});
    const Index read = add_step(transfer_step(Direction::to_host, queue_, object, block, extent_of(memory)));
    Step after = expectation_step(script_, read, block, script_.add_data(memory.expected.value_or("")));
    after.rows = {memory.before.size()};
    if (answers_) after.kind = Step::Kind::answer;
    script_.add_step(std::move(after));
  }

  bool answers_;
  Script script_;
  std::map<std::string, int> counts_;  // Of variables, by name.
  uint64_t calls_ = 0;
  Operand one_ = number_operand(1);
  Operand context_;
  Operand queue_;
};

}  // namespace

Script script_of(const Launch& launch) {
  LaunchWriter writer(false);
  writer.add(launch);
  return writer.finish();
}

Script script_that_answers(const std::vector<Launch>& launches) {
  LaunchWriter writer(true);
  for (const Launch& launch : launches) writer.add(launch);
  return writer.finish();
}

}  // namespace ocltst::replay
