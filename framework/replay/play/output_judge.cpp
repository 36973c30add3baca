#include "output_judge.hpp"

#include <fmt/core.h>

#include <ocltst/common/extents/extents.hpp>

#include "device_facts.hpp"
#include "pictures.hpp"

namespace ocltst::replay {
namespace {

constexpr size_t most_pictures = 16;

// How many rows the memory has as a picture, or 0. A buffer is one if a launch in two dimensions divides it.
uint64_t rows_in(const Step& command, const Snapshot& snapshot, uint64_t numbers) {
  const capture::Shape& shape = snapshot.extent.shape;
  if (shape.is_image()) {
    const auto region = api::region_of(shape.description());
    return region[1] * region[2];
  }
  const std::vector<Operand>& sizes = command.items_of(Part::global_size);
  return sizes.size() == 2 && sizes[1].number > 1 && numbers % sizes[1].number == 0 ? sizes[1].number : 0;
}

}  // namespace

OutputJudge::OutputJudge(const Script& script, const Request& request, Report& report, std::ostream& answers,
                         std::filesystem::path picture_folder)
    : script_(script),
      request_(request),
      report_(report),
      answers_(answers),
      picture_folder_(std::move(picture_folder)),
      kernels_(script) {}

WrongOutput OutputJudge::describe(const Step& command, const Snapshot& snapshot) {
  WrongOutput wrong{command.origin, static_cast<uint32_t>(&snapshot - command.snapshots.data())};
  const capture::Shape& shape = snapshot.extent.shape;
  if (shape.is_image()) wrong.difference.scalar = scalar_of_channel(shape.channel_type);
  if (!command.does(Effect::launches)) return wrong;
  kernels_.name().copy(wrong.kernel, sizeof wrong.kernel - 1);
  wrong.build = kernels_.build();
  for (const Access& access : command.accesses) {
    if (access.object != snapshot.object || access.argument >= WrongOutput::no_argument) continue;
    const kernel_source::Parameter parameter = kernels_.parameter(access.argument);
    if (wrong.argument != WrongOutput::no_argument && parameter.is_read_only) continue;
    wrong.argument = access.argument;
    wrong.parameter[parameter.name.copy(wrong.parameter, sizeof wrong.parameter - 1)] = '\0';
    if (!shape.is_image()) wrong.difference.scalar = scalar_named(parameter.type);
  }
  return wrong;
}

void OutputJudge::draw(const Step& command, const Snapshot& snapshot, WrongOutput& wrong,
                       std::string_view expected, double tolerance) {
  const Difference& difference = wrong.difference;
  const uint64_t rows = rows_in(command, snapshot, difference.count);
  if (picture_folder_.empty() || difference.wrong == 0 || rows == 0 || drawn_.size() == most_pictures ||
      !drawn_
           .emplace(fmt::format("{} {} {}", command.function->name, wrong.kernel, wrong.build),
                    difference.gross > 0)
           .second)
    return;
  const capture::Shape& shape = snapshot.extent.shape;
  const Picture picture{.scalar = difference.scalar,
                        .width = shape.is_image() ? shape.width : difference.count / rows,
                        .height = rows,
                        .is_blue_first = shape.channel_order == CL_BGRA};
  create_directories(picture_folder_);
  // Other captures share the folder.
  do {
    ++wrong.pictures;
  } while (exists(picture_folder_ / (wrong.picture_name() + "-expected.png")));
  write_pictures(picture, expected, actual_, tolerance, picture_folder_ / wrong.picture_name());
}

void OutputJudge::judge(const Step& command, const Snapshot& snapshot, api::Word handle,
                        cl_command_queue queue) {
  capture::Extent extent = snapshot.extent;
  extent.object = handle;
  const std::string expected = script_.bytes_of(snapshot.data);
  const auto require = [&](bool has_copied) {
    if (!has_copied)
      throw std::runtime_error(fmt::format(
          "the driver does not let the memory of call {} be copied, to compare it", command.number));
  };
  // The driver moves as many bytes as its own pixels have.
  if (extent.shape.is_image())
    require(
        capture::shape_of(reinterpret_cast<cl_mem>(handle), own_calls()).value_or(capture::Shape()).size ==
        expected.size());
  if (extent.moment == capture::Moment::start)
    return require(write_extent(extent, expected, queue, own_calls()));
  actual_.resize(expected.size());
  require(read_extent(extent, actual_, queue, own_calls()));
  report_.bytes += expected.size();
  if (actual_ == expected) return;
  WrongOutput wrong = describe(command, snapshot);
  // Only a kernel rounds.
  const bool computes = extent.moment == capture::Moment::left &&
                        (command.does(Effect::launches) || command.does(Effect::runs_recorded));
  const Scalar known = or_assumed(wrong.difference.scalar, computes ? request_.tolerance : Tolerance());
  // A guess shows and ranks a difference, and excuses none.
  const bool is_guessed = computes && known.kind == Scalar::Kind::unknown && looks_like_floats(expected);
  const Tolerance tolerance =
      computes && !is_guessed && request_.tolerance.error > 0 ? request_.tolerance : Tolerance{-1};
  wrong.difference = difference_between(
      expected, actual_, is_guessed ? scalar_named("float") : wrong.difference.scalar, tolerance);
  wrong.difference.is_guessed = is_guessed;
  if (!computes) wrong.difference.gross = wrong.difference.wrong;
  report_.tolerated += wrong.difference.tolerated;
  draw(command, snapshot, wrong, expected, tolerance.error);
  require(write_extent(extent, expected, queue, own_calls()) &&
          read_extent(extent, actual_, queue, own_calls()));
  wrong.is_from_transfers = actual_ != expected;
  (answers_ << trace::bytes_of(wrong)).flush();
}

}  // namespace ocltst::replay
