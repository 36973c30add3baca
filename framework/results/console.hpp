#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <ocltst/results/causes.hpp>
#include <ocltst/results/log_file.hpp>
#include <ocltst/results/records.hpp>
#include <ocltst/results/service_messages.hpp>

namespace ocltst::results {

// `text` with control characters spelled out, so that a test or a driver cannot steer the terminal.
std::string printable(std::string_view text, std::string_view kept = "\t");

// The first line of a message, fit for a terminal or a comment.
std::string gist(std::string_view message);

// What the expectations make of a result, in a few words. Empty if nothing.
std::string remark_on(const Result& result);

// Shows a run on standard output: plain lines in a pipe; on a terminal, colour and a progress bar.
class Console {
 public:
  explicit Console(std::filesystem::path run_folder);

  void start(const RunHeader& header);
  void resume(const Totals& so_far);
  void add(const Result& result);
  // For one from an earlier sitting or from a shard, which is shown again only if it is unexpected.
  void recall(const Result& result);
  void add(const Attempt& attempt);
  void add(const Problem& problem);
  void finish(const Totals& totals);
  // After `finish`. Throws unless the file of -o is whole.
  void check_log() const;

  // Called often. Brings the screen up to date, at most ten times a second.
  void refresh(const Totals& so_far);

 private:
  enum class Colour { red = 31, green = 32, yellow = 33 };

  std::string coloured(Colour colour, std::string_view text) const;
  std::string heading(const Result& result, std::string_view remark) const;
  void show(const Result& result);
  void show_figures(const Result& result);
  void print(std::string text);
  // To the screen and the log file, as it is.
  void emit(std::string_view text);
  void draw(std::string_view text);

  std::filesystem::path run_folder_;
  bool on_terminal_;
  bool uses_colour_;
  bool lists_passes_ = true;
  bool names_devices_ = false;
  bool is_verbose_ = false;
  bool figures_only_ = false;
  bool saw_figure_ = false;
  bool has_shown_reproducing_ = false;
  std::optional<ServiceMessages> service_;
  std::optional<LogFile> log_;
  Causes causes_;
  bool bar_shown_ = false;
  double refreshed_at_ = 0;
};

// To standard error, for what keeps ocltst from doing its job.
void print_error(const Problem& problem);

}  // namespace ocltst::results
