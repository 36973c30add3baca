#include "symptom.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <vector>

#include <ocltst/base/text.hpp>

namespace ocltst::fuzz {
namespace {

constexpr std::string_view in_kernel = "in the kernel's code";
constexpr std::string_view without_stack = "its thread has no stack left";
constexpr std::string_view in_allocator = "the heap is corrupt";
// With any code, since NVIDIA has its own for a kernel that faults.
constexpr std::string_view failed_command = "clWaitForEvents returned ";

// Without the addresses, counts and generated names of one case, and fit for a line of a comment.
std::string generalised(std::string_view line) {
  static const RE2 number(R"(0x[0-9a-fA-F]+|\d+)");
  static const RE2 unprintable(R"([^!-~]+|/\*|\*/|\\)", RE2::Latin1);
  constexpr size_t longest = 200;
  std::string text(line);
  RE2::GlobalReplace(&text, number, "N");
  RE2::GlobalReplace(&text, unprintable, " ");
  return std::string(base::trimmed(text.substr(0, longest)));
}

struct StackFrame {
  std::string function;
  std::string library;  // Empty for code that is in no file.
  std::string offset;
};

std::vector<StackFrame> frames_in(std::string_view stack) {
  static const RE2 in_file(R"(#\d+ +(.*?)(?: at \S+:\d+)? \(([^()]*(?:\(deleted\))?)\+(0x\w+)\))");
  static const RE2 in_memory(R"(#\d+ +0x\w+)");
  std::vector<StackFrame> frames;
  for (const std::string_view piece : base::pieces(stack, "\n")) {
    const std::string line(piece);
    StackFrame frame;
    if (RE2::FullMatch(line, in_file, &frame.function, &frame.library, &frame.offset) ||
        RE2::FullMatch(line, in_memory))
      frames.push_back(std::move(frame));
    // What comes before it is a driver's handler of the signal, which is the same for every crash.
    if (!frames.empty() && frames.back().function == "__restore_rt") frames.clear();
  }
  return frames;
}

bool is_of_system(const StackFrame& frame) {
  static const RE2 library(R"(^(lib(c|m|pthread|stdc\+\+|c\+\+|c\+\+abi|gcc_s)[.-]|ld-linux|\[vdso))");
  return RE2::PartialMatch(frame.library, library);
}

// Compilers leave a kernel in memory alone, or as PoCL does in a library of its own, with or without names.
bool runs_kernel(const std::vector<StackFrame>& frames) {
  const auto top = std::ranges::find_if_not(frames, is_of_system);
  if (top == frames.end()) return false;
  return top->library.empty() || top->library.ends_with("(deleted)") ||
         std::ranges::any_of(frames, [&](const auto& frame) {
           return frame.function.starts_with("_pocl_kernel_") ||
                  (frame.function == "work_group_scheduler" && frame.library != top->library);
         });
}

// A name outlasts a new build of the driver, and an offset does not.
std::string name_of(const StackFrame& frame) {
  if (frame.function == "??") return frame.library + "+" + frame.offset;
  const std::string name = base::replaced(frame.function, "(anonymous namespace)::", "");
  return name.substr(0, name.find_first_of("(<", 1));
}

std::string crash_detail(const results::Result& result) {
  static const RE2 heap(
      R"(\b(malloc|free|realloc|munmap_chunk|malloc_consolidate)\(\): |double free|corrupted (size|double))");
  if (RE2::PartialMatch(result.output, heap)) return std::string(in_allocator);
  if (auto assertion = assertion_in(result.output); !assertion.empty()) return assertion;
  const results::Death& death = *result.death;
  const auto frames = frames_in(std::string_view(death.stacks).substr(0, death.stacks.find("\n\n")));
  if (runs_kernel(frames)) return std::string(in_kernel);
  // The worker's handler, which waits for the stacks to be read, could not run.
  if (death.stacks.empty() && (death.signal == "SIGSEGV" || death.signal == "SIGBUS"))
    return std::string(without_stack);
  static const RE2 allocator("_int_(malloc|free|realloc|memalign)|malloc_consolidate|unlink_chunk|tcache_");
  if (!frames.empty() && RE2::PartialMatch(frames[0].function, allocator)) return std::string(in_allocator);
  constexpr size_t most_frames = 3;
  std::vector<std::string> names;
  for (auto frame = std::ranges::find_if_not(frames, is_of_system);
       frame != frames.end() && names.size() < most_frames && !frame->library.starts_with("libOpenCL.");
       ++frame)
    names.push_back(name_of(*frame));
  const std::string end = death.exit_code ? fmt::format("exit code {}", *death.exit_code) : death.signal;
  if (!names.empty()) return fmt::format("{} in {}", end, fmt::join(names, " < "));
  const bool is_in_call = !death.threads.empty() && !death.threads.front().in_flight.empty();
  return is_in_call ? fmt::format("{} in {}", end, death.threads.front().in_flight.back()) : end;
}

// A busy thread's frames differ from one moment to the next, so only its library counts.
std::string hang_detail(const results::Death& death) {
  static const RE2 waits("futex|pthread_cond|lll_lock|poll|sleep|pause|syscall|sched_yield|wait");
  std::string busy;
  for (std::string_view rest = death.stacks; !rest.empty();) {
    const size_t end = std::min(rest.find("\n\n"), rest.size());
    const auto frames = frames_in(rest.substr(0, end));
    rest.remove_prefix(std::min(end + 2, rest.size()));
    if (runs_kernel(frames)) return std::string(in_kernel);
    const auto top = std::ranges::find_if_not(frames, is_of_system);
    if (!busy.empty() || top == frames.end()) continue;
    if (top != frames.begin() && (frames[0].function == "??" || RE2::PartialMatch(frames[0].function, waits)))
      continue;
    // A compiler is in and out of the driver that holds it.
    const bool compiles = std::ranges::any_of(frames, [](const auto& frame) {
      return frame.function.starts_with("llvm::") || frame.function.starts_with("clang::");
    });
    busy = compiles ? "in the compiler" : "in " + top->library;
  }
  return busy.empty() ? "every thread waits" : busy;
}

}  // namespace

std::string first_complaint_in(const std::string& log) {
  static const RE2 complaint(R"((?i)\b(?:error|fatal)\b[: ]+([^\n]+))");
  static const RE2 quoted("'[^']*'");
  static const RE2 place(R"(\S+:\d+:\d+:?|\S*/\S+)");
  std::string line;
  if (!RE2::PartialMatch(log, complaint, &line))
    line = base::trimmed(log).substr(0, base::trimmed(log).find('\n'));
  RE2::GlobalReplace(&line, place, "");
  RE2::GlobalReplace(&line, quoted, "'...'");
  return generalised(line);
}

Symptom Symptom::parse(std::string_view text) {
  const size_t colon = text.find(": ");
  if (colon == std::string_view::npos) return {std::string(text), ""};
  return {std::string(text.substr(0, colon)), std::string(text.substr(colon + 2))};
}

bool Symptom::is_vague() const {
  return is_wrong_data() || (kind == "error" && detail.starts_with(failed_command)) ||
         (kind == "crash" && (detail == in_kernel || detail == without_stack || detail == in_allocator));
}

bool Symptom::is_like(const Symptom& other) const {
  return *this == other || (is_wrong_data() == other.is_wrong_data() && is_vague() && other.is_vague());
}

std::string assertion_in(std::string_view output) {
  // Each takes the part that names no path, program or thread.
  static const RE2 last_words(
      R"(((?:Assertion|assertion) .*failed.*|LLVM ERROR: .*|PTHREAD ERROR .*|what\(\): .*))"
      R"(|(?:UNREACHABLE executed at|panicked at) \S*?([^/\s:]+:\d+))",
      RE2::Latin1);
  std::string message;
  std::string place;
  if (!RE2::PartialMatch(std::string(output), last_words, &message, &place)) return "";
  return place.empty() ? generalised(message) : "gave up at " + place;
}

Symptom symptom_of(const results::Result& result) {
  if (result.status == results::Status::crash) return {"crash", crash_detail(result)};
  if (result.status == results::Status::timeout) return {"hang", hang_detail(*result.death)};
  const auto first = std::ranges::find(result.statements, true, &results::Statement::is_failure);
  if (first == result.statements.end()) return {};
  const std::string line = first->text.substr(0, first->text.find('\n'));
  if (!first->wrapper.empty())
    return {"wrapper", first->wrapper + ", " + (first->code.empty() ? generalised(line) : first->code)};

  static const RE2 refusal(R"(\b(cl[A-Z]\w+).* returned (CL_\w+|NULL|[^ ]*-\d+))");
  std::string function;
  std::string code;
  if (!RE2::PartialMatch(line, refusal, &function, &code)) return {"wrong data", ""};
  if (function == "clBuildProgram") return {"build", first_complaint_in(first->text.substr(line.size()))};
  return {"error", fmt::format("{} returned {}", function, code)};
}

}  // namespace ocltst::fuzz
