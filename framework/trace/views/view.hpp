#pragma once

#include <memory>

#include <ocltst/trace/reader/reader.hpp>

namespace ocltst::trace {

// One output format. It appends to the text that it was made with, as events come.
class View {
 public:
  virtual ~View() = default;

  // The reader lasts until its last event has been shown.
  virtual void start_file(Reader& reader) = 0;
  virtual void show(const Event& event) = 0;
  virtual void finish() {}
};

struct ViewSetting {
  std::string& out;
  uint64_t origin;      // The start_time of the earliest file.
  bool shows_entering;  // Whether Entered events pass the filter.
};

std::unique_ptr<View> make_jsonl_view(const ViewSetting& setting);
std::unique_ptr<View> make_chrome_view(const ViewSetting& setting);
std::unique_ptr<View> make_summary_view(const ViewSetting& setting);

}  // namespace ocltst::trace
