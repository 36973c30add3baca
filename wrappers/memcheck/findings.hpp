// The words and the data of memcheck's notes.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include <ocltst/common/reporter/reporter.hpp>

#include "byte_set.hpp"

namespace ocltst::memcheck {

// One call of the program's.
struct Origin {
  const api::Function* function = nullptr;
  uint64_t number = 0;  // Among that function's calls, from 1.
  std::string kernel;   // That it launches.
  uint64_t build = 0;   // Tells kernels of one name apart.

  std::string text() const;
};

// How the pixels of an image lie in its bytes.
struct Pitches {
  uint64_t pixel = 0;  // 0 unless it is an image.
  uint64_t row = 0;
  uint64_t slice = 0;
};

// What a note says of a memory object or an allocation.
struct Identity {
  std::string name;
  Origin made;  // With no function, it is memory of the host's.
  Range bytes;  // In its storage.
  Pitches pitches;
};

// Memory as one command names it.
struct Operand {
  Identity identity;
  uint64_t start = 0;  // Where offsets count from, in the storage.
  Origin last_write;   // Before that command, if there was one.
  std::optional<size_t> argument;
  std::string argument_name;

  // Such as "byte 4 of argument 0 (a)". The offset counts in the storage.
  std::string place(uint64_t offset) const;
  // Such as "buffer#1 has 16 bytes, was made by ..., and was last written by ...".
  std::string history() const;
};

struct Finding {
  std::string_view code;
  Origin culprit;
  std::string text;  // What follows the culprit in the sentence.
  std::optional<Operand> operand;
  uint64_t offset = 0;  // In the operand's storage.
  Origin other;
};

// For any thread. It tells of one mistake of one kernel, or one function, once.
class Findings {
 public:
  Findings(bool is_strict, bool is_lenient) : is_strict_(is_strict), is_lenient_(is_lenient) {}

  void report(const Finding& finding);
  // `what` is what is unknown; `why` the reason.
  void report_unchecked(const Origin& origin, std::string_view what, std::string_view why);
  void report_partly_checked(const Origin& origin, std::string_view what, std::string_view why);
  bool has_reported(std::string_view code, const Origin& culprit, const Operand& operand,
                    const Origin& other);
  void finish();

 private:
  void report_doubt(std::string_view code, const Origin& origin, std::string_view what, std::string_view why);

  const bool is_strict_;
  const bool is_lenient_;
  std::mutex mutex_;
  std::set<std::string> told_;
  common::Reporter reporter_;
};

}  // namespace ocltst::memcheck
