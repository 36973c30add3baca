#include "candidate.hpp"

#include <fmt/core.h>

#include "analysis.hpp"

namespace ocltst::replay {
namespace {

void require(bool fits, const Patch& patch, std::string_view lacking) {
  if (fits) return;
  throw std::invalid_argument(fmt::format("a patch of {} {} finds no {}",
                                          patch.kind == Patch::Kind::data ? "data" : "step", patch.target,
                                          lacking));
}

void fill_data(Script& script, const Patch& patch) {
  require(patch.target < script.data.size(), patch, "such data");
  require(!patch.bytes.empty(), patch, "pattern");
  const uint64_t size = script.size_of(patch.target);
  std::string bytes;
  bytes.reserve(size);
  while (bytes.size() < size) bytes.append(patch.bytes, 0, size - bytes.size());
  script.data[patch.target] = {.bytes = std::move(bytes)};
}

void set_text(Script& script, Step& step, const Patch& patch) {
  const api::Parameter& parameter = step.function->parameters[patch.position];
  require(parameter.type == api::Type::string, patch, "text");
  Operand text{.kind = Operand::Kind::text, .index = script.add_data(patch.bytes)};
  if (!parameter.length) {
    step.operands[patch.position] = std::move(text);
    return;
  }
  step.operands[patch.position] = array_operand("const char*[]", {std::move(text)});
  step.operands[*parameter.length] = number_operand(1);
  if (parameter.element_sizes) step.operands[*parameter.element_sizes] = number_operand(0, "NULL");
}

void set_number(Script& script, Step& step, const Patch& patch) {
  Operand* operand = &step.operands[patch.position];
  if (patch.item != none) {
    require(patch.item < operand->items.size(), patch, "such item");
    operand = &operand->items[patch.item];
  }
  require(operand->kind == Operand::Kind::number, patch, "number");
  operand->number = patch.number;
  operand->spelling = nullptr;
  if (step.result != none && step.function->position_of(api::Part::size) == patch.position)
    script.variables[step.result].size = patch.number;
}

// What of a patch has a fixed size.
struct PatchHead {
  uint64_t kind, target, position, item, number, size;
};

std::string_view take(std::string_view& bytes, uint64_t size) {
  if (size > bytes.size()) throw std::invalid_argument("a candidate is cut short");
  return std::exchange(bytes, bytes.substr(size)).substr(0, size);
}

template <typename Plain>
Plain take(std::string_view& bytes) {
  return trace::load<Plain>(take(bytes, sizeof(Plain)));
}

}  // namespace

Patch other_data(Index data, std::string pattern) { return {.target = data, .bytes = std::move(pattern)}; }

Patch other_text(Index step, size_t position, std::string text) {
  return {.kind = Patch::Kind::text,
          .target = step,
          .position = static_cast<Index>(position),
          .bytes = std::move(text)};
}

Patch other_number(Index step, size_t position, api::Word number, Index item) {
  return {Patch::Kind::number, step, static_cast<Index>(position), item, number};
}

void apply_patches(Script& script, const std::vector<Patch>& patches) {
  for (const Patch& patch : patches) {
    if (patch.kind == Patch::Kind::data) {
      fill_data(script, patch);
      continue;
    }
    require(patch.target < script.steps.size(), patch, "such step");
    Step& step = script.steps[patch.target];
    require(patch.position < step.operands.size(), patch, "such operand");
    patch.kind == Patch::Kind::text ? set_text(script, step, patch) : set_number(script, step, patch);
  }
  // Numbers say which bytes a step uses.
  if (std::ranges::count(patches, Patch::Kind::number, &Patch::kind) == 0) return;
  for (Step& step : script.steps) {
    step.needs.clear();
    step.accesses.clear();
  }
  analyse(script);
}

std::string encoded(const Candidate& candidate) {
  const Selection& selection = candidate.selection;
  std::string bits((selection.size() + 7) / 8, '\0');
  for (size_t step = 0; step < selection.size(); ++step) {
    if (selection[step]) bits[step / 8] = static_cast<char>(bits[step / 8] | 1 << step % 8);
  }
  std::string bytes(trace::bytes_of(candidate.threading));
  bytes.append(trace::bytes_of(candidate.cut)).append(trace::bytes_of(selection.size())).append(bits);
  for (const Patch& patch : candidate.patches) {
    const PatchHead head{static_cast<uint64_t>(patch.kind),
                         patch.target,
                         patch.position,
                         patch.item,
                         patch.number,
                         patch.bytes.size()};
    bytes.append(trace::bytes_of(head)).append(patch.bytes);
  }
  return bytes;
}

Candidate decoded_candidate(std::string_view bytes) {
  Candidate candidate{.threading = take<Threading>(bytes), .cut = take<StepRange>(bytes)};
  const auto steps = take<size_t>(bytes);
  const std::string_view bits = take(bytes, (steps + 7) / 8);
  for (size_t step = 0; step < steps; ++step)
    candidate.selection.push_back((bits[step / 8] >> step % 8 & 1) != 0);
  while (!bytes.empty()) {
    const auto head = take<PatchHead>(bytes);
    candidate.patches.push_back({static_cast<Patch::Kind>(head.kind), static_cast<Index>(head.target),
                                 static_cast<Index>(head.position), static_cast<Index>(head.item),
                                 head.number, std::string(take(bytes, head.size))});
  }
  return candidate;
}

}  // namespace ocltst::replay
