// The kernel by which a screening fills and compares copies. One work-group takes one piece, in cells of 16
// bytes.
#pragma once

namespace ocltst::memcheck {

inline constexpr const char* screening_source = R"(
enum { LOAD, SURVEY, VERIFY };
enum { GUARD, TRUSTED, WRITTEN, UNWRITTEN };
enum { HAS_HOLES = 1, HAS_WRITTEN = 2, HAS_MISMATCH = 4 };
typedef struct { ulong begin, end; uint kind, padding; } Piece;
typedef struct { uint begin, end, hash, flags; } Summary;
typedef union { uint4 words; uchar bytes[16]; } Cell;

bool is_whole(Piece piece, ulong at) { return at >= piece.begin && at + 16 <= piece.end; }
bool is_inside(Piece piece, ulong at) { return at >= piece.begin && at < piece.end; }

// Bytes outside the piece are zero.
uint4 fetch(global const uchar* cell, Piece piece, ulong at) {
  if (is_whole(piece, at)) return vload4(0, (global const uint*)cell);
  Cell part;
  for (int i = 0; i < 16; ++i) part.bytes[i] = is_inside(piece, at + i) ? cell[i] : 0;
  return part.words;
}

uint4 mask_of(Piece piece, ulong at) {
  if (is_whole(piece, at)) return (uint4)(UINT_MAX);
  Cell part;
  for (int i = 0; i < 16; ++i) part.bytes[i] = is_inside(piece, at + i) ? 255 : 0;
  return part.words;
}

void put(global uchar* cell, Piece piece, ulong at, uint4 words) {
  if (is_whole(piece, at)) {
    *(global uint4*)cell = words;
    return;
  }
  Cell part;
  part.words = words;
  for (int i = 0; i < 16; ++i) {
    if (is_inside(piece, at + i)) cell[i] = part.bytes[i];
  }
}

uint4 mixed(uint4 words, ulong at) {
  uint4 x = (words + ((uint)at + (uint4)(0, 4, 8, 12)) * 0x9e3779b1u) * 0x85ebca6bu;
  return (x ^ (x >> 15)) * 0xc2b2ae35u ^ (x >> 13);
}

bool has_bits(uint4 words) { return (words.x | words.y | words.z | words.w) != 0; }

uint edge_of(uint4 words, bool is_end) {
  Cell part;
  part.words = words;
  uint at = is_end ? 16 : 0;
  while (is_end ? part.bytes[at - 1] == 0 : part.bytes[at] == 0) at += is_end ? -1 : 1;
  return at;
}

kernel void screen(uint pass, global uchar* copies, ulong copy_at, global const uchar* reals, ulong real_at, ulong guard,
                   global uchar* tables, ulong pieces_at, ulong summaries_at, uint first_piece, uint4 poison) {
  const uint index = first_piece + get_group_id(0);
  const Piece piece = ((global const Piece*)(tables + pieces_at))[index];
  global uchar* const copy = copies + copy_at;
  const ulong first = (piece.begin & ~15UL) + 16 * get_local_id(0), step = 16 * get_local_size(0);
  const bool is_poisoned = piece.kind == GUARD || piece.kind == UNWRITTEN;
#define COPY fetch(copy + at, piece, at)
#define REAL fetch(reals + (real_at + at - guard), piece, at)
#define EACH_CELL for (ulong at = first; at < piece.end; at += step)

  uint4 hash = 0, first_change = 0, last_change = 0, holes = 0, written = 0, mismatch = 0;
  ulong first_at = 0, last_at = 0;
  if (pass == LOAD) {
    EACH_CELL put(copy + at, piece, at, is_poisoned ? poison : REAL);
  } else if (pass == SURVEY && piece.kind != TRUSTED) {
    EACH_CELL {
      const uint4 result = COPY, given = is_poisoned ? poison & mask_of(piece, at) : REAL;
      if (piece.kind != GUARD) hash += mixed(is_poisoned ? REAL : result, at);
      if (!has_bits(result ^ given)) continue;
      if (!has_bits(first_change)) first_change = result ^ given, first_at = at;
      last_change = result ^ given, last_at = at;
      if (!is_poisoned) put(copy + at, piece, at, given);
    }
  } else if (pass == VERIFY && piece.kind == WRITTEN) {
    EACH_CELL hash += mixed(REAL, at);
  } else if (pass == VERIFY && piece.kind == UNWRITTEN) {
    EACH_CELL {
      const uint4 mask = mask_of(piece, at), result = COPY, real = REAL, given = poison & mask;
      const uint4 is_hole = as_uint4(result == given & real != given);
      hash += mixed(real, at);
      holes |= is_hole;
      written |= mask & ~is_hole;
      mismatch |= as_uint4(as_uchar16(result) != as_uchar16(given)) & (result ^ real);
    }
  }

  local uint begin, end, sum, flags;
  if (get_local_id(0) == 0) begin = UINT_MAX, end = sum = flags = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (has_bits(first_change)) {
    atomic_min(&begin, (uint)(first_at + edge_of(first_change, false) - piece.begin));
    atomic_max(&end, (uint)(last_at + edge_of(last_change, true) - piece.begin));
  }
  if (has_bits(hash)) atomic_add(&sum, hash.x + hash.y + hash.z + hash.w);
  const uint seen = (has_bits(holes) ? HAS_HOLES : 0) | (has_bits(written) ? HAS_WRITTEN : 0) |
                    (has_bits(mismatch) ? HAS_MISMATCH : 0);
  if (seen != 0) atomic_or(&flags, seen);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    const Summary summary = {begin, end, sum, flags};
    ((global Summary*)(tables + summaries_at))[index] = summary;
  }
}
)";

}  // namespace ocltst::memcheck
