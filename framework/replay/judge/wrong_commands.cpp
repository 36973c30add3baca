#include "wrong_commands.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "replay_common.hpp"

namespace ocltst::replay {
namespace {

bool is_wrong(const WrongOutput& output) { return output.difference.wrong > 0; }

// All of one kernel, or of one function.
struct Culprit {
  const WrongOutput* shown;
  std::set<Index> steps;
  double wrong_share = 0;  // Each in the output where it is largest.
  double gross_share = 0;
  double largest_error = 0;
};

std::string name_of(const Script& script, const WrongOutput& output) {
  const Step& step = script.steps.at(output.step);
  if (step.snapshots.at(output.snapshot).extent.moment != capture::Moment::left)
    return "new or shared memory";
  return *output.kernel != '\0' ? output.kernel : step.function->name;
}

std::vector<Culprit> worst_first(const Script& script, const std::vector<WrongOutput>& outputs) {
  std::vector<Culprit> culprits;
  std::map<std::pair<std::string, uint32_t>, size_t> places;
  for (const WrongOutput& output : outputs) {
    if (!is_wrong(output)) continue;
    const Difference& difference = output.difference;
    const auto [place, is_new] = places.try_emplace({name_of(script, output), output.build}, culprits.size());
    if (is_new) culprits.push_back({&output});
    Culprit& culprit = culprits[place->second];
    if (difference.gross > 0 && culprit.shown->difference.gross == 0) culprit.shown = &output;
    culprit.steps.insert(output.step);
    const auto share = [&](uint64_t some) {
      return static_cast<double>(some) / static_cast<double>(difference.count);
    };
    culprit.wrong_share = std::max(culprit.wrong_share, share(difference.wrong));
    culprit.gross_share = std::max(culprit.gross_share, share(difference.gross));
    culprit.largest_error = std::max(culprit.largest_error, difference.largest_error);
  }
  std::ranges::stable_sort(culprits, std::greater(),
                           [](const Culprit& one) { return std::pair(one.gross_share, one.largest_error); });
  return culprits;
}

std::string place_in(const capture::Shape& image, const Difference& difference) {
  const auto region = api::region_of(image.description());
  const uint64_t pixel =
      difference.first / std::max<uint64_t>(difference.count / (region[0] * region[1] * region[2]), 1);
  const uint64_t row = pixel / region[0];
  return region[2] > 1
             ? fmt::format(", in pixel ({}, {}, {})", pixel % region[0], row % region[1], row / region[1])
             : fmt::format(", in pixel ({}, {})", pixel % region[0], row);
}

}  // namespace

const WrongOutput* culprit_among(const std::vector<WrongOutput>& outputs) {
  auto found = std::ranges::find_if(outputs, [](const WrongOutput& one) { return one.difference.gross > 0; });
  if (found == outputs.end()) found = std::ranges::find_if(outputs, is_wrong);
  return found == outputs.end() ? nullptr : &*found;
}

std::string spelled(const Script& script, const WrongOutput& output) {
  const Step& step = script.steps.at(output.step);
  const Snapshot& snapshot = step.snapshots.at(output.snapshot);
  const capture::Extent& extent = snapshot.extent;
  std::string text = fmt::format("{}call {}, {}", extent.moment == capture::Moment::left ? "" : "before ",
                                 step.number, step.function->name);
  if (*output.kernel != '\0') text += fmt::format(" of {}", output.kernel);
  text += output.argument == WrongOutput::no_argument
              ? fmt::format(", {}", script.variables[snapshot.object].name)
              : fmt::format(", argument {}", output.argument);
  if (*output.parameter != '\0') text += fmt::format(" ({})", output.parameter);
  text += fmt::format(": {}", output.difference.spelled(extent.offset / output.difference.scalar.width));
  if (extent.shape.is_image()) text += place_in(extent.shape, output.difference);
  if (output.is_from_transfers)
    text += "; what is written there does not read back, so the transfers may be at fault";
  return text;
}

std::vector<std::string> describe_wrong_commands(const Script& script,
                                                 const std::vector<WrongOutput>& outputs,
                                                 const std::filesystem::path& picture_folder) {
  std::vector<std::string> lines;
  const std::vector<Culprit> culprits = worst_first(script, outputs);
  const auto first = std::ranges::find_if(outputs, is_wrong);
  if (first != outputs.end()) lines.push_back(spelled(script, *first));
  if (!culprits.empty())
    lines.emplace_back("each command had the right inputs; these are wrong, the worst first:");
  for (const Culprit& culprit : culprits) {
    lines.push_back(fmt::format("  {}: in {}, up to {:.3g}% of an output", name_of(script, *culprit.shown),
                                counted(culprit.steps.size(), "call"), 100 * culprit.wrong_share));
    if (culprit.shown->difference.scalar.kind == Scalar::Kind::real)
      lines.back() += fmt::format(", with an error of up to {:.2g}", culprit.largest_error);
    if (culprit.shown != &*first) lines.push_back(fmt::format("    {}", spelled(script, *culprit.shown)));
    if (culprit.shown->pictures > 0)
      lines.push_back(fmt::format("    {}-{{expected,actual,difference}}.png",
                                  (picture_folder / culprit.shown->picture_name()).string()));
  }
  if (!culprits.empty() && culprits[0].gross_share == 0)
    lines.push_back(
        fmt::format("differences so small may be rounding; --tolerance{} counts those of floats apart",
                    culprits[0].shown->difference.is_guessed ? " with --floats" : ""));
  uint64_t numbers = 0;
  std::set<Index> steps;
  for (const WrongOutput& output : outputs) {
    numbers += output.difference.tolerated;
    if (output.difference.tolerated > 0) steps.insert(output.step);
  }
  if (numbers > 0)
    lines.push_back(fmt::format("within the tolerance: {} in {}", counted(numbers, "number"),
                                counted(steps.size(), "call")));
  return lines;
}

}  // namespace ocltst::replay
