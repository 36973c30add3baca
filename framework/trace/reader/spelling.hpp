// Values and calls as text for a terminal. Control characters and bytes that are not UTF-8 are spelled out.
#pragma once

#include <functional>
#include <string>

#include "events.hpp"

namespace ocltst::trace {

// The size of the printable character that `text` starts with, or 0.
size_t printable_character_size(std::string_view text);
void append_printable(std::string& out, std::string_view text);

void append_name(std::string& out, const Object& object);  // buffer#3
std::string name_of(const Object& object);
std::string duration_text(uint64_t nanoseconds);  // 1.25 ms
std::string hex_digits(std::string_view bytes);

// The error code's name; "NULL" for a failure that has none; "?" if the call did not return.
std::string result_name(const Call& call);
std::string execution_status_name(int32_t status);

// The argument is one that the call wrote, and is shown after its result.
bool is_shown_as_output(const Call& call, size_t position);

class Spelling {
 public:
  // Gives a short name for a text that is too long for one line. Without it, such a text is cut.
  std::function<std::string(const std::string& text)> name_long_text;

  void value(std::string& out, const Value& value) const;
  // clCreateBuffer(context=context#1, ...)
  void inputs(std::string& out, const Call& call) const;
  // " = CL_SUCCESS, event=event#2"
  void outcome(std::string& out, const Call& call) const;

 private:
  void text(std::string& out, const std::string& text) const;
};

}  // namespace ocltst::trace
