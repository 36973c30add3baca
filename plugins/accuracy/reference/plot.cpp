#include "plot.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace accuracy {
namespace {

constexpr int kLeft = 48;
constexpr int kTop = 26;
constexpr int kBottom = 146;
constexpr int kRight = kLeft + Tally::kBins;

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>)", x, y, anchor, text);
}

std::string x_axis() {
  const std::pair<double, const char*> ticks[] = {
      {-0x1p127, "-2^127"}, {-0x1p64, "-2^64"}, {-1, "-1"},       {-0x1p-64, "-2^-64"}, {0, "0"},
      {0x1p-64, "2^-64"},   {1, "1"},           {0x1p64, "2^64"}, {0x1p127, "2^127"}};
  std::string svg =
      fmt::format(R"(<path d="M{} {}V{}H{}" fill="none" stroke="#555"/>)", kLeft, kTop, kBottom, kRight);
  for (const auto& [x, text] : ticks) {
    const size_t at = kLeft + Tally::bin_of(x);
    svg += fmt::format(R"(<path d="M{} {}v4" stroke="#555"/>)", at, kBottom) +
           label(at, kBottom + 16, "middle", text);
  }
  return svg;
}

}  // namespace

std::string plot(const Tally& tally, double limit, std::string_view title) {
  // Errors far past the limit are cut off, and so is a limit far above the errors.
  const double worst = tally.worst().verdict.ulps;
  const double top =
      std::clamp(std::min(2 * limit, std::max(1.25 * worst, std::min(1.25 * limit, 20.0))), 1.0, 1e6);
  const auto y_of = [&](double ulps) { return kBottom - (kBottom - kTop) * std::min(ulps / top, 1.0); };

  std::string allowed;
  std::string wrong;
  for (size_t bin = 0; bin < Tally::kBins; ++bin) {
    const Verdict& verdict = tally.worst_by_bin()[bin].verdict;
    if (verdict.allowed && verdict.ulps <= 0) continue;
    const double height = verdict.allowed ? verdict.ulps : std::max(verdict.ulps, std::min(limit, top));
    (verdict.allowed ? allowed : wrong) += fmt::format("M{} {}V{:.0f}", kLeft + bin, kBottom, y_of(height));
  }

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" font-family="sans-serif" font-size="11">)"
      R"(<rect width="{0}" height="{1}" fill="#fff"/><path d="{2}" stroke="#2b6cb0"/>)"
      R"(<path d="{3}" stroke="#c53030" stroke-width="2"/>)",
      kRight + 36, kBottom + 24, allowed, wrong);
  svg += label(kLeft, 15, "start", fmt::format("{}: the worst error in ulps, by the first argument", title));
  svg += x_axis() + label(kLeft - 4, kBottom, "end", "0") +
         label(kLeft - 4, kTop + 4, "end", fmt::format("{:.3g}", top));
  if (limit < top) {
    svg += fmt::format(R"(<path d="M{} {:.0f}H{}" stroke="#c53030" stroke-dasharray="4"/>)", kLeft,
                       y_of(limit), kRight);
    svg += label(kRight + 4, y_of(limit) + 4, "start", fmt::format("{:g}", limit));
  }
  return svg + "</svg>\n";
}

}  // namespace accuracy
