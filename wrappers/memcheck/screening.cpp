#include "screening.hpp"

#include <cstring>

#include <ocltst/api/host_rows.hpp>

#include "screening_kernel.hpp"

namespace ocltst::memcheck {
namespace {

constexpr const char* screening_options = "-w";

uint64_t piece_size(const Region& region) {
  return std::max<uint64_t>(16 << 10, (region.bytes.size() / 1024 / 4096 + 1) * 4096);
}

// Room for the pieces and their summaries, and then two buffers for each image.
std::vector<uint64_t> spare_sizes(const Launch& launch) {
  constexpr uint64_t bytes_per_piece = 40;
  std::vector<uint64_t> sizes(1);
  for (const Region& region : launch.regions) {
    sizes[0] += (region.copy_size() / piece_size(region) + 2 * region.unwritten.ranges().size() + 4) *
                bytes_per_piece;
    if (region.is_image()) sizes.insert(sizes.end(), 2, region.bytes.size());
  }
  return sizes;
}

cl_mem object_of(const capture::Extent& extent) { return reinterpret_cast<cl_mem>(extent.object); }

}  // namespace

bool Screening::takes(const Launch& launch) {
  return std::ranges::all_of(launch.regions, [](const Region& region) {
    return !region.is_pointer() && region.sources[0]->bytes == region.bytes;
  });
}

bool Screening::works_in(Workshop& workshop) {
  try {
    return workshop.program(screening_source, screening_options) != nullptr;
  } catch (const Obstacle&) {
    return false;
  }
}

Screening::Screening(Workshop& workshop, const Launch& launch)
    : workshop_(workshop), launch_(launch), copies_(workshop, launch, spare_sizes(launch)) {
  cl_int status = CL_SUCCESS;
  comparer_.reset(
      driver().clCreateKernel(workshop.program(screening_source, screening_options), "screen", &status));
  require(status, "making memcheck's kernel");
  if ((ask<cl_device_type>(driver().clGetDeviceInfo, launch.device, CL_DEVICE_TYPE) &
       ~CL_DEVICE_TYPE_DEFAULT) != CL_DEVICE_TYPE_CPU) {
    group_size_ = std::clamp<size_t>(ask<size_t>(driver().clGetKernelWorkGroupInfo, comparer_.get(),
                                                 launch.device, CL_KERNEL_WORK_GROUP_SIZE),
                                     1, 256);
  }
  for (size_t index = 0, next_spare = 1; index < launch.regions.size(); ++index) add_side(index, next_spare);
}

void Screening::add_side(size_t index, size_t& next_spare) {
  const Region& region = launch_.regions[index];
  // Its variants are not those of a rehearsal, whose poison may have stayed in memory that the program has
  // now.
  const bool may_be_index =
      region.kind == kernel_source::Element::integer && (region.element == 2 || region.element == 4);
  Side side{copies_.of_region(index), region.sources[0]->extent,
            pattern_of(may_be_index ? Poison::mild : Poison::large, region, index + 32), pieces_.size()};
  if (region.is_image()) {
    side.copy = copies_.spare(next_spare++);
    side.real = copies_.spare(next_spare++);
  }
  const auto add = [&](const ByteSet& bytes, Kind kind) {
    const uint64_t size = piece_size(region);
    for (const Range range : bytes.ranges()) {
      for (uint64_t at = range.begin; at < range.end; at = pieces_.back().bytes.end)
        pieces_.push_back({{at, std::min(range.end, at - at % size + size)}, kind});
    }
  };
  const ByteSet unwritten = region.in_copy(region.unwritten);
  add(ByteSet(Range{0, region.copy_size()}) - region.content(), Kind::guard);
  add(ByteSet(region.content()) - unwritten,
      region.is_const && region.read_only.empty() ? Kind::trusted : Kind::written);
  add(unwritten, region.is_const ? Kind::guard : Kind::unwritten);
  side.end_piece = pieces_.size();
  sides_.push_back(side);
}

void Screening::run_pass(Pass pass, size_t region) {
  const Side& side = sides_[region];
  const capture::Extent& tables = copies_.spare(0);
  cl_uint index = 0;
  const auto set = [&](const auto&... values) {
    (require(driver().clSetKernelArg(comparer_.get(), index++, sizeof values, &values),
             "setting an argument"),
     ...);
  };
  set(pass, side.copy.object, side.copy.offset, side.real.object, side.real.offset,
      launch_.regions[region].guard, tables.object, tables.offset,
      tables.offset + pieces_.size() * sizeof(Piece), static_cast<cl_uint>(side.first_piece), side.poison);
  const size_t items = (side.end_piece - side.first_piece) * group_size_;
  require(driver().clEnqueueNDRangeKernel(workshop_.queue(), comparer_.get(), 1, nullptr, &items,
                                          &group_size_, 0, nullptr, nullptr),
          "a launch of memcheck's kernel");
}

std::vector<Screening::Summary> Screening::read_summaries() {
  std::vector<Summary> summaries(pieces_.size());
  const capture::Extent& tables = copies_.spare(0);
  require(driver().clEnqueueReadBuffer(
              workshop_.queue(), object_of(tables), CL_TRUE, tables.offset + pieces_.size() * sizeof(Piece),
              summaries.size() * sizeof(Summary), summaries.data(), 0, nullptr, nullptr),
          "a launch on copies of its memory");
  return summaries;
}

// It does nothing for a region that is no image.
void Screening::copy_image(size_t region, api::Word image, const capture::Extent& buffer, bool to_buffer) {
  if (!launch_.regions[region].is_image()) return;
  constexpr std::array<size_t, 3> corner{};
  const auto size = api::region_of(launch_.regions[region].sources[0]->extent.shape.description());
  auto* const object = reinterpret_cast<cl_mem>(image);
  require(
      to_buffer
          ? driver().clEnqueueCopyImageToBuffer(workshop_.queue(), object, object_of(buffer), corner.data(),
                                                size.data(), buffer.offset, 0, nullptr, nullptr)
          : driver().clEnqueueCopyBufferToImage(workshop_.queue(), object_of(buffer), object, buffer.offset,
                                                corner.data(), size.data(), 0, nullptr, nullptr),
      "copying an image");
}

bool Screening::run_trial() {
  const capture::Extent& tables = copies_.spare(0);
  require(driver().clEnqueueWriteBuffer(workshop_.queue(), object_of(tables), CL_FALSE, tables.offset,
                                        pieces_.size() * sizeof(Piece), pieces_.data(), 0, nullptr, nullptr),
          "filling copies of its memory");
  for (size_t index = 0; index < sides_.size(); ++index) {
    copy_image(index, launch_.regions[index].sources[0]->handle, sides_[index].real, true);
    run_pass(Pass::load, index);
    copy_image(index, copies_.of_region(index).object, sides_[index].copy, false);
  }
  const OwnedKernel kernel = copies_.kernel();
  copies_.enqueue(kernel.get(), launch_.offset);
  for (size_t index = 0; index < sides_.size(); ++index) {
    if (!launch_.regions[index].is_const)
      copy_image(index, copies_.of_region(index).object, sides_[index].copy, true);
    run_pass(Pass::survey, index);
  }
  surveyed_ = read_summaries();

  for (size_t index = 0; index < sides_.size(); ++index) {
    if (!take_survey(index)) return false;
  }
  return true;
}

// Says whether the region was written only where it may be, or is known not to.
bool Screening::take_survey(size_t index) {
  const Region& region = launch_.regions[index];
  std::vector<Range> edges;
  for (size_t piece = sides_[index].first_piece; piece < sides_[index].end_piece; ++piece) {
    const Summary& summary = surveyed_[piece];
    if (summary.end == 0) continue;
    const Range bytes = pieces_[piece].bytes;
    const bool is_outside = !bytes.overlaps(region.content());
    if (pieces_[piece].kind == Kind::guard && !(is_outside && launch_.traits->writes_outside)) return false;
    if (is_outside) continue;
    for (const uint64_t at : {bytes.begin + summary.begin, bytes.begin + summary.end - 1})
      edges.push_back({at - at % region.element, at - at % region.element + region.element});
  }
  std::ranges::sort(edges, {}, &Range::begin);
  ByteSet written;
  for (const Range edge : edges) written.append(edge);
  aftermaths_.push_back(
      {region.in_storage(written & region.content()), region.is_const ? region.unwritten : ByteSet()});
  return launch_.traits->writes_read_only || (aftermaths_.back().written & region.read_only).empty();
}

// A hole is a word that has kept its poison, and not because the kernel writes that value.
void Screening::add_holes(size_t region, Range piece, ByteSet& holes) {
  const Side& side = sides_[region];
  const auto read = [&](capture::Extent extent, uint64_t offset) {
    std::vector<char> bytes(piece.size());
    extent.offset += offset;
    if (!capture::read_extent(extent, bytes, workshop_.queue(), driver()))
      throw Obstacle("its memory cannot be read");
    return bytes;
  };
  const std::vector<char> result = read(side.copy, piece.begin);
  const std::vector<char> real = read(side.real, piece.begin - launch_.regions[region].guard);
  for (uint64_t at = piece.begin, size = 0; at < piece.end && holes.ranges().size() < most_unwritten_ranges;
       at += size) {
    size = std::min(4 - at % 4, piece.end - at);
    const auto is_poison = [&](const std::vector<char>& bytes) {
      return std::memcmp(&bytes[at - piece.begin], &side.poison[at % side.poison.size()], size) == 0;
    };
    if (is_poison(result) && !is_poison(real)) holes.append({at, at + size});
  }
}

bool Screening::compare_with_real(cl_event real) {
  require(driver().clWaitForEvents(1, &real), "the launch itself");
  for (size_t index = 0; index < sides_.size(); ++index) {
    if (launch_.regions[index].is_const) continue;
    copy_image(index, launch_.regions[index].sources[0]->handle, sides_[index].real, true);
    run_pass(Pass::verify, index);
  }
  const std::vector<Summary> verified = read_summaries();
  for (size_t index = 0; index < sides_.size(); ++index) {
    const Region& region = launch_.regions[index];
    if (region.is_const) continue;
    ByteSet holes;
    for (size_t piece = sides_[index].first_piece; piece < sides_[index].end_piece; ++piece) {
      const cl_uint flags = verified[piece].flags;
      // The hash of unwritten bytes is that of the real ones, which stay as they were if the kernel leaves
      // them alone.
      const bool is_to_keep_hash = pieces_[piece].kind == Kind::written || flags == has_holes;
      if ((flags & has_mismatch) != 0 || (is_to_keep_hash && verified[piece].hash != surveyed_[piece].hash))
        return false;
      if (holes.ranges().size() >= most_unwritten_ranges) continue;
      if (flags == has_holes) holes.append(pieces_[piece].bytes);
      if (flags == (has_holes | has_written)) add_holes(index, pieces_[piece].bytes, holes);
    }
    aftermaths_[index].unwritten = region.in_storage(holes);
  }
  return true;
}

SnapshotPtr Screening::snapshot() {
  std::vector<capture::Extent> contents;
  contents.reserve(sides_.size());
  for (size_t index = 0; index < sides_.size(); ++index)
    contents.push_back({sides_[index].copy.object, sides_[index].copy.offset + launch_.regions[index].guard});
  return take_snapshot(workshop_, launch_, contents);
}

}  // namespace ocltst::memcheck
