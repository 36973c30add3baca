#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include <ocltst/results/progress_bar.hpp>

namespace ocltst::results {
namespace {

std::string clock_text(double seconds) {
  const auto whole = static_cast<uint64_t>(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

std::string progress_bar(const Totals& so_far, size_t columns) {
  const uint64_t done = so_far.finished();
  const uint64_t all = std::max<uint64_t>(done + so_far.not_run, 1);
  std::string text = fmt::format(" {}/{}", done, all);
  if (so_far.unexpected > 0) text += fmt::format(", {} unexpected", so_far.unexpected);
  text += ", " + clock_text(so_far.seconds);
  if (done > so_far.recalled)
    text += fmt::format(", {} left", clock_text(so_far.seconds * so_far.not_run / (done - so_far.recalled)));

  const size_t width = std::min<size_t>(30, columns / 3);
  const std::string filled(width * done / all, '=');
  return fmt::format("[{:{}}]{}", filled, std::max<size_t>(width, 1), text).substr(0, columns);
}

}  // namespace ocltst::results
