#include "print.hpp"

#include <fmt/core.h>

#include <ocltst/trace_reader/text_printer.hpp>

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

}  // namespace

void print_traces(const std::vector<TraceFile>& files, std::string_view format, Filter& filter,
                  Remarks& remarks) {
  Output output;
  std::unique_ptr<View> view;
  if (format == "jsonl") {
    view = make_jsonl_view(output.text);
  } else if (format == "summary") {
    view = make_summary_view(output.text);
  } else if (format == "chrome") {
    view = make_chrome_view(output.text, std::ranges::min(files, {}, &TraceFile::start_time).start_time);
  } else {
    view = std::make_unique<TextView>(output.text, filter.passes_all());
  }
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
