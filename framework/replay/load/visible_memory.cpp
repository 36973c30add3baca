// Memory that the host uses with no call: its writes become stores, and what commands left there is compared.
#include <fmt/core.h>

#include "loader.hpp"

namespace ocltst::replay {
namespace {

std::string_view reason_for(capture::Entanglement entanglement) {
  switch (entanglement) {
    case capture::Entanglement::threads:
      return "several threads use it";
    case capture::Entanglement::atomics:
      return "it has atomics";
    default:
      return "the command could not be finished before the program went on";
  }
}

}  // namespace

std::optional<Step> Loader::in_visible_memory(Step step, api::Word address, Index data) {
  const auto place = operands_.in_svm(address);
  if (!place) return std::nullopt;
  step.pointer = *place;
  step.data = data;
  step.rows = {script_.size_of(data)};
  step.needs_no_map = true;
  if (step.rows.width > script_.variables[place->index].size - place->number)
    script_.refuse(fmt::format("is damaged: call {} has data past the end of an allocation", step.number));
  first_uses_.try_emplace(place->index, step.number);
  return step;
}

void Loader::add_host_writes(const trace::Call& call, const api::Function& row) {
  const Step store{
      .kind = Step::Kind::store, .function = &row, .number = call.number, .inside = current_.inside};
  for (const auto& [address, data] : current_.attached.host_writes) {
    if (auto step = in_visible_memory(store, address, data)) add(*std::move(step), current_.entered);
  }
}

void Loader::follow_addresses(const trace::Call& call, Index index) {
  if (const auto seen = seen_calls_.find(call.id); seen != seen_calls_.end()) seen->second.step = index;
  const Index cleared = current_.attached.cleared;
  const Index made = script_.steps[index].result;
  if (cleared == none || made == none || script_.variables[made].type != api::Type::svm) return;
  script_.variables[made].flags |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
  Step store = part_of(index, Step::Kind::store);
  store.inside = current_.inside;
  if (auto step = in_visible_memory(store, call.returned.number, cleared))
    add(*std::move(step), times_[index]);
  first_uses_.erase(made);
}

void Loader::add_device_write(const trace::Attachment& attachment, Index command) {
  if (command == none || !script_.steps[command].is_command()) return;
  Step step = part_of(command, Step::Kind::expect);
  const Index data = operands_.add_data(attachment.data);
  if (attachment.data.position != 0) {
    if (auto placed = in_visible_memory(step, attachment.data.position, data)) add(*std::move(placed), now_);
    return;
  }
  // Until the program's next call, the command's queue is sure to be there. Later, the wait takes an event.
  const Operand* queue = script_.steps[command].operand(Part::queue);
  if (attachment.call == last_call_ && queue && queue->kind == Operand::Kind::variable) {
    const Index finish = add({.function = api::find_function("clFinish"),
                              .number = step.number,
                              .leader = command,
                              .operands = {*queue}},
                             now_);
    script_.steps[finish].thread = script_.steps[command].thread;
  } else if (script_.size_of(data) == 0) {
    step.pointer = variable_operand(scratch_variable);
    step.data = data;
    step.rows = {0};
    step.needs_no_map = true;
    add(std::move(step), now_);
  }
}

void Loader::require_watched_addresses(const trace::Call& call) const {
  if (call.function->does(Effect::sets_kernel_info) &&
      call.word(Part::question) == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM &&
      std::ranges::any_of(
          call.data, [](const trace::Data& data) { return trace::load<cl_bool>(data.bytes) != CL_FALSE; }))
    throw Unreplayable("the kernel may use any of the host's memory");
  if (lists_addresses(call) && !watches_addresses_)
    throw Unreplayable("the kernel follows pointers that are stored in memory");
  if (call.function->result.type != api::Type::svm || !call.returned.is_new ||
      current_.attached.cleared != none)
    return;
  if ((call.word(Part::flags) & CL_MEM_SVM_FINE_GRAIN_BUFFER) != 0 ||
      call.function->does(Effect::host_visible))
    throw Unreplayable("the capture does not hold the host's use of this memory");
}

void Loader::attach_late(const trace::Attachment& attachment) {
  const auto seen = seen_calls_.find(attachment.call);
  if (seen == seen_calls_.end()) return;
  const SeenCall& call = seen->second;
  const auto role = static_cast<capture::Role>(attachment.role);
  if (role == capture::Role::device_wrote) return add_device_write(attachment, call.step);
  std::string why = "its data holds a pointer, which is another in a replay";
  uint64_t first_in_doubt = call.number;
  if (role == capture::Role::entangled) {
    const auto entanglement = trace::load<capture::Entanglement>(attachment.data.bytes);
    why = fmt::format("what the host and the device wrote to shared memory cannot be told apart, since {}",
                      reason_for(entanglement));
    // The other thread may have been writing to it long before its first command.
    const auto place = operands_.in_svm(attachment.data.position);
    if (place && entanglement == capture::Entanglement::threads && first_uses_.contains(place->index))
      first_in_doubt = std::min(first_in_doubt, first_uses_[place->index]);
  }
  why = fmt::format("call {}, {}: {}", call.number, call.function->name, why);
  if (script_.left_out.empty() || script_.left_out.back() != why) script_.left_out.push_back(why);
  script_.first_gap = std::min(script_.first_gap, first_in_doubt - 1);
}

}  // namespace ocltst::replay
