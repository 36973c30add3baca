#include <stdexcept>

#include <ocltst/sdk/axis.hpp>
#include <ocltst/sdk/record.hpp>

namespace ocltst {

void Block::append_to(Instance* test) { ++detail::Record::of(test).block_count; }

namespace detail {

std::string number_text(int64_t value) { return std::to_string(value); }
std::string number_text(uint64_t value) { return std::to_string(value); }
std::string number_text(float value) { return fmt::format("{}", value); }
std::string number_text(double value) { return fmt::format("{}", value); }

AxisSlot::AxisSlot(Instance* test, const char* name)
    : record_(Record::of(test)), name_(name), index_(record_.axis_count++) {
  if (record_.listing) record_.listed_axes.push_back({name, {}});
}

AxisSlot::Use AxisSlot::first_values(size_t count) const {
  if (count == 0) throw std::invalid_argument(fmt::format("the axis {} has no values", name_));
  if (record_.listing) return {&record_.listed_axes[index_].labels_by_block[0], 0};
  // A position past the end is among a later block's values, which next_values() will pick.
  const size_t position = record_.host->positions[index_];
  return {nullptr, position < count ? position : 0};
}

AxisSlot::Use AxisSlot::next_values(size_t count) const {
  if (count == 0) throw std::invalid_argument(fmt::format("a block gives the axis {} no values", name_));
  if (record_.listing) {
    const auto [entry, added] = record_.listed_axes[index_].labels_by_block.try_emplace(record_.block_count);
    if (!added) throw std::invalid_argument(fmt::format("a block names the axis {} twice", name_));
    return {&entry->second, std::nullopt};
  }
  if (record_.host->block != record_.block_count) return {};
  return {nullptr, record_.host->positions[index_]};
}

}  // namespace detail
}  // namespace ocltst
