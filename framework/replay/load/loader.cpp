#include "loader.hpp"

#include <fmt/core.h>

#include <ocltst/replay/script/analysis.hpp>

#include "limits.hpp"
#include "queries.hpp"

namespace ocltst::replay {
namespace {

// Only the table's own row says how to call a function, whatever a file claims.
const api::Function& row_for(const trace::Call& call, Script& script, bool is_literal) {
  const api::Function* row = api::find_same_shape(*call.function);
  if (!row || row->id >= api::functions().size()) {
    if (script.unknown_function.empty()) script.unknown_function = call.function->name;
    throw Unreplayable("it has no row; put one into OCLTST_FUNCTIONS, for both the capture and the replay");
  }
  if (row->does(Effect::runs_host_code)) {
    if (!is_literal) throw Unreplayable("it runs the program's own code");
    script.first_made_up = std::min(script.first_made_up, call.number);
  }
  if (row->does(Effect::foreign) && !row->does(Effect::queries))
    throw Unreplayable("it needs something from outside OpenCL");
  return *row;
}

cl_bitfield queue_flags_in(const Operand& properties) {
  for (size_t index = 0; index + 1 < properties.items.size(); index += 2) {
    if (properties.items[index].number == CL_QUEUE_PROPERTIES) return properties.items[index + 1].number;
  }
  return properties.number;
}

// A driver may accept pitches that are too small. Such rows count as one, so that no more is walked than was
// stored. A span that no number holds becomes one past the limit.
api::HostRows without_overlap(const api::HostRows& rows) {
  if (rows.width == 0 || rows.height == 0 || rows.depth == 0) return {};
  const auto steps = [](uint64_t count, uint64_t pitch) {
    return static_cast<double>(count - 1) * static_cast<double>(pitch);
  };
  const double slice = steps(rows.height, rows.row_pitch) + static_cast<double>(rows.width);
  if (slice + steps(rows.depth, rows.slice_pitch) + static_cast<double>(rows.offset) > most_host_bytes)
    return {most_host_bytes + 1};
  const bool overlap = (rows.height > 1 && rows.row_pitch < rows.width) ||
                       (rows.depth > 1 && static_cast<double>(rows.slice_pitch) < slice);
  return overlap ? api::HostRows{.width = rows.span(), .offset = rows.offset} : rows;
}

// The driver chooses those of a mapped image.
void take_pitches(const Script& script, const Step& map, Step& expectation) {
  const auto variable_at = [&](std::optional<size_t> position) {
    return position ? map.operands[*position].index : none;
  };
  for (const api::Access& access : map.function->effects.accesses) {
    const Index image = variable_at(access.image);
    if (image == none) continue;
    const bool rows_are_slices = script.variables[image].image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    expectation.row_pitch = variable_at(rows_are_slices ? access.slice_pitch : access.row_pitch);
    expectation.slice_pitch = variable_at(access.slice_pitch);
  }
}

}  // namespace

void Loader::take(const trace::Event& event) {
  ++now_;
  if (const auto* entered = std::get_if<trace::Entered>(&event)) return enter(*entered->call);
  if (const auto* attachment = std::get_if<trace::Attachment>(&event)) return attach(*attachment);
  if (const trace::Call* call = trace::ended_call(event)) end_call(*call);
}

Index Loader::callback_of(uint64_t registering_call) {
  const auto [entry, is_new] = callbacks_.try_emplace(registering_call, script_.callbacks.size());
  if (is_new) script_.callbacks.emplace_back();
  return entry->second;
}

void Loader::enter(const trace::Call& call) {
  std::vector<Index>& around = open_callbacks_[call.id.stream];
  if (call.function->position_of(Part::callback)) registration_times_[call.number] = call.entered;
  if (call.function->does(Effect::opens_gate) && static_cast<int32_t>(call.word(Part::status)) < 0)
    last_failure_ = now_;
  if (call.is_callback) {
    // A context's error callback comes when the driver likes, so the calls in it count as the program's.
    const bool is_replayed =
        call.registered_by != 0 && !call.arguments.empty() && call.function->parameters[0].is_handle();
    around.push_back(is_replayed ? callback_of(call.registered_by) : none);
    // That of clLinkProgram is given the program before the call has returned it.
    if (is_replayed && call.function->parameters[0].type == api::Type::program && call.arguments[0].object)
      script_.callbacks[around.back()].subject = operands_.define(call.arguments[0], api::Type::program);
  }
  open_calls_[call.id] = {now_, std::max(call.thread, 1U) - 1, around.empty() ? none : around.back()};
  if (operands_.has_addresses()) seen_calls_.emplace(call.id, SeenCall{call.number, call.function});
  if (!call.is_callback) last_call_ = call.id;
}

void Loader::attach(const trace::Attachment& attachment) {
  using capture::Role;
  const auto role = static_cast<Role>(attachment.role);
  if (role == Role::received || role == Role::shared) return receive(attachment);
  if (role == Role::device_wrote || role == Role::entangled || role == Role::holds_address)
    return attach_late(attachment);
  if (role == Role::extent || role == Role::contents) return add_snapshot(attachment);
  if (role == Role::source_changed) changed_sources_.insert(attachment.call);
  if (role == Role::mark) watches_addresses_ = attachment.data.position == capture::mark_of_watched_addresses;
  const auto open = open_calls_.find(attachment.call);
  if (open == open_calls_.end()) return;
  Attached& attached = open->second.attached;
  const trace::Data& data = attachment.data;
  if (role == Role::rows) attached.rows = without_overlap(trace::load<api::HostRows>(data.bytes));
  if (role == Role::shape) attached.shape = trace::load<capture::Shape>(data.bytes);
  if (role == Role::sent) attached.sent[data.position] = operands_.add_data(data);
  if (role == Role::cleared) attached.cleared = operands_.add_data(data);
  if (role == Role::host_wrote) attached.host_writes.emplace_back(data.position, operands_.add_data(data));
  if (role == Role::whole_source && data.size() < trace::max_argument_size)
    attached.whole_source = operands_.add_data(data);
  if (role == Role::kernel_name) attached.kernel_names[data.position] = operands_.add_data(data);
}

void Loader::receive(const trace::Attachment& attachment) {
  auto entry = awaited_.extract({attachment.call, attachment.data.position});
  if (!entry) return;
  auto& [step, address, is_map, block] = entry.mapped();
  step.data = operands_.add_data(attachment.data);
  const uint64_t size = script_.size_of(step.data);
  if (size != 0 && size != step.rows.span())
    script_.refuse(fmt::format("is damaged: call {} has data of the wrong size", step.number));
  if (block != none) {
    script_.variables[block].contents = step.data;
    return;
  }
  if (!is_map) operands_.forget_range(address, step.pointer.index);
  if (size == 0) return;
  // A callback may well unmap. Reads have memory of their own, which can be compared later.
  const auto in_callback = std::ranges::find_if(open_callbacks_, [&](const auto& stream) {
    return !stream.second.empty() && stream.second.back() != none;
  });
  if (is_map && step.inside == none && in_callback != open_callbacks_.end()) {
    const Callback& callback = script_.callbacks[in_callback->second.back()];
    const auto maker = event_makers_.find(callback.subject);
    if (maker != event_makers_.end() && maker->second == step.leader)
      step.inside = in_callback->second.back();
  }
  add(std::move(step), now_);
}

void Loader::end_call(const trace::Call& call) {
  auto open = open_calls_.extract(call.id);
  if (!open) return;  // Its entering was lost to damage.
  current_ = std::move(open.mapped());
  if (call.is_callback) return end_callback(call, current_.inside);
  const std::string name = fmt::format("call {}, {}", call.number, call.function->name);
  if (!call.left) script_.unfinished[call.number] = name;
  try {
    const api::Function& row = row_for(call, script_, is_literal_);
    const Attached& attached = current_.attached;
    if (call.status == CL_SUCCESS &&
        std::max(attached.rows.span(), attached.shape.value_or(capture::Shape()).size) > most_host_bytes)
      script_.refuse(fmt::format("moves more than {} GiB in {}", most_host_bytes >> 30, name));
    require_watched_addresses(call);
    add_host_writes(call, row);
    // Programs ask whether a pointer of the host's is an allocation.
    if (!is_literal_ && row.does(Effect::queries) && call.word(Part::pointer) != 0 &&
        !operands_.in_svm(call.word(Part::pointer)))
      return;
    if (is_literal_ ? can_be_made_literally(call) : !needs_no_replay(call) && !add_stand_in(call))
      add_call(call, row);
    if (call.returned.is_new && (row.result.type == api::Type::mem || row.result.type == api::Type::svm))
      memories_[call.returned.number] = operands_.define(call.returned, row.result.type);
  } catch (const Unreplayable& reason) {
    if (call.returned.is_new) memories_.erase(call.returned.number);
    script_.left_out.push_back(name + ": " + reason.what());
    if (call.status.value_or(CL_SUCCESS) == CL_SUCCESS && !call.function->does(api::Effect::queries))
      script_.first_gap = std::min(script_.first_gap, call.number);
  }
}

void Loader::end_callback(const trace::Call& call, Index index) {
  open_callbacks_[call.id.stream].pop_back();
  if (index == none) return;
  constexpr double least_patience = 3;
  Callback& callback = script_.callbacks[index];
  ++callback.count;
  callback.status = static_cast<int32_t>(call.word(Part::status));
  const uint64_t nanoseconds = call.left.value_or(call.entered) - registration_times_[call.registered_by];
  callback.patience = std::max(least_patience, 10 * static_cast<double>(nanoseconds) / 1e9);
  callback_ends_[index] = call.left ? now_ : UINT64_MAX;
}

Index Loader::add(Step step, uint64_t time) {
  const bool is_of_current_call = step.kind == Step::Kind::call || step.kind == Step::Kind::store;
  step.thread =
      is_of_current_call || step.leader == none ? current_.thread : script_.steps[step.leader].thread;
  script_.steps.push_back(std::move(step));
  times_.push_back(time);
  entry_times_.push_back(script_.steps.back().kind == Step::Kind::call ? current_.entered : time);
  return script_.steps.size() - 1;
}

Step Loader::part_of(Index leader, Step::Kind kind) const {
  const Step& call = script_.steps[leader];
  return {.kind = kind,
          .function = call.function,
          .number = call.number,
          .inside = call.blocks() ? call.inside : none,
          .leader = leader,
          .awaited_command = call.is_command() ? leader : none};
}

void Loader::add_call(const trace::Call& call, const api::Function& row) {
  Step step{.function = &row, .number = call.number, .inside = current_.inside};
  step.operands = operands_.of(call, current_.attached);
  step.has_failed = call.left && call.has_failed();
  if (!row.does(Effect::varies) && (row.result.type == api::Type::status || row.errcode))
    step.status = call.status;
  if (call.returned.is_new) step.result = operands_.define(call.returned, row.result.type);
  if (call.left && row.result.lifetime == api::Lifetime::created && (step.has_failed || !row.errcode))
    step.gives_result = call.returned.is_new;
  register_callback(call, step);
  describe_result(call, step);
  end_map(call, step);
  std::optional<Step> answer = prepare_query(call, step);
  if (step.does(Effect::builds) && step.operand(Part::options)) use_whole_source(step);
  if (was_ended_by_failure(call, step)) return add_in_two_halves(call, std::move(step));

  // A call that waits may be waiting for what another thread does meanwhile.
  const uint64_t time = step.blocks() ? now_ : current_.entered;
  const Index index = add(std::move(step), time);
  if (script_.steps[index].is_command()) commands_.emplace_back(call.id, index);
  if (answer) {
    answer->leader = index;
    add(*std::move(answer), time);
  }
  if (call.status == CL_SUCCESS) await_data(call, index);
  follow_objects(call, index);
  follow_addresses(call, index);
}

void Loader::register_callback(const trace::Call& call, Step& step) {
  const auto position = step.function->position_of(Part::callback);
  if (!position || call.words[*position] == 0) return;
  if (step.does(Effect::runs_host_code)) {
    step.operands[*position] = number_operand(0, idle_function);
    return;
  }
  const api::Function* prototype = api::row_of(step.function->parameters[*position]);
  if (!prototype || !prototype->position_of(Part::user_data) || !step.operand(Part::user_data))
    throw Unreplayable("its kind of callback is not known");
  const Index index = callback_of(call.number);
  Callback& callback = script_.callbacks[index];
  callback.prototype = prototype;
  callback.registration = script_.steps.size();
  if (step.function->result.type == api::Type::status) callback.subject = step.operands[0].index;
  step.operands[*position] = {.kind = Operand::Kind::callback, .index = index};
  *step.operand(Part::user_data) = {.kind = Operand::Kind::user_data, .index = index};
}

void Loader::describe_result(const trace::Call& call, const Step& step) {
  if (step.result == none) return;
  Variable& made = script_.variables[step.result];
  made.size = call.word(Part::size);
  made.flags = call.word(Part::flags);
  if (made.type == api::Type::svm)
    operands_.remember_range(call.returned.number, made.size, variable_operand(step.result));
  if (const Operand* properties = step.operand(Part::properties); properties && made.type == api::Type::queue)
    made.flags = queue_flags_in(*properties);
  if (const Operand* region = step.operand(Part::region); region && region->row) {
    made.parent = step.operands[0].index;
    made.offset = region->as<cl_buffer_region>().origin;
    made.size = region->as<cl_buffer_region>().size;
  }
  if (const Operand* host = step.operand(Part::host); host && host->index != none &&
                                                      (made.flags & CL_MEM_USE_HOST_PTR) != 0 &&
                                                      script_.variables[host->index].type == api::Type::svm) {
    made.parent = host->index;
    made.offset = host->number;
  }
  if (const auto& shape = current_.attached.shape) {
    const auto region = api::region_of(shape->description());
    made.image_type = shape->is_image() ? shape->type : 0;
    made.size = shape->is_image() ? region[0] * region[1] * region[2] : shape->size;
  }
  if (!step.operand(Part::format)) return;
  cl_image_desc image{CL_MEM_OBJECT_IMAGE3D, call.word(Part::width), call.word(Part::height),
                      std::max<size_t>(call.word(Part::depth), 1)};
  if (const Operand* given = step.operand(Part::description); given && given->row) {
    image = given->as<cl_image_desc>();
    const auto memory = std::ranges::find(given->items, Operand::Kind::variable, &Operand::kind);
    made.parent = memory == given->items.end() ? none : memory->index;
  }
  const auto region = api::region_of(image);
  made.image_type = image.image_type;
  made.size = region[0] * region[1] * region[2];
}

std::optional<Step> Loader::prepare_query(const trace::Call& call, Step& step) {
  const auto position = step.function->position_of(Part::answer);
  if (!position || call.status != CL_SUCCESS) return std::nullopt;
  const auto answer = std::ranges::find(call.data, *position, &trace::Data::position);
  const auto length = step.function->parameters[*position].length;
  if (answer == call.data.end() || !length) return std::nullopt;
  if (asks_for_device_address(call) && step.operands[0].index != none) {
    step.operands[*position] = operands_.device_address_of(step.operands[0].index, answer->bytes);
    step.operands[*length] = number_operand(sizeof(cl_ulong));
    return std::nullopt;
  }
  if (!answer_is_the_same_everywhere(call)) {
    // Another driver's text or list may be longer.
    constexpr uint64_t room = uint64_t{1} << 20;
    const auto kind = call.arguments[*position].kind;
    if (!is_literal_ && (kind == trace::Value::Kind::text || kind == trace::Value::Kind::list ||
                         kind == trace::Value::Kind::bytes)) {
      step.operands[*length].number = std::max(call.words[*length], room);
      operands_.scratch(room);
    }
    return std::nullopt;
  }
  if (const auto maker = event_makers_.find(step.operands[0].index); maker != event_makers_.end())
    step.awaited_command = maker->second;
  // Once an event has failed, the status of any command is up to the driver.
  if (is_literal_ || (last_failure_ != 0 && step.operand(api::Type::event))) return std::nullopt;
  Step expectation{
      .kind = Step::Kind::expect, .function = step.function, .number = step.number, .inside = step.inside};
  expectation.data = operands_.add_data(*answer);
  expectation.rows = {script_.size_of(expectation.data)};
  expectation.query = step.operand(Part::question)->spelling;
  const uint64_t size =
      std::max<uint64_t>(expectation.rows.width, std::min<uint64_t>(call.words[*length], 4096));
  step.operands[*length].number = size;
  expectation.pointer = step.operands[*position] =
      variable_operand(operands_.add_block({.name = "answer", .size = size, .is_poisoned = true}));
  return expectation;
}

void Loader::await_data(const trace::Call& call, Index command) {
  const Step& step = script_.steps[command];
  Step expectation = part_of(command, Step::Kind::expect);
  expectation.rows = current_.attached.rows;
  if (step.function->result.type == api::Type::mapped || step.does(Effect::maps)) {
    const Operand* svm = step.makes(api::Type::mapped) ? nullptr : step.operand(Part::pointer);
    expectation.pointer = svm ? *svm : variable_operand(step.result);
    if (expectation.pointer.index == none) return;
    take_pitches(script_, step, expectation);
    maps_.emplace(svm ? call.word(Part::pointer) : call.returned.number, expectation);
    awaited_[{call.id, trace::result_position}] = {.expectation = std::move(expectation), .is_map = true};
    return;
  }
  for (size_t position = 0; position < step.operands.size(); ++position) {
    const api::Parameter& parameter = step.function->parameters[position];
    const Index block = step.operands[position].index;
    if (parameter.type != api::Type::host || !parameter.out || block == none ||
        script_.variables[block].type != api::Type::host)
      continue;
    expectation.pointer = variable_operand(block, expectation.rows.offset);
    const api::Word start = call.words[position] + expectation.rows.offset;
    operands_.remember_range(start, expectation.rows.span(), expectation.pointer);
    awaited_[{call.id, position}] = {expectation, start};
  }
}

void Loader::end_map(const trace::Call& call, Step& step) {
  if (!step.does(Effect::unmaps)) return;
  const auto [first, last] = maps_.equal_range(call.word(Part::pointer));
  if (first == last) return;
  const auto map = std::prev(last);
  Step store = map->second;
  if (step.operand(api::Type::mapped)) *step.operand(Part::pointer) = store.pointer;
  if (step.has_failed) return;
  maps_.erase(map);
  step.leader = store.leader;
  const auto sent = current_.attached.sent.find(0);
  if (sent == current_.attached.sent.end() || script_.size_of(sent->second) != store.rows.span()) return;
  store.kind = Step::Kind::store;
  store.inside = step.inside;
  store.data = sent->second;
  add(std::move(store), current_.entered);
}

void Loader::follow_objects(const trace::Call& call, Index index) {
  Step& step = script_.steps[index];
  const Operand* event = step.operand(Part::event);
  if (event && event->kind == Operand::Kind::output) event_makers_[event->index] = index;
  if (step.does(Effect::makes_gate) && step.result != none) event_makers_[step.result] = index;
  if (step.does(Effect::opens_gate) && !step.has_failed && event_makers_.contains(step.operands[0].index))
    step.leader = event_makers_[step.operands[0].index];
  if (step.operand(Part::source) && step.result != none) sources_[step.result] = {index};
  // With a callback, it is that which frees them.
  for (size_t position = 0; position < step.operands.size() && call.word(Part::callback) == 0; ++position) {
    const api::Parameter& parameter = step.function->parameters[position];
    if (parameter.type != api::Type::svm || parameter.lifetime != api::Lifetime::released) continue;
    const Operand& freed = step.operands[position];
    operands_.forget_range(call.words[position], freed.index);
    for (size_t item = 0; item < freed.items.size(); ++item)
      operands_.forget_range(call.arguments[position].items[item].number, freed.items[item].index);
  }
}

Script load_capture(const std::filesystem::path& path, Fidelity fidelity) {
  check_capture(path);
  const auto reader = std::make_shared<trace::Reader>(path);
  Script script{.name = reader->file().name(), .file = {reader, &reader->file()}};
  Loader loader(script, fidelity);
  while (const auto event = reader->next()) loader.take(*event);
  // Only this pass has read the sources.
  if (const auto problem = script.file->problem()) script.refuse(*problem);
  if (script.file->header().state == trace::FileState::stopped)
    script.left_out.push_back(
        fmt::format("all after call {}: the capture had no room for more", reader->call_count()));
  script.seconds = static_cast<double>(reader->time()) / 1e9;
  loader.finish();
  analyse(script);
  return script;
}

}  // namespace ocltst::replay
