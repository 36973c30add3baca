// One page that needs no network: the blank that the folder `page` is joined into, with a run in its three
// gaps.
#include <fmt/core.h>

#include <ocltst/base/files.hpp>
#include <ocltst/reports/page_data.hpp>
#include <ocltst/reports/page_markup.hpp>

namespace ocltst::reports {

void write_html(Source& run, const Destination& to) {
  const std::string blank = base::read_file(to.blank_page);
  std::string_view rest = blank;
  const auto copy_up_to = [&](std::string_view gap) {
    const size_t at = rest.find(gap);
    if (at == std::string_view::npos)
      throw std::runtime_error(fmt::format("{} is damaged: it lacks {}", to.blank_page.string(), gap));
    to.stream << rest.substr(0, at);
    rest.remove_prefix(at + gap.size());
  };

  // The data comes first, so that the journal is read once and its results need not be kept.
  copy_up_to("<!--data-->");
  const Overview overview = write_page_data(run, to.stream);
  copy_up_to("<!--summary-->");
  to.stream << summary_markup(run, overview);
  copy_up_to("<!--causes-->");
  to.stream << causes_markup(overview) << rest;
}

}  // namespace ocltst::reports
