// How one kind of test program lists its tests, is told to run one, and gives its result.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::programs {

using Words = std::vector<std::string>;

struct Command {
  std::string program;  // The file's name, less its folder.
  Words arguments;
};

// One test of a program.
struct Case {
  std::string name;  // Empty if the program has no names.
  Words arguments;
};

struct Verdict {
  enum class Kind { pass, skip, fail, none };  // With `none`, the program gave no result.
  Kind kind = Kind::none;
  std::string message;  // Of a pass, a warning.
  std::string cause;
  uint32_t severity = 0;  // As in the module interface.
  bool stopped_at_call = false;
};

// The files in which a program was asked to give its results. They are empty if it did not.
struct Reports {
  std::string cts;
  std::string googletest;
};

// Hears all that one run of a program prints, in bounded memory.
class Judge {
 public:
  virtual ~Judge() = default;
  virtual void read(std::string_view line) = 0;
  virtual Verdict verdict(const Reports& reports) const = 0;
};

struct Convention {
  std::string_view name;
  double timeout_seconds;  // 0 leaves it to the host.
  // The arguments that make it print its tests, or nothing if it cannot.
  std::optional<Words> (*listing_arguments)(const Command& command);
  // Throws std::runtime_error if that leaves no test.
  std::vector<Case> (*cases)(const Command& command, std::string_view listing);
  // For the case `name`, or for all that the program reports if that is empty.
  std::unique_ptr<Judge> (*judge)(std::string_view program, std::string_view name);
};

extern const Convention cts, googletest, piglit, exit_only;
inline constexpr std::array conventions = {&cts, &googletest, &piglit, &exit_only};

// Brings together what a program has reported and how it has exited.
Verdict conclude(const Convention& convention, Verdict reported, int exit_code, std::string_view last_line);

// For programs that have no names.
std::optional<Words> no_listing(const Command& command);
std::vector<Case> single_case(const Command& command, std::string_view listing);

// Less their ends, and with their indentation.
std::vector<std::string_view> lines_of(std::string_view text);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// The rest of `text` after `start`, up to any of `ends`. Empty if there is no `start`.
std::string_view text_after(std::string_view text, std::string_view start, std::string_view ends);

}  // namespace ocltst::programs
