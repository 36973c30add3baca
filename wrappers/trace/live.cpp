#include "live.hpp"

#include <unistd.h>

#include <ocltst/trace/reader/decoder.hpp>
#include <ocltst/trace/reader/text_printer.hpp>

namespace ocltst::trace {
namespace {

class LivePrinter {
 public:
  explicit LivePrinter(const File& file) : file_(file), blobs_(file.path()), decoder_(blobs_) {}

  void print(const Record& record) try {
    const std::lock_guard lock(mutex_);
    const auto event = decoder_.decode(record, file_.time_of(record.tick));
    if (!event) return;
    std::string text;
    printer_.print(text, *event);
    // Not through stdio, whose lock the program may hold while it waits for this thread.
    for (std::string_view rest = text; !rest.empty();) {
      const ssize_t written = TEMP_FAILURE_RETRY(write(STDERR_FILENO, rest.data(), rest.size()));
      if (written <= 0) break;
      rest.remove_prefix(written);
    }
  } catch (const Damage&) {
    return;  // Calls nested past the reader's limit.
  }

 private:
  std::mutex mutex_;
  const File& file_;  // The streams that call print keep it alive.
  InputFile blobs_;
  Decoder decoder_;
  TextPrinter printer_{true};
};

}  // namespace

Observer print_live(const File& file) {
  return [printer = std::make_shared<LivePrinter>(file)](const Record& record) { printer->print(record); };
}

}  // namespace ocltst::trace
