#include "data_diff.hpp"

#include <fmt/core.h>

#include <ocltst/trace/reader/spelling.hpp>

namespace ocltst::trace {
namespace {

using PartKey = std::pair<capture::Role, size_t>;

bool is_stored_alike(const CallData& one, const CallData& other) {
  return std::ranges::equal(one.parts, other.parts, [](const auto& left, const auto& right) {
    const auto hash = [](const Data& data) { return data.blob ? data.blob->hash : 0; };
    return left.first == right.first && left.second.bytes == right.second.bytes &&
           hash(left.second) == hash(right.second);
  });
}

// Without what lies between its rows, of which each driver may map another amount.
std::string rows_of(InputFile& file, const CallData& call, const PartKey& key) {
  const auto part = call.parts.find(key);
  if (part == call.parts.end()) return "";
  std::string span = part->second.bytes;
  try {
    if (part->second.blob) file.read(*part->second.blob, [&](std::string_view piece) { span += piece; });
  } catch (const Damage& damage) {
    file.refuse(file.problem().value_or(damage.what()));
  }
  if (!call.rows || call.rows->span() != span.size() || span.empty()) return span;
  const api::HostRows& rows = *call.rows;
  std::string bytes;
  for (uint64_t row = 0; row < rows.height * rows.depth && bytes.size() < span.size(); ++row) {
    const uint64_t start = row / rows.height * rows.slice_pitch + row % rows.height * rows.row_pitch;
    if (start >= span.size()) break;
    bytes.append(span, start, rows.width);
  }
  return bytes;
}

Parting compare_calls(const std::array<InputFile*, 2>& files, const std::array<const CallData*, 2>& calls) {
  auto parts = calls[0]->parts;
  parts.insert(calls[1]->parts.begin(), calls[1]->parts.end());
  for (const auto& [key, unused] : parts) {
    const std::array bytes{rows_of(*files[0], *calls[0], key), rows_of(*files[1], *calls[1], key)};
    if (bytes[0] == bytes[1]) continue;
    const size_t at = std::ranges::mismatch(bytes[0], bytes[1]).in1 - bytes[0].begin();
    Parting parting{std::min(calls[0]->number, calls[1]->number)};
    for (const size_t side : {0, 1}) {
      constexpr size_t shown = 16;
      parting.text += fmt::format("{} {:>6} ", side == 0 ? '<' : '>', calls[side]->number);
      append_printable(parting.text, calls[side]->function);
      parting.text += fmt::format(
          ": {}\n", at < bytes[side].size() ? hex_digits(bytes[side].substr(at, shown)) : "(no data)");
    }
    parting.text += fmt::format("  differs in: the data that it {}, from byte {} of {}\n",
                                key.first == capture::Role::sent ? "sent" : "received", at,
                                std::max(bytes[0].size(), bytes[1].size()));
    return parting;
  }
  return {};
}

}  // namespace

Parting find_data_parting(StrandReader& first, StrandReader& second) {
  // Threads that make the same calls have the same places, so those with the same data drop out first.
  std::map<uint64_t, std::array<std::vector<const CallData*>, 2>> places;
  for (const auto& [id, call] : first.data()) places[call.place][0].push_back(&call);
  for (const auto& entry : second.data()) {
    auto& [own, others] = places[entry.second.place];
    const auto same =
        std::ranges::find_if(own, [&](const CallData* call) { return is_stored_alike(*call, entry.second); });
    if (same == own.end()) {
      others.push_back(&entry.second);
    } else {
      own.erase(same);
    }
  }
  places.erase(0);
  std::map<uint64_t, std::array<const CallData*, 2>> pairs;  // By the first's number.
  for (const auto& [place, sides] : places) {
    for (size_t index = 0; index < std::min(sides[0].size(), sides[1].size()); ++index)
      pairs[sides[0][index]->number] = {sides[0][index], sides[1][index]};
  }
  for (const auto& [number, calls] : pairs) {
    Parting parting = compare_calls({&first.reader().file(), &second.reader().file()}, calls);
    if (!parting.text.empty()) return parting;
  }
  return {};
}

}  // namespace ocltst::trace
