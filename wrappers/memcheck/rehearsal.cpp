#include "rehearsal.hpp"

#include <bit>
#include <cstring>

namespace ocltst::memcheck {
namespace {

// Work is done by memcmp and memcpy in pieces of this size, and byte by byte only where it must be.
constexpr uint64_t stride = 1024;

// A stride of poison, from any byte of the pattern on.
class Stripe {
 public:
  explicit Stripe(const Pattern& pattern) {
    for (size_t at = 0; at < bytes_.size(); at += pattern.size())
      std::memcpy(&bytes_[at], pattern.data(), pattern.size());
  }
  const unsigned char* from(uint64_t offset) const { return bytes_.data() + offset % sizeof(Pattern); }

 private:
  std::array<unsigned char, stride + sizeof(Pattern)> bytes_{};
};

std::span<char> as_chars(Bytes& bytes, Range range) {
  return {reinterpret_cast<char*>(bytes.data()) + range.begin, range.size()};
}

void read_into(std::span<char> bytes, const capture::Extent& extent, cl_command_queue queue) {
  if (!capture::read_extent(extent, bytes, queue, driver()))
    throw Obstacle("its memory, or a copy of that, cannot be read");
}

std::vector<Witness> differences(const Bytes& first, const Bytes& second, size_t region, Range range) {
  constexpr size_t most = 4096;
  std::vector<Witness> found;
  for (uint64_t at = range.begin; at < range.end && found.size() < most; at += stride) {
    const uint64_t end = std::min(at + stride, range.end);
    if (std::memcmp(&first[at], &second[at], end - at) == 0) continue;
    for (uint64_t byte = at; byte < end; ++byte) {
      if (first[byte] != second[byte])
        found.push_back({region, byte, static_cast<unsigned char>(first[byte] ^ second[byte])});
    }
  }
  return found;
}

size_t bit_count(const std::vector<Witness>& witnesses) {
  size_t count = 0;
  for (const Witness& witness : witnesses) count += std::popcount(witness.bits);
  return count;
}

// The least count from 1 to `most` that is enough, given that `most` is. Small ones are tried first.
uint64_t least_count(uint64_t most, const std::function<bool(uint64_t)>& is_enough) {
  uint64_t too_few = 0;
  uint64_t enough = 1;
  for (; enough < most && !is_enough(enough); enough *= 2) too_few = enough;
  for (enough = std::min(enough, most); enough - too_few > 1;) {
    const uint64_t middle = too_few + (enough - too_few) / 2;
    (is_enough(middle) ? enough : too_few) = middle;
  }
  return enough;
}

}  // namespace

SnapshotPtr take_snapshot(Workshop& workshop, const Launch& launch,
                          std::span<const capture::Extent> stand_ins) {
  auto snapshot = std::make_shared<Snapshot>(Snapshot{launch});
  for (size_t index = 0; index < launch.regions.size(); ++index) {
    const Region& region = launch.regions[index];
    Bytes& bytes = snapshot->contents.emplace_back(region.copy_size());
    if (!stand_ins.empty()) {
      read_into(as_chars(bytes, region.content()), stand_ins[index], workshop.queue());
    } else if (!region.unwritten.covers(region.bytes)) {
      for (const MemoryPtr& source : region.sources)
        read_into(as_chars(bytes, region.in_copy(source->bytes).hull()), source->extent, workshop.queue());
    }
    for (const ByteSet unwritten = region.in_copy(region.unwritten); const Range range : unwritten.ranges())
      std::memset(&bytes[range.begin], 0, range.size());
  }
  return snapshot;
}

Rehearsal::Rehearsal(Workshop& workshop, SnapshotPtr snapshot)
    : snapshot_(std::move(snapshot)),
      queue_(workshop.queue()),
      copies_(workshop, snapshot_->launch),
      kernel_(copies_.kernel()),
      baseline_(run_again()) {}

Contents Rehearsal::run(cl_kernel kernel, const std::vector<size_t>& offset, std::span<const Patch> patches,
                        Poison poison) {
  Contents contents = given();
  for (const auto& [region, bytes, is_unwritten] : patches) {
    const Stripe stripe(pattern_of(poison, launch().regions[region], region));
    for (uint64_t at = bytes.begin; at < bytes.end; at += stride)
      std::memcpy(&contents[region][at], stripe.from(at), std::min(stride, bytes.end - at));
  }
  const auto all_of = [&](size_t region) { return as_chars(contents[region], {0, contents[region].size()}); };
  for (size_t region = 0; region < contents.size(); ++region) {
    if (!capture::write_extent(copies_.of_region(region), {all_of(region).data(), contents[region].size()},
                               queue_, driver()))
      throw Obstacle("a copy of its memory cannot be written");
  }
  copies_.enqueue(kernel, offset);
  for (size_t region = 0; region < contents.size(); ++region)
    read_into(all_of(region), copies_.of_region(region), queue_);
  return contents;
}

// A byte was left alone if both runs gave back what they were given.
void Rehearsal::settle(Trial& trial, const Patch& patch, Poison poison) const {
  const Stripe stripe(pattern_of(poison, launch().regions[patch.region], patch.region));
  unsigned char* const result = trial.contents[patch.region].data();
  const unsigned char* const before = given()[patch.region].data();
  const unsigned char* const plain = baseline_[patch.region].data();
  ByteSet& left = trial.left[patch.region];
  Range& written = trial.written.emplace_back();
  const auto note_left = [&](Range range) {
    std::memcpy(result + range.begin, before + range.begin, range.size());
    if (patch.is_unwritten && left.ranges().size() < most_unwritten_ranges) left.append(range);
  };
  for (uint64_t at = patch.bytes.begin; at < patch.bytes.end; at += stride) {
    const uint64_t size = std::min(stride, patch.bytes.end - at);
    const unsigned char* const poisoned = stripe.from(at);
    if (std::memcmp(result + at, poisoned, size) == 0 && std::memcmp(plain + at, before + at, size) == 0) {
      note_left({at, at + size});
      continue;
    }
    if (patch.is_unwritten && std::memcmp(result + at, plain + at, size) == 0) continue;
    for (uint64_t byte = at; byte < at + size; ++byte) {
      if (result[byte] == poisoned[byte - at] && plain[byte] == before[byte]) {
        note_left({byte, byte + 1});
      } else {
        written = {written.empty() ? byte : written.begin, byte + 1};
      }
    }
  }
}

Trial Rehearsal::run_poisoned(std::span<const Patch> patches, Poison poison) {
  Trial trial{run(kernel_.get(), launch().offset, patches, poison)};
  trial.left.resize(given().size());
  for (const Patch& patch : patches) settle(trial, patch, poison);
  return trial;
}

// Of bits that vary by chance, one in 2^14 passes all the runs. Their order has no period for a fault to fall
// in with.
Contrast Rehearsal::contrast(const Contents& first, const Contents& second,
                             const std::function<Contents(bool is_second)>& rerun) const {
  constexpr unsigned runs = 16;
  constexpr size_t most_by_chance = 256;
  struct Suspects {
    std::vector<Witness> witnesses;
    size_t bits_at_first = 0;
  };
  std::vector<Suspects> regions;
  for (size_t region = 0; region < first.size(); ++region) {
    auto witnesses = differences(first[region], second[region], region, launch().regions[region].content());
    if (const size_t bits = bit_count(witnesses); bits > 0) regions.push_back({std::move(witnesses), bits});
  }
  if (regions.empty()) return {};
  for (unsigned count = 2; count < runs && !regions.empty(); ++count) {
    const bool is_second = std::popcount(count) % 2 == 1;
    const Contents again = rerun(is_second);
    for (Suspects& suspects : regions) {
      for (auto& [region, offset, bits] : suspects.witnesses)
        bits &= ~(again[region][offset] ^ (is_second ? second : first)[region][offset]);
      std::erase_if(suspects.witnesses, [](const Witness& witness) { return witness.bits == 0; });
    }
    std::erase_if(regions, [](const Suspects& suspects) {
      return bit_count(suspects.witnesses) * most_by_chance < suspects.bits_at_first;
    });
  }
  return {true, regions.empty() ? std::nullopt : std::optional(regions[0].witnesses[0])};
}

Contrast Rehearsal::contrast(const Trial& trial, std::span<const Patch> patches, Poison poison) {
  return contrast(baseline_, trial.contents, [&](bool is_poisoned) {
    return is_poisoned ? run_poisoned(patches, poison).contents : run_again();
  });
}

std::pair<Patch, uint64_t> Rehearsal::cause_of(const Witness& witness, std::span<const Patch> patches,
                                               Poison poison) {
  const auto shows = [&](std::span<const Patch> some) {
    const Trial trial = run_poisoned(some, poison);
    return ((trial.contents[witness.region][witness.offset] ^ baseline_[witness.region][witness.offset]) &
            witness.bits) != 0;
  };
  const size_t count =
      least_count(patches.size(), [&](uint64_t tried) { return shows(patches.first(tried)); });
  std::vector<Patch> needed(patches.begin(), patches.begin() + count);
  const Patch whole = needed.back();
  const Region& region = launch().regions[whole.region];
  // The guard before the memory is searched from its end.
  const bool is_backward = whole.bytes.end <= region.guard;
  const auto part = [&](uint64_t elements) {
    const uint64_t size = std::min(elements * region.element, whole.bytes.size());
    return is_backward ? Range{whole.bytes.end - size, whole.bytes.end}
                       : Range{whole.bytes.begin, whole.bytes.begin + size};
  };
  const uint64_t elements =
      least_count((whole.bytes.size() + region.element - 1) / region.element, [&](uint64_t tried) {
        needed.back().bytes = part(tried);
        return shows(needed);
      });
  return {whole, is_backward ? part(elements).begin : part(elements - 1).end};
}

ByteSet changes_between(const Bytes& before, const Bytes& after, Range range, size_t element) {
  const uint64_t part = (range.size() / 1024 / 8 + 1) * 8;
  ByteSet changes;
  for (uint64_t begin = range.begin; begin < range.end; begin += part) {
    const uint64_t end = std::min(begin + part, range.end);
    if (std::memcmp(&before[begin], &after[begin], end - begin) == 0) continue;
    const auto has_changed = [&](uint64_t index) {
      const uint64_t at = begin + index * element;
      return std::memcmp(&before[at], &after[at], std::min<uint64_t>(element, end - at)) != 0;
    };
    const auto add = [&](Range indices) {
      changes.append({begin + indices.begin * element, std::min(end, begin + indices.end * element)});
    };
    Range first;
    Range last{0, (end - begin + element - 1) / element};
    while (!has_changed(first.begin)) ++first.begin;
    while (!has_changed(last.end - 1)) --last.end;
    for (first.end = first.begin; first.end < last.end && has_changed(first.end);) ++first.end;
    for (last.begin = last.end; last.begin > first.end && has_changed(last.begin - 1);) --last.begin;
    add(first);
    add(last);
  }
  return changes;
}

}  // namespace ocltst::memcheck
