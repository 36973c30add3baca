#include <re2/re2.h>

#include <algorithm>

#include <ocltst/base/text.hpp>
#include <ocltst/results/death_site.hpp>
#include <ocltst/results/last_words.hpp>

namespace ocltst::results {
namespace {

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

}  // namespace

CrashSite crash_site_of(const Death& death, std::string_view output) {
  using Kind = CrashSite::Kind;
  static const RE2 heap(
      R"(\b(malloc|free|realloc|munmap_chunk|malloc_consolidate)\(\): |double free|corrupted (size|double))");
  if (RE2::PartialMatch(std::string(output), heap)) return {Kind::corrupt_heap};
  if (auto assertion = assertion_in(output); !assertion.empty())
    return {Kind::assertion, std::move(assertion)};
  const auto frames = frames_in(std::string_view(death.stacks).substr(0, death.stacks.find("\n\n")));
  if (runs_kernel(frames)) return {Kind::kernel};
  // The worker's handler, which waits for the stacks to be read, could not run.
  if (death.stacks.empty() && (death.signal == "SIGSEGV" || death.signal == "SIGBUS"))
    return {Kind::no_stack};
  static const RE2 allocator("_int_(malloc|free|realloc|memalign)|malloc_consolidate|unlink_chunk|tcache_");
  if (!frames.empty() && RE2::PartialMatch(frames[0].function, allocator)) return {Kind::corrupt_heap};
  constexpr size_t most_frames = 3;
  CrashSite site;
  for (auto frame = std::ranges::find_if_not(frames, is_of_system);
       frame != frames.end() && site.frames.size() < most_frames && !frame->library.starts_with("libOpenCL.");
       ++frame)
    site.frames.push_back(name_of(*frame));
  return site;
}

// A busy thread's frames differ from one moment to the next, so only its library counts.
std::string hang_site_of(const Death& death) {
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

}  // namespace ocltst::results
