// The quick check of a launch, which moves no data to the host. The launch runs once on poisoned copies, and
// kernels of memcheck's compare that with the program's own run. It blames nothing: a rehearsal looks into
// what it suspects.
//
// After the trial, the copies get back what they were given. So they are the snapshot for that rehearsal, and
// the result of the trial is kept only as hashes.
#pragma once

#include "rehearsal.hpp"

namespace ocltst::memcheck {

// Every member may throw Obstacle.
class Screening {
 public:
  static bool takes(const Launch& launch);
  static bool works_in(Workshop& workshop);

  Screening(Workshop& workshop, const Launch& launch);

  // Before the program's run. Says whether the launch wrote only where it may, or where it is known not to.
  bool run_trial();
  // Waits for it. Says whether the two agree.
  bool compare_with_real(cl_event real);

  const std::vector<Aftermath>& aftermaths() const { return aftermaths_; }
  SnapshotPtr snapshot();

 private:
  // These four are as in screening_kernel.hpp.
  enum class Pass : cl_uint { load, survey, verify };
  enum class Kind : cl_uint { guard, trusted, written, unwritten };
  struct Piece {
    Range bytes;  // In the copy.
    Kind kind;
    cl_uint padding = 0;
  };
  struct Summary {
    cl_uint begin;  // Of the bytes that the trial changed, from the start of the piece.
    cl_uint end;
    cl_uint hash;
    cl_uint flags;
  };
  static constexpr cl_uint has_holes = 1, has_written = 2, has_mismatch = 4;

  // An image takes part by way of two buffers.
  struct Side {
    capture::Extent copy;
    capture::Extent real;
    Pattern poison;
    size_t first_piece = 0;
    size_t end_piece = 0;
  };

  void add_side(size_t index, size_t& next_spare);
  void run_pass(Pass pass, size_t region);
  std::vector<Summary> read_summaries();
  void copy_image(size_t region, api::Word image, const capture::Extent& buffer, bool to_buffer);
  bool take_survey(size_t index);
  void add_holes(size_t region, Range piece, ByteSet& holes);

  Workshop& workshop_;
  const Launch& launch_;
  std::vector<Piece> pieces_;
  std::vector<Summary> surveyed_;
  std::vector<Side> sides_;
  std::vector<Aftermath> aftermaths_;
  Copies copies_;
  OwnedKernel comparer_;
  size_t group_size_ = 1;
};

}  // namespace ocltst::memcheck
