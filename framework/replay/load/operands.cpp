#include "operands.hpp"

#include <fmt/core.h>

#include <ocltst/api/names.hpp>
#include <ocltst/trace/reader/spelling.hpp>

#include "limits.hpp"

namespace ocltst::replay {
namespace {

using api::Type;
using ValueKind = trace::Value::Kind;

// A call that is refused may name any size.
constexpr uint64_t largest_unused_block = uint64_t{16} << 20;

bool was_refused(const trace::Call& call) { return call.status.value_or(CL_SUCCESS) != CL_SUCCESS; }

[[noreturn]] void throw_cut_short(const api::Parameter& parameter) {
  throw Unreplayable("only the start of its argument " + parameter.name + " is stored");
}

Operand as_item(Operand operand, uint8_t width) {
  operand.width = width;
  return operand;
}

bool receives_pitch(const api::Function& function, size_t position) {
  return std::ranges::any_of(function.effects.accesses, [&](const api::Access& access) {
    return access.row_pitch == position || access.slice_pitch == position;
  });
}

bool is_key_of_gl(const std::string& name) {
  return name == "CL_GL_CONTEXT_KHR" || name.ends_with("_DISPLAY_KHR") ||
         name == "CL_CONTEXT_INTEROP_USER_SYNC";
}

api::Word key_named(const std::string& name, std::string_view group) {
  const auto known = api::constant_value(group, name);
  return known ? *known : std::strtoull(name.c_str(), nullptr, 0);
}

}  // namespace

Index Operands::define(const trace::Value& value, Type type) {
  const auto [entry, is_new] = objects_.try_emplace({value.object.kind, value.object.number});
  // A vendor's kind of object need not be a name in C.
  const std::string kind(type == Type::handle ? "handle" : value.object.kind);
  const uint64_t number = type == Type::handle ? script_.variables.size() : value.object.number;
  if (is_new) entry->second = script_.add_variable({kind + std::to_string(number), type});
  return entry->second;
}

Index Operands::add_block(Variable block) {
  block.name += std::to_string(++block_count_);
  block.type = Type::host;
  return script_.add_variable(std::move(block));
}

Index Operands::add_data(trace::Data data) {
  script_.data.push_back(std::move(data));
  return script_.data.size() - 1;
}

Operand Operands::scratch(uint64_t size) {
  uint64_t& room = script_.variables[scratch_variable].size;
  room = std::max(room, std::min(size, largest_unused_block));
  return variable_operand(scratch_variable);
}

void Operands::remember_range(api::Word start, uint64_t size, Operand place) {
  has_addresses_ |= script_.variables[place.index].type == Type::svm;
  if (size != 0) ranges_.assign(start, size, std::move(place));
}

void Operands::forget_range(api::Word start, Index variable) {
  if (const auto* found = ranges_.find(start); found && found->value.index == variable) ranges_.erase(start);
}

std::optional<Operand> Operands::in_svm(api::Word address) const {
  const auto* found = ranges_.find(address);
  if (!found || script_.variables[found->value.index].type != Type::svm) return std::nullopt;
  return variable_operand(found->value.index, found->value.number + address - found->start);
}

// A write may send what a read has not yet brought. What the capture holds of it is then too early.
std::optional<Operand> Operands::in_pending_read(api::Word address, const api::HostRows& rows) const {
  const api::Word start = address + rows.offset;
  const auto* found = ranges_.find(start, rows.span());
  if (!found) return std::nullopt;
  const auto& [first, size, place] = *found;
  if (script_.variables[place.index].type != Type::host) return std::nullopt;
  const api::Word block_address = first - place.number;
  if (address >= block_address && start >= first && start + rows.span() <= first + size)
    return variable_operand(place.index, address - block_address);
  // The rows of a rectangle may well lie between those of the read.
  if (rows.span() > rows.width) return std::nullopt;
  throw Unreplayable("a read has yet to fill a part of the memory that it sends");
}

Operand Operands::scalar(const trace::Value& value, Type type) {
  if (value.kind == ValueKind::null) return number_operand(0, "NULL");
  if (type == Type::svm || (type == Type::device_address && value.number != 0)) {
    if (auto place = pointed_to(value.number)) return *std::move(place);
    throw Unreplayable(std::string(unknown_pointer));
  }
  switch (value.kind) {
    case ValueKind::constant:
      return number_operand(value.number, interned(value.text));
    case ValueKind::signed_number:
      return number_operand(value.number, interned(std::to_string(static_cast<int64_t>(value.number))));
    case ValueKind::number:
    case ValueKind::time:
      return number_operand(value.number);
    case ValueKind::object:
      if (const auto found = objects_.find({value.object.kind, value.object.number}); found != objects_.end())
        return variable_operand(found->second);
      if (value.object.kind == "platform") return variable_operand(platform_variable);
      if (value.object.kind == "device") return variable_operand(device_variable);
      throw Unreplayable("it uses " + trace::name_of(value.object) + ", which no replayed call made");
    default:
      throw Unreplayable("it is given an address whose contents are not known");
  }
}

std::optional<Operand> Operands::made_up(const trace::Call& call, size_t position) {
  const api::Parameter& parameter = call.function->parameters[position];
  const trace::Value& value = call.arguments[position];
  if (parameter.type == Type::svm && !parameter.is_array() && !pointed_to(value.number)) {
    if (!call.function->does(Effect::queries))
      script_.first_made_up = std::min(script_.first_made_up, call.number);
    return scratch(call.word(Part::size));
  }
  if (call.function->does(Effect::runs_host_code) && parameter.type == Type::pointer) {
    // Places in the block of arguments, which is the one parameter of bytes.
    const auto& parameters = call.function->parameters;
    const size_t block =
        std::ranges::find(parameters, Type::bytes, &api::Parameter::type) - parameters.begin();
    std::vector<Operand> places;
    places.reserve(value.items.size());
    for (const trace::Value& item : value.items)
      places.push_back(
          variable_operand(scratch_variable, (item.number - call.words.at(block)) % largest_unused_block));
    return array_operand("void*[]", std::move(places));
  }
  if (call.function->does(Effect::runs_host_code) && parameter.type == Type::bytes)
    return scratch(call.words[parameter.length.value_or(position)]);
  if (call.function->does(Effect::shares) && value.kind == ValueKind::address)
    return number_operand(value.number, interned(fmt::format("(void*){:#x}", value.number)));
  return std::nullopt;
}

Operand Operands::host_memory(const trace::Call& call, size_t position, const Attached& attached) {
  const bool is_output = call.function->parameters[position].out;
  const api::Word address = call.words[position];
  if (auto place = in_svm(address)) return *std::move(place);
  if (call.function->does(Effect::records) && position != call.function->position_of(Part::colour))
    throw Unreplayable("it uses the host's own memory each time that it runs, which is not captured");
  if (!is_output && !was_refused(call)) {
    if (auto place = in_pending_read(address, attached.rows)) return *std::move(place);
  }

  Variable block{.name = is_output ? "output" : "input", .flags = call.word(Part::flags)};
  // A driver treats memory that it is lent by how it is aligned.
  const uint64_t misalignment = (block.flags & CL_MEM_USE_HOST_PTR) != 0 ? address % 4096 : 0;
  block.offset = misalignment + attached.rows.offset;
  block.size = block.offset + attached.rows.span();
  // The memory that an image is made from also has the padding of its last row and slice.
  if (const api::HostRows& rows = attached.rows; call.function->result.type == Type::mem) {
    const uint64_t padded =
        std::max(rows.height * rows.row_pitch, rows.depth > 1 ? rows.depth * rows.slice_pitch : 0);
    block.size = std::max(block.size, block.offset + std::min(padded, most_host_bytes));
  }
  if (was_refused(call)) {
    block.size = std::min(block.size, largest_unused_block);
  } else if (const auto sent = attached.sent.find(position); sent != attached.sent.end()) {
    block.contents = sent->second;
    block.size = std::max(block.size, block.offset + script_.size_of(block.contents));
  } else {
    block.is_poisoned = is_output;
  }
  return variable_operand(add_block(std::move(block)), misalignment);
}

Operand Operands::output(const trace::Call& call, size_t position) {
  const api::Parameter& parameter = call.function->parameters[position];
  const trace::Value& value = call.arguments[position];
  const uint64_t length =
      parameter.length ? call.words[*parameter.length] : std::max<size_t>(parameter.fixed_length, 1);
  if (value.is_new) return {.kind = Operand::Kind::output, .index = define(value, parameter.type)};
  if (receives_pitch(*call.function, position)) {
    const std::string name = "pitch" + std::to_string(script_.variables.size());
    return {.kind = Operand::Kind::output, .index = script_.add_variable({name, Type::size})};
  }
  if (std::ranges::none_of(value.items, &trace::Value::is_new) || length > largest_unused_block)
    return scratch(length * trace::element_size(parameter.type));
  Operand outputs{.kind = Operand::Kind::outputs, .number = std::max<uint64_t>(length, value.items.size())};
  for (const trace::Value& item : value.items) {
    if (item.is_new)
      outputs.items.push_back({.kind = Operand::Kind::output, .index = define(item, parameter.type)});
  }
  return outputs;
}

Operand Operands::stored(const trace::Call& call, size_t position) {
  const api::Parameter& parameter = call.function->parameters[position];
  std::vector<Operand> blocks;
  for (const trace::Data& data : call.data) {
    if (data.position != position) continue;
    if (data.size() >= trace::max_argument_size) throw_cut_short(parameter);
    blocks.push_back({.kind = parameter.type == Type::string ? Operand::Kind::text : Operand::Kind::bytes,
                      .index = add_data(data)});
    // A trace does not tell a null element from an empty one, but the driver did.
    if (trace::is_array_of_blocks(parameter) && call.status == CL_INVALID_VALUE && !data.blob &&
        data.bytes.empty())
      blocks.back() = number_operand(0, "NULL");
  }
  if (trace::is_array_of_blocks(parameter))
    return array_operand(interned(c_type_of(parameter.type) + "[]"), std::move(blocks));
  if (blocks.empty()) throw Unreplayable("its argument " + parameter.name + " could not be read");
  return blocks[0];
}

Operand Operands::properties(const trace::Value& record, const api::Parameter& parameter) {
  std::vector<Operand> words;
  for (const trace::Value& field : record.items) {
    const api::Word key = key_named(field.name, parameter.group);
    if (is_key_of_gl(field.name)) {
      if (is_literal_)
        words.insert(words.end(), {number_operand(key, interned(field.name)), number_operand(field.number)});
      continue;
    }
    if (api::is_foreign_handle(static_cast<int64_t>(key)))
      throw Unreplayable("it needs a handle from outside OpenCL");
    words.push_back(number_operand(key, interned(field.name)));
    if (const auto end = api::end_of_values(static_cast<int64_t>(key))) {
      for (const trace::Value& item : field.items) words.push_back(scalar(item, Type::none));
      words.push_back(number_operand(*end));
    } else {
      words.push_back(field.kind == ValueKind::null ? Operand() : scalar(field, Type::none));
    }
  }
  words.emplace_back();
  return array_operand(interned(c_type_of(Type::properties, parameter.group) + "[]"), std::move(words));
}

// A record lacks the members that its struct does not use.
Operand Operands::structure(const trace::Value& record, const api::Function& row) {
  std::vector<Operand> members;
  for (const api::Parameter& field : row.parameters) {
    const auto found = std::ranges::find(record.items, field.name, &trace::Value::name);
    members.push_back(found == record.items.end() ? Operand() : scalar(*found, field.type));
  }
  return struct_operand(row, std::move(members));
}

Operand Operands::of(const trace::Call& call, size_t position, const Attached& attached) {
  const api::Parameter& parameter = call.function->parameters[position];
  const trace::Value& value = call.arguments[position];
  const Type type = parameter.type;
  // The value of an output is the answer, which may itself be null.
  const bool is_null = parameter.out ? call.words[position] == 0 : value.kind == ValueKind::null;
  if (is_null || position == call.function->errcode) return number_operand(0, "NULL");
  if (type == Type::host) return host_memory(call, position, attached);
  if (type == Type::sync_point && parameter.out != parameter.is_array()) return sync_points(call, position);
  if (parameter.out) return output(call, position);
  if (auto other = is_literal_ ? made_up(call, position) : std::nullopt) return *std::move(other);
  if (parameter.length && call.words[*parameter.length] > trace::longest_stored(parameter) &&
      !was_refused(call))
    throw_cut_short(parameter);
  // The loader puts the real ones in. A map's pointer that it does not know is any that is wrong.
  if (type == Type::callback || type == Type::user_data || type == Type::mapped) return scratch(0);
  if (type == Type::kernel_argument && value.kind == ValueKind::object)
    return array_operand(nullptr, {scalar(value, type)});
  if (type == Type::kernel_argument ||
      (type == Type::bytes && (call.function->is_command() || lists_addresses(call))))
    return relocated(stored(call, position), lists_addresses(call));
  if (type == Type::string || type == Type::bytes) return stored(call, position);
  if (trace::is_struct(parameter)) return structs(call, parameter, value);
  return plain(value, parameter);
}

Operand Operands::plain(const trace::Value& value, const api::Parameter& parameter) {
  const Type type = parameter.type;
  if (value.kind == ValueKind::record)
    return type == Type::properties ? properties(value, parameter)
                                    : structure(value, *api::row_of(parameter));
  if (value.kind != ValueKind::list) return scalar(value, type);
  std::vector<Operand> items;
  items.reserve(value.items.size());
  for (const trace::Value& item : value.items)
    items.push_back(as_item(scalar(item, type), trace::element_size(type)));
  return array_operand(interned(c_type_of(type) + "[]"), std::move(items));
}

std::vector<Operand> Operands::of(const trace::Call& call, const Attached& attached) {
  std::vector<Operand> operands;
  operands.reserve(call.arguments.size());
  for (size_t position = 0; position < call.arguments.size(); ++position)
    operands.push_back(of(call, position, attached));
  for (size_t position = 0; position < operands.size(); ++position) {
    const api::Parameter& parameter = call.function->parameters[position];
    if (parameter.type != Type::kernel_argument || !parameter.length ||
        call.arguments[position].kind != ValueKind::object)
      continue;
    const Type type = script_.variables[operands[position].items[0].index].type;
    operands[*parameter.length].spelling = interned("sizeof(" + c_type_of(type) + ")");
  }
  return operands;
}

}  // namespace ocltst::replay
