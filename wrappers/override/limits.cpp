#include "limits.hpp"

#include <fmt/format.h>

#include <ocltst/api/names.hpp>
#include <ocltst/api/value_types.hpp>
#include <ocltst/base/text.hpp>

#include "query.hpp"

namespace ocltst::override {
namespace {

// Such as 4096, 0x1000 or 4K.
std::optional<uint64_t> amount_in(std::string_view text) {
  const size_t unit =
      text.empty() ? std::string_view::npos : std::string_view("KMG").find(base::upper_case(text).back());
  const size_t shift = unit == std::string_view::npos ? 0 : 10 * (unit + 1);
  if (shift > 0) text.remove_suffix(1);
  const auto number = base::integer_in<uint64_t>(text);
  if (!number || *number > UINT64_MAX >> shift) return std::nullopt;
  return *number << shift;
}

}  // namespace

Limits::Limits(api::Settings& settings) {
  constexpr std::string_view prefix = "CL_DEVICE_";
  for (const auto& [name, key] : api::constants("device_info")) {
    if (!name.starts_with(prefix)) continue;
    for (const std::string& spelling : {std::string(name), base::lower_case(name.substr(prefix.size()))}) {
      if (const auto typed = settings.text(spelling)) add(name, key, *typed);
    }
  }
}

void Limits::add(std::string_view name, int64_t key, const std::string& typed) {
  using api::Type;
  const api::ValueType type = api::value_type(key).value_or(api::ValueType{Type::uint64, ""});
  const bool is_number =
      (type.type >= Type::uint32 && type.type <= Type::boolean) || type.type == Type::flags;
  if (!is_number || (type.is_array && type.type != Type::size))
    throw std::runtime_error(fmt::format("{} is no number, so it cannot be lowered", name));
  if (std::ranges::count(limits_, key, &Limit::key) > 0)
    throw std::runtime_error(fmt::format("{} is given twice", name));
  const bool is_flags = type.type == Type::flags;
  std::vector<uint64_t> values;
  for (const std::string_view piece : base::pieces(typed, type.is_array ? "+" : "")) {
    std::optional<uint64_t> value = amount_in(piece);
    if (!value && is_flags) value = api::constant_value(type.group, base::replaced(piece, "+", "|"));
    if (!value) {
      values.clear();
      break;
    }
    values.push_back(*value);
  }
  if (values.empty()) {
    throw std::runtime_error(fmt::format("{} must be a whole number{}, not '{}'", name,
                                         is_flags ? " or the names of its flags" : "", typed));
  }
  limits_.emplace_back(name, key, typed, is_flags, type.is_array, values);
}

std::vector<uint64_t> Limits::Limit::numbers_in(std::string_view answer) const {
  if (is_array || answer.size() == sizeof(uint64_t)) return elements_of<uint64_t>(answer);
  if (answer.size() == sizeof(uint32_t)) return {elements_of<uint32_t>(answer)[0]};
  return {};
}

uint64_t Limits::Limit::lowered(size_t index, uint64_t number) const {
  return is_flags ? number & value_for(index) : std::min(number, value_for(index));
}

bool Limits::Limit::raises(const std::vector<uint64_t>& numbers) const {
  for (size_t index = 0; index < numbers.size(); ++index) {
    if (lowered(index, numbers[index]) != value_for(index)) return true;
  }
  return numbers.size() < values.size();
}

void Limits::check(std::span<const cl_device_id> devices) const {
  for (const Limit& limit : limits_) {
    std::vector<uint64_t> highest;
    const bool fits_one = std::ranges::any_of(devices, [&](cl_device_id device) {
      const auto numbers =
          limit.numbers_in(own_answer(api::Wrapper::own().clGetDeviceInfo, device, limit.key));
      highest = std::max(highest, numbers);
      return !limit.raises(numbers);
    });
    if (fits_one) continue;
    if (highest.empty()) throw std::runtime_error(fmt::format("no device gives a number for {}", limit.name));
    throw std::runtime_error(fmt::format("{}={} would raise it from {}; a limit can only be lowered",
                                         limit.name, limit.typed, fmt::join(highest, "+")));
  }
}

bool Limits::answer(api::Call& call) {
  // No kernel may promise more than its device.
  const bool is_of_kernel = question_of(call, "kernel_work_group_info") == CL_KERNEL_WORK_GROUP_SIZE;
  const auto key = is_of_kernel ? CL_DEVICE_MAX_WORK_GROUP_SIZE : question_of(call, "device_info");
  const auto limit = std::ranges::find_if(limits_, [&](const Limit& one) { return one.key == key; });
  if (limit == limits_.end()) return false;
  auto bytes = whole_answer(call);
  if (!bytes) return true;
  std::vector<uint64_t> numbers = limit->numbers_in(*bytes);
  if (!is_of_kernel && limit->raises(numbers) && !limit->has_warned.exchange(true)) {
    api::Wrapper::note(api::NoteKind::warning, fmt::format("one device has {}={}, which is not raised",
                                                           limit->name, fmt::join(numbers, "+")));
  }
  for (size_t index = 0; index < numbers.size(); ++index)
    numbers[index] = limit->lowered(index, numbers[index]);
  if (bytes->size() == sizeof(uint32_t)) {
    bytes = bytes_of(std::vector<uint32_t>(numbers.begin(), numbers.end()));
  } else if (!numbers.empty()) {
    bytes = bytes_of(numbers);
  }
  give_answer(call, *bytes);
  return true;
}

}  // namespace ocltst::override
