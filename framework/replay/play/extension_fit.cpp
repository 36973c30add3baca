#include "extension_fit.hpp"

#include <ocltst/api/names.hpp>
#include <ocltst/api/versions.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/replay/script/command_order.hpp>
#include <ocltst/replay/script/recordings.hpp>

namespace ocltst::replay {
namespace {

// By name, since the system's headers may lack it.
api::Word constant(std::string_view group, std::string_view name) {
  return api::constant_value(group, name).value();
}

api::Word property(const Step& step, api::Word key) {
  const std::vector<Operand>& words = step.items_of(Part::properties);
  for (size_t at = 0; at + 1 < words.size(); at += 2) {
    if (words[at].number == key) return words[at + 1].number;
  }
  return 0;
}

bool asks_for(const Step& step, std::string_view flag) {
  return (property(step, constant("command_buffer_properties_khr", "COMMAND_BUFFER_FLAGS_KHR")) &
          constant("command_buffer_flags_khr", flag)) != 0;
}

std::vector<std::string_view> extensions_for(const Step& step) {
  const std::string& made = step.function->result.group;
  if (made == "semaphore") return {"cl_khr_semaphore"};
  if (made != "command_buffer" && !step.operand(Part::command_buffer)) return {};
  std::vector<std::string_view> needed = {"cl_khr_command_buffer"};
  const Operand* command = step.operand(Part::command);
  if (step.does(Effect::updates) || asks_for(step, "COMMAND_BUFFER_MUTABLE_KHR") ||
      (command && command->index != none))
    needed.emplace_back("cl_khr_command_buffer_mutable_dispatch");
  if (step.does(Effect::clones) || step.items_of(Part::queue).size() > 1)
    needed.emplace_back("cl_khr_command_buffer_multi_device");
  return needed;
}

api::Word mutable_fields_of(const Step& step) {
  const auto field = [](const std::string& name) {
    return constant("mutable_dispatch_fields_khr", "MUTABLE_DISPATCH_" + name + "_KHR");
  };
  api::Word fields =
      property(step, constant("command_properties_khr", "MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR"));
  if (!structs_in(step, Effect::sets_argument).empty()) fields |= field("ARGUMENTS");
  if (!structs_in(step, Effect::sets_kernel_info).empty()) fields |= field("EXEC_INFO");
  for (const Step& change : structs_in(step, Effect::updates)) {
    if (!change.items_of(Part::global_offset).empty()) fields |= field("GLOBAL_OFFSET");
    if (!change.items_of(Part::global_size).empty()) fields |= field("GLOBAL_SIZE");
    if (!change.items_of(Part::local_size).empty()) fields |= field("LOCAL_SIZE");
  }
  return fields;
}

bool may_be_pending(const Script& script, const Step& step) {
  CommandOrder order(script.variables);
  Index run = none;
  for (Index place = 0; place < script.steps.size() && script.steps[place].origin != step.origin; ++place) {
    const Step& earlier = script.steps[place];
    order.add(earlier);
    if (earlier.does(Effect::runs_recorded) &&
        earlier.operand(Part::command_buffer)->index == step.operand(Part::command_buffer)->index)
      run = place;
  }
  return run != none && !order.is_complete(run);
}

}  // namespace

std::string ExtensionFit::misfit_before(const DeviceFacts& device, const Step& step) {
  for (const std::string_view extension : extensions_for(step)) {
    if (!extensions_) extensions_ = device.text(CL_DEVICE_EXTENSIONS);
    if (!base::has_word(*extensions_, extension)) return "the device lacks " + std::string(extension);
  }
  return "";
}

const api::Function& ExtensionFit::row_for(cl_platform_id platform, const api::Function& function) {
  const auto [entry, is_new] = rows_.try_emplace(&function, &function);
  if (is_new && api::versions_of(function).size() > 1)
    entry->second = &api::version_for(function, platform, own_calls());
  return *entry->second;
}

std::string misfit_of_command_buffer(const DeviceFacts& device, const Script& script, const Step& step,
                                     int32_t status) {
  if (step.function->result.group != "command_buffer" && !step.operand(Part::command_buffer)) return "";
  const auto offered = [&](std::string_view name) { return device.number(constant("device_info", name)); };
  if (const api::Word missing =
          mutable_fields_of(step) & ~offered("DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR"))
    return "the device lacks " + api::flags_name("mutable_dispatch_fields_khr", missing);
  if (asks_for(step, "COMMAND_BUFFER_SIMULTANEOUS_USE_KHR") &&
      (offered("DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR") &
       constant("device_command_buffer_capabilities_khr",
                "COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR")) == 0)
    return "the device lacks the simultaneous use of command buffers";
  if (api::error_name(status) == "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR")
    return "devices differ in the queues that a command buffer takes";
  if (status == CL_INVALID_VALUE && step.does(Effect::queries))
    return "the versions of the extension differ in their queries";
  if (status == CL_INVALID_OPERATION && (step.does(Effect::runs_recorded) || step.does(Effect::updates)) &&
      may_be_pending(script, step))
    return "the versions of the extension differ in what a pending command buffer allows";
  return "";
}

}  // namespace ocltst::replay
