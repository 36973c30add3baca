#include "print.hpp"

#include <fmt/core.h>

#include <ocltst/trace/reader/text_printer.hpp>

#include "view.hpp"

namespace ocltst::trace {
namespace {

class TextView : public View {
 public:
  TextView(std::string& out, bool shows_entering) : out_(out), shows_entering_(shows_entering) {}

  void start_file(Reader& reader) override {
    const InputFile& file = reader.file();
    heading_ =
        fmt::format("# {} (process {}), from {}", file.name(), file.header().process, file.path().string());
    printer_.emplace(shows_entering_);
  }

  // A filter leaves nothing of most files of a large run, not even their heading.
  void show(const Event& event) override {
    if (std::holds_alternative<ThreadStarted>(event)) return;
    if (!heading_.empty()) {
      append_printable(out_, heading_);
      out_ += '\n';
      heading_.clear();
    }
    printer_->print(out_, event);
  }

 private:
  std::string& out_;
  bool shows_entering_;
  std::string heading_;
  std::optional<TextPrinter> printer_;
};

std::unique_ptr<View> make_text_view(const ViewSetting& setting) {
  return std::make_unique<TextView>(setting.out, setting.shows_entering);
}

struct ViewFormat {
  std::string_view name;
  std::unique_ptr<View> (*make)(const ViewSetting&);
};

constexpr ViewFormat view_formats[] = {
    {"text", make_text_view},
    {"jsonl", make_jsonl_view},
    {"chrome", make_chrome_view},
    {"summary", make_summary_view},
};

}  // namespace

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const ViewFormat& format : view_formats) names.emplace_back(format.name);
  return names;
}

void print_traces(const std::vector<TraceFile>& files, std::string_view format, Filter& filter,
                  Remarks& remarks) {
  Output output;
  const auto view = std::ranges::find(view_formats, format, &ViewFormat::name)
                        ->make({.out = output.text,
                                .origin = std::ranges::min(files, {}, &TraceFile::start_time).start_time,
                                .shows_entering = filter.passes_all()});
  for (const TraceFile& file : files) {
    Reader reader(file.path);
    filter.start_file();
    view->start_file(reader);
    while (const auto event = reader.next()) {
      if (filter.passes(*event)) view->show(*event);
      output.flush_if_large();
    }
    remarks.add_ending(reader);
  }
  view->finish();
  output.flush();
}

}  // namespace ocltst::trace
