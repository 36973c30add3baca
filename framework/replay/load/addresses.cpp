// Addresses of the recorded process that a call passes as numbers or bytes, and their places in a replay.
#include <fmt/core.h>

#include <ocltst/api/value_types.hpp>

#include "operands.hpp"

namespace ocltst::replay {
namespace {

// Below this, a number that equals an address may well be meant as a number.
constexpr api::Word lowest_unmistakable = api::Word{1} << 40;

std::optional<api::Type> type_in_question(const trace::Call& call) {
  const auto type = api::value_type(static_cast<int64_t>(call.word(Part::question)));
  return type ? std::optional(type->type) : std::nullopt;
}

}  // namespace

bool asks_for_device_address(const trace::Call& call) {
  return call.word(Part::answer) != 0 && type_in_question(call) == api::Type::device_address;
}

bool lists_addresses(const trace::Call& call) {
  const auto type = type_in_question(call);
  return call.function->does(Effect::sets_kernel_info) &&
         (type == api::Type::svm || type == api::Type::device_address);
}

// The answer has an address for each device, and a replay has one device.
Operand Operands::device_address_of(Index buffer, std::string_view answer) {
  const uint64_t size = script_.variables[buffer].size;
  const Index variable = script_.add_variable({.name = "address" + std::to_string(script_.variables.size()),
                                               .type = api::Type::device_address,
                                               .size = size,
                                               .parent = buffer,
                                               .flags = script_.variables[buffer].flags});
  for (size_t at = 0; at + sizeof(api::Word) <= answer.size(); at += sizeof(api::Word)) {
    if (const auto start = trace::load<api::Word>(answer.substr(at)))
      device_addresses_.assign(start, size, variable);
  }
  has_addresses_ = true;
  return {.kind = Operand::Kind::output, .index = variable};
}

std::optional<Operand> Operands::in_buffer(api::Word address) const {
  const auto* range = device_addresses_.find(address);
  return range ? std::optional(variable_operand(range->value, address - range->start)) : std::nullopt;
}

std::optional<Operand> Operands::pointed_to(api::Word address) const {
  // It may be the end of an array.
  for (const api::Word back : {0, 1}) {
    auto place = in_svm(address - back);
    if (!place) place = in_buffer(address - back);
    if (place) return variable_operand(place->index, place->number + back);
  }
  return std::nullopt;
}

Operand Operands::relocated(Operand stored, bool is_all_addresses) const {
  if (stored.kind != Operand::Kind::bytes || (!has_addresses_ && !is_all_addresses)) return stored;
  const std::string bytes = script_.bytes_of(stored.index);
  std::vector<Operand> words;
  bool has_address = false;
  for (size_t at = 0; at < bytes.size(); ++at) {
    const auto word = trace::load<api::Word>(std::string_view(bytes).substr(at));
    const auto place = at + sizeof word <= bytes.size() ? pointed_to(word) : std::nullopt;
    const bool is_aligned = at % sizeof word == 0;
    if (place && !is_all_addresses && (!is_aligned || word < lowest_unmistakable))
      throw Unreplayable("its value may hold a pointer, which is another in a replay");
    if (!is_aligned) continue;
    // What is left of a pointer at the end is no address that a driver may use.
    if (!place && is_all_addresses && word != 0 && at + sizeof word <= bytes.size())
      throw Unreplayable(std::string(unknown_pointer));
    has_address |= place.has_value();
    words.push_back(place ? *place : number_operand(word));
    if (place) at += sizeof word - 1;
  }
  if (!has_address) return stored;
  for (Operand& word : words) {
    if (word.kind == Operand::Kind::number)
      word.spelling = interned(fmt::format("(void*){:#x}", word.number));
  }
  return array_operand("void*[]", std::move(words));
}

}  // namespace ocltst::replay
