#include "examination.hpp"

#include <ocltst/host/note_codes.hpp>

namespace ocltst::memcheck {
namespace {

class Examination {
 public:
  Examination(Rehearsal& rehearsal, Findings& findings)
      : rehearsal_(rehearsal), launch_(rehearsal.launch()), traits_(*launch_.traits), findings_(findings) {}

  std::vector<Aftermath> run(bool is_thorough) {
    for (size_t index = 0; index < launch_.regions.size(); ++index) look_at_baseline(index);
    // Poison may send such a kernel anywhere.
    if (!traits_.reads_poison) try_poisons(is_thorough);
    for (size_t index = 0; index < launch_.regions.size(); ++index) check_read_only(index);
    return std::move(aftermaths_);
  }

 private:
  static std::array<Range, 2> guards_of(const Region& region) {
    return {Range{region.content().end, region.copy_size()}, Range{0, region.guard}};
  }

  std::vector<Patch> all_patches() const {
    std::vector<Patch> patches;
    for (size_t index = 0; index < launch_.regions.size(); ++index) {
      const Region& region = launch_.regions[index];
      for (const ByteSet unwritten = region.in_copy(region.unwritten); const Range range : unwritten.ranges())
        patches.push_back({index, range, true});
    }
    for (size_t index = 0; index < launch_.regions.size(); ++index) {
      for (const Range guard : guards_of(launch_.regions[index])) {
        if (!guard.empty()) patches.push_back({index, guard});
      }
    }
    return patches;
  }

  void report(std::string_view code, size_t region, uint64_t copied, std::string_view verb,
              std::string_view remark) {
    const Operand& operand = launch_.operand_at(region, copied);
    const uint64_t stored = launch_.regions[region].in_storage(copied);
    findings_.report({code, launch_.origin, fmt::format("{} {}, {}", verb, operand.place(stored), remark),
                      operand, stored});
  }

  std::string_view side_of(size_t region, uint64_t copied) const {
    return copied < launch_.regions[region].guard ? "before its start" : "past its end";
  }

  // It names the number that is nearest to the memory.
  void report_write_outside(size_t index, Range written) {
    if (written.empty()) return;
    const Region& region = launch_.regions[index];
    const uint64_t nearest = written.begin < region.guard ? written.end - 1 : written.begin;
    const uint64_t number = nearest - nearest % region.element;
    traits_.writes_outside = true;
    report(api::codes::write_outside, index,
           nearest < region.guard ? number : std::max(number, region.content().end), "writes",
           side_of(index, nearest));
  }

  void look_at_baseline(size_t index) {
    const Region& region = launch_.regions[index];
    const auto changes_in = [&](Range range) {
      return changes_between(rehearsal_.given()[index], rehearsal_.baseline()[index], range, region.element);
    };
    aftermaths_.push_back({region.in_storage(changes_in(region.content()))});
    // A trial with poison tells better where, but may not return.
    for (const Range guard : guards_of(region)) report_write_outside(index, changes_in(guard).hull());
  }

  void try_poisons(bool is_thorough) {
    const std::vector<Patch> patches = all_patches();
    if (patches.empty()) return;
    const bool may_index_by_poison = std::ranges::any_of(launch_.regions, [](const Region& region) {
      return region.kind == kernel_source::Element::integer && !region.unwritten.empty();
    });
    std::vector<ByteSet> left;
    for (const Poison poison : {Poison::mild, Poison::large, Poison::ones}) {
      if (!is_thorough && poison != Poison::large && (poison != Poison::mild || !may_index_by_poison))
        continue;
      Trial trial = rehearsal_.run_poisoned(patches, poison);
      const Contrast contrast = rehearsal_.contrast(trial, patches, poison);
      if (contrast.witness) return report_reads(*contrast.witness, patches, poison);
      for (size_t index = 0; index < patches.size(); ++index) {
        if (!patches[index].is_unwritten) report_write_outside(patches[index].region, trial.written[index]);
      }
      if (contrast.has_differed) {
        traits_.varies = true;
        return findings_.report_partly_checked(launch_.origin, "what it reads is not checked",
                                               "its result varies from run to run");
      }
      if (poison == Poison::large) left = std::move(trial.left);
    }
    for (size_t index = 0; index < launch_.regions.size(); ++index) note_left(index, left[index]);
  }

  void note_left(size_t index, const ByteSet& left) {
    const Region& region = launch_.regions[index];
    Aftermath& aftermath = aftermaths_[index];
    aftermath.unwritten = region.in_storage(left);
    // A full list may have left some out.
    const uint64_t known_end =
        left.ranges().size() < most_unwritten_ranges ? region.bytes.end : aftermath.unwritten.hull().end;
    const ByteSet filled = (region.unwritten & Range{0, known_end}) - aftermath.unwritten;
    aftermath.written = aftermath.written | filled.thinned(1024);
  }

  // One for each guard, and for each region's unwritten bytes.
  void report_reads(Witness witness, std::vector<Patch> patches, Poison poison) {
    traits_.reads_poison = true;
    while (true) {
      const auto [cause, offset] = rehearsal_.cause_of(witness, patches, poison);
      report(cause.is_unwritten ? api::codes::read_unwritten : api::codes::read_outside, cause.region, offset,
             "has a result that depends on",
             cause.is_unwritten ? "which nothing wrote" : side_of(cause.region, offset));
      std::erase_if(patches, [&found = cause](const Patch& patch) {
        return patch.region == found.region && patch.is_unwritten == found.is_unwritten;
      });
      if (patches.empty()) return;
      const Contrast rest = rehearsal_.contrast(rehearsal_.run_poisoned(patches, poison), patches, poison);
      if (!rest.witness) return;
      witness = *rest.witness;
    }
  }

  void check_read_only(size_t index) {
    const Region& region = launch_.regions[index];
    const ByteSet written = aftermaths_[index].written & region.read_only;
    if (written.empty()) return;
    traits_.writes_read_only = true;
    report(api::codes::write_to_read_only, index, region.in_copy(written).first(), "writes",
           "which is CL_MEM_READ_ONLY");
  }

  Rehearsal& rehearsal_;
  const Launch& launch_;
  Traits& traits_;
  Findings& findings_;
  std::vector<Aftermath> aftermaths_;
};

}  // namespace

std::vector<Aftermath> examine(Rehearsal& rehearsal, bool is_thorough, Findings& findings) {
  return Examination(rehearsal, findings).run(is_thorough);
}

}  // namespace ocltst::memcheck
