// Runs a launch on copies of its memory, as often as it takes, and compares the results on the host.
#pragma once

#include "copies.hpp"
#include "poison.hpp"

namespace ocltst::memcheck {

using Bytes = std::vector<unsigned char>;
using Contents = std::vector<Bytes>;  // Of each region's copy.

// A launch and what it is given, with zeros in the guards and where nothing was written.
struct Snapshot {
  Launch launch;
  Contents contents;
};
using SnapshotPtr = std::shared_ptr<const Snapshot>;

// `stand_ins`, if not empty, are read in the place of the regions' own memory. Throws Obstacle.
SnapshotPtr take_snapshot(Workshop& workshop, const Launch& launch,
                          std::span<const capture::Extent> stand_ins = {});

// Bytes of one region's copy that are to be poisoned.
struct Patch {
  size_t region = 0;
  Range bytes;
  bool is_unwritten = false;
};

struct Trial {
  // Poison that the kernel left alone is taken out again, so these differ from the baseline only by its
  // doing.
  Contents contents;
  std::vector<Range>
      written;  // For each patch that is not unwritten: from the first byte that it wrote to the last.
  std::vector<ByteSet> left;  // For each region: unwritten bytes that it left alone. Exact for large poison.
};

// Bits of one byte of a result.
struct Witness {
  size_t region = 0;
  uint64_t offset = 0;
  unsigned char bits = 0;
};

struct Contrast {
  bool has_differed = false;
  std::optional<Witness>
      witness;  // Bits that are one way in every run of one kind, and the other way in the other.
};

// Every member may throw Obstacle.
class Rehearsal {
 public:
  Rehearsal(Workshop& workshop, SnapshotPtr snapshot);

  const Launch& launch() const { return snapshot_->launch; }
  const Contents& given() const { return snapshot_->contents; }
  const Contents& baseline() const { return baseline_; }
  Copies& copies() { return copies_; }

  Contents run_again() { return run(kernel_.get(), launch().offset); }
  Contents run(cl_kernel kernel, const std::vector<size_t>& offset, std::span<const Patch> patches = {},
               Poison poison = Poison::zero);
  Trial run_poisoned(std::span<const Patch> patches, Poison poison);

  // Tells a cause from chance, by running both kinds again for as long as they keep apart. The guards do not
  // count.
  Contrast contrast(const Contents& first, const Contents& second,
                    const std::function<Contents(bool is_second)>& rerun) const;

  // Of the baseline and a trial.
  Contrast contrast(const Trial& trial, std::span<const Patch> patches, Poison poison);
  // The first byte whose poison brings about what the witness saw: its patch, and its offset.
  std::pair<Patch, uint64_t> cause_of(const Witness& witness, std::span<const Patch> patches, Poison poison);

 private:
  void settle(Trial& trial, const Patch& patch, Poison poison) const;

  SnapshotPtr snapshot_;
  cl_command_queue queue_;
  Copies copies_;
  OwnedKernel kernel_;
  Contents baseline_;
};

// The first and last stretch of changed numbers in each of about a thousand parts of the range.
ByteSet changes_between(const Bytes& before, const Bytes& after, Range range, size_t element);

}  // namespace ocltst::memcheck
