// Events as lines of text, each as soon as it is known: a call's line is begun when the call is entered.
#pragma once

#include <unordered_map>

#include "spelling.hpp"

namespace ocltst::trace {

class TextPrinter {
 public:
  // With `shows_entering`, each call's Entered event comes before its end. Otherwise none does.
  explicit TextPrinter(bool shows_entering);
  TextPrinter(const TextPrinter&) = delete;
  TextPrinter& operator=(const TextPrinter&) = delete;
  ~TextPrinter() = default;

  void print(std::string& out, const Event& event);

 private:
  void start_line(std::string& out, uint64_t number, uint32_t thread, uint64_t time, size_t depth = 0);
  void end_line(std::string& out);
  void print_end(std::string& out, const Call& call);
  void print_execution(std::string& out, const Execution& command);
  std::string name_text(const std::string& text);

  bool shows_entering_;
  Spelling spelling_;
  uint64_t call_on_open_line_ = 0;
  std::unordered_map<size_t, size_t> text_numbers_;  // By hash.
  std::string texts_to_show_;                        // Beneath the line that first names them.
};

}  // namespace ocltst::trace
