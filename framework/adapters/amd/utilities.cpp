// Messages, the clock and files.
#include <BaseTestImp.h>
#include <OCLLog.h>
#include <OCLTestUtils.h>
#include <Timer.h>

#include <chrono>
#include <cstdarg>
#include <stdexcept>
#include <string_view>

#include <ocltst/api/names.hpp>
#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>

#include "construction.hpp"

__thread unsigned long OCLFailure::checks_of_thread = 0;

std::string OCLFailure::text(const char* message) { return ocltst::base::replaced(message, "%%", "%"); }

std::string OCLFailure::printed(const char* format, ...) {
  char* text = nullptr;
  va_list arguments;
  va_start(arguments, format);
  const int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0) return format;
  std::string copy(text, length);
  std::free(text);
  return copy;
}

std::string OCLFailure::with_code(const char* message, cl_int code) {
  return std::string(message) + ": " + std::string(ocltst::api::error_name(code));
}

void OCLFailure::record(bool& flag, std::string& kept, const char* file, int line,
                        const std::string& message) {
  const std::string_view path = file;
  const std::string located =
      std::string(path.substr(path.rfind('/') + 1)) + ":" + std::to_string(line) + ": " + message;
  // The host looks at the flag only between phases, and a crash may come first.
  if (!ocltst::amd::construction.is_for_listing) std::puts(located.c_str());
  if (!flag || kept.empty()) kept = located;
  flag = true;
}

void oclTestLog(oclLoggingLevel /*level*/, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  std::vprintf(format, arguments);
  va_end(arguments);
}

i64 CPerfCounter::now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool loadFile(const char* path, std::string& content) try {
  content = ocltst::base::read_file(path);
  return true;
} catch (const std::runtime_error& error) {
  std::puts(error.what());
  return false;
}
