#include "probe.hpp"

namespace ocltst::memcheck {

std::optional<uint64_t> probe(Rehearsal& rehearsal, const Storage* storage, const ByteSet& bytes,
                              bool counts_reads) {
  const std::vector<Region>& regions = rehearsal.launch().regions;
  std::vector<Patch> patches;
  for (size_t index = 0; index < regions.size(); ++index) {
    if (regions[index].storage.get() != storage) continue;
    for (const ByteSet part = regions[index].in_copy(bytes & regions[index].bytes);
         const Range range : part.ranges())
      patches.push_back({index, range});
  }
  if (patches.empty()) return std::nullopt;
  for (const Poison poison : {Poison::zero, Poison::mild, Poison::large}) {
    const Trial trial = rehearsal.run_poisoned(patches, poison);
    for (size_t index = 0; index < patches.size(); ++index) {
      if (!trial.written[index].empty())
        return regions[patches[index].region].in_storage(trial.written[index].begin);
    }
    const Contrast contrast = rehearsal.contrast(trial, patches, poison);
    // It reads them, and so may not be safe from worse poison.
    if (contrast.witness && !counts_reads) return std::nullopt;
    if (contrast.witness) {
      const auto [patch, offset] = rehearsal.cause_of(*contrast.witness, patches, poison);
      return regions[patch.region].in_storage(offset);
    }
    if (contrast.has_differed) throw Obstacle("its result varies from run to run");
  }
  return std::nullopt;
}

}  // namespace ocltst::memcheck
