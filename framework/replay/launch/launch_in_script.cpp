#include "launch_in_script.hpp"

#include <fmt/core.h>

#include <ranges>

#include <ocltst/replay/script/kernels.hpp>
#include <ocltst/replay/script/snapshots.hpp>

namespace ocltst::replay {
namespace {

std::vector<uint64_t> numbers_of(const Step& step, Part part) {
  std::vector<uint64_t> numbers;
  for (const Operand& item : step.items_of(part)) numbers.push_back(item.number);
  return numbers;
}

class LaunchFinder {
 public:
  LaunchFinder(const Script& script, Index position)
      : script_(script), step_(script.steps.at(position)), kernels_(script) {
    for (Index at = 0; at <= position; ++at) kernels_.follow(script.steps[at]);
  }

  Launch find() {
    if (step_.does(Effect::builds)) {
      take_program(step_);
      return std::move(launch_);
    }
    if (!step_.does(Effect::launches) || !step_.is_command()) throw NoPlainLaunch("it is no launch");
    const Step* maker = &maker_of(step_.operand(Part::kernel)->index);
    while (maker->does(Effect::clones)) maker = &maker_of(maker->operands[0].index);
    const auto build =
        std::ranges::find_if(maker->needs, [&](Index at) { return script_.steps[at].does(Effect::builds); });
    if (build == maker->needs.end()) throw NoPlainLaunch("its program was not built in one call");
    take_program(script_.steps[*build]);
    launch_.kernel = kernels_.name();
    launch_.global_size = numbers_of(step_, Part::global_size);
    launch_.local_size = numbers_of(step_, Part::local_size);
    launch_.global_offset = numbers_of(step_, Part::global_offset);
    if (!step_.operand(Part::global_size)) launch_.global_size = launch_.local_size = {1};
    if (launch_.global_size.empty()) throw NoPlainLaunch("it has no work-items");
    take_arguments();
    return std::move(launch_);
  }

 private:
  const Step& maker_of(Index variable) const {
    const auto maker = std::ranges::find(script_.steps, variable, &Step::result);
    if (variable == none || maker == script_.steps.end())
      throw NoPlainLaunch("no call has made one of its objects");
    return *maker;
  }

  void take_program(const Step& build) {
    const Operand* program = build.operand(api::Type::program);
    if (!program || build.list(api::Type::program))
      throw NoPlainLaunch("its program is compiled and linked apart");
    if (std::ranges::any_of(build.needs,
                            [&](Index at) { return script_.steps[at].does(Effect::configures); }))
      throw NoPlainLaunch("its program has specialisation constants");
    launch_.options = text_of(script_, build.operand(Part::options));
    const Step& maker = maker_of(program->index);
    const Operand* bytes = maker.list(api::Type::bytes);
    if (auto source = source_given_to(script_, maker)) {
      launch_.program = *std::move(source);
    } else if (bytes && bytes->kind == Operand::Kind::bytes) {
      launch_.form = Launch::Form::il;
      launch_.program = script_.bytes_of(bytes->index);
    } else if (bytes && !bytes->items.empty() && bytes->items[0].kind == Operand::Kind::bytes) {
      launch_.form = Launch::Form::binary;
      launch_.program = script_.bytes_of(bytes->items[0].index);
    } else {
      throw NoPlainLaunch("its program has neither source, IL nor a binary");
    }
  }

  void take_arguments() {
    std::map<uint64_t, const Step*> setters;
    for (const Index at : std::views::reverse(step_.needs)) {
      const Step& needed = script_.steps[at];
      if (needed.does(Effect::sets_kernel_info))
        throw NoPlainLaunch("its kernel has settings beside its arguments");
      if (needed.does(Effect::sets_argument)) setters[needed.number_of(Part::index)] = &needed;
    }
    for (const auto& [place, setter] : setters) {
      if (place != launch_.arguments.size()) throw NoPlainLaunch("one of its arguments is not set");
      launch_.arguments.push_back(argument_of(*setter, kernels_.parameter(place)));
    }
  }

  LaunchArgument argument_of(const Step& setter, const kernel_source::Parameter& parameter) {
    using enum LaunchArgument::Kind;
    const size_t position = setter.function->position_of(Part::value).value_or(0);
    const Operand& given = setter.operands[position];
    const auto length = setter.function->parameters[position].length;
    if (given.kind == Operand::Kind::bytes)
      return {.bytes = script_.bytes_of(given.index), .type = parameter.type};
    if (given.kind == Operand::Kind::number && given.number == 0)
      return length ? LaunchArgument{.kind = local, .local_size = setter.operands[*length].number}
                    : LaunchArgument{.kind = null};
    const Operand& named = given.items.size() == 1 && !given.spelling ? given.items[0] : given;
    const api::Type type =
        named.kind == Operand::Kind::variable ? script_.variables[named.index].type : api::Type::none;
    if (type == api::Type::sampler) return sampler_of(maker_of(named.index));
    if (type != api::Type::mem && type != api::Type::svm)
      throw NoPlainLaunch(fmt::format("argument {} holds an address or a queue", launch_.arguments.size()));
    return {.kind = memory, .memory = memory_of(named, parameter)};
  }

  static LaunchArgument sampler_of(const Step& maker) {
    LaunchArgument sampler{
        .kind = LaunchArgument::Kind::sampler, .is_normalized = true, .addressing = CL_ADDRESS_CLAMP};
    std::map<api::Word, api::Word> settings;
    const std::vector<Operand>& list = maker.items_of(Part::properties);
    for (size_t at = 0; at + 1 < list.size(); at += 2) settings[list[at].number] = list[at + 1].number;
    if (const Operand* normalized = maker.operand(api::Type::boolean)) {
      settings = {{CL_SAMPLER_NORMALIZED_COORDS, normalized[0].number},
                  {CL_SAMPLER_ADDRESSING_MODE, normalized[1].number},
                  {CL_SAMPLER_FILTER_MODE, normalized[2].number}};
    }
    for (const auto& [name, value] : settings) {
      if (name == CL_SAMPLER_NORMALIZED_COORDS) sampler.is_normalized = value != 0;
      if (name == CL_SAMPLER_ADDRESSING_MODE) sampler.addressing = value;
      if (name == CL_SAMPLER_FILTER_MODE) sampler.filter = value;
    }
    return sampler;
  }

  Index memory_of(const Operand& named, const kernel_source::Parameter& parameter) {
    const auto [entry, is_new] = memories_.try_emplace({named.index, named.number}, launch_.memories.size());
    if (is_new) {
      const auto before = held_before(script_, step_.origin, named.index);
      if (!before || named.number >= before->bytes.size())
        throw NoPlainLaunch(
            fmt::format("the capture does not hold what it found in argument {}", launch_.arguments.size()));
      LaunchMemory& added = launch_.memories.emplace_back();
      if (before->extent.shape.is_image()) added.image = before->extent.shape;
      added.before = before->bytes.substr(named.number);
      added.element = parameter.type;
    }
    const bool is_recorded = std::ranges::any_of(step_.snapshots, [&](const Snapshot& snapshot) {
      return snapshot.object == named.index && snapshot.extent.moment == capture::Moment::left;
    });
    if (const auto after = is_recorded && !parameter.is_read_only
                               ? held_after(script_, step_.origin, named.index)
                               : std::nullopt)
      launch_.memories[entry->second].expected = after->bytes.substr(named.number);
    return entry->second;
  }

  const Script& script_;
  const Step& step_;
  Kernels kernels_;
  Launch launch_;
  std::map<std::pair<Index, uint64_t>, Index> memories_;  // By variable and offset.
};

}  // namespace

Launch launch_at(const Script& script, Index position) { return LaunchFinder(script, position).find(); }

}  // namespace ocltst::replay
