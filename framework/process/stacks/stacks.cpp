// ocltst-stacks PROCESS FIRST_THREAD crashed|running
//
// Prints the stacks of a stopped process, as paragraphs. Threads that stand in the same place share one.
#include <boost/core/demangle.hpp>
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

namespace {

namespace fs = std::filesystem;

constexpr size_t most_frames = 128;

struct Frame {
  Dwarf_Addr address = 0;
  bool is_exact = false;  // Where the thread was stopped or interrupted, rather than where a call returns to.
  bool operator==(const Frame&) const = default;
};

struct Stack {
  std::vector<Frame> frames;
  std::string remark;
  std::vector<std::string> threads;
};

std::string first_line_of(const fs::path& file) {
  std::string line;
  std::getline(std::ifstream(file), line);
  return line;
}

Stack unwind(Dwfl* process, pid_t thread, const fs::path& task) {
  // Attaching would wait until the system call returns. The line is "id (name) STATE ...".
  const std::string status = first_line_of(task / "stat");
  if (status.substr(status.rfind(')') + 1).starts_with(" D"))
    return {.remark = "stuck in the kernel, in " + first_line_of(task / "wchan")};
  Stack stack;
  const auto add = [](Dwfl_Frame* state, void* data) -> int {
    auto& frames = *static_cast<std::vector<Frame>*>(data);
    Frame frame;
    if (!dwfl_frame_pc(state, &frame.address, &frame.is_exact)) return DWARF_CB_ABORT;
    frames.push_back(frame);
    return frames.size() < most_frames ? DWARF_CB_OK : DWARF_CB_ABORT;
  };
  dwfl_getthread_frames(process, thread, add, &stack.frames);
  if (stack.frames.empty()) stack.remark = fmt::format("cannot read the stack: {}", dwfl_errmsg(-1));
  if (stack.frames.size() == most_frames) stack.remark = "and deeper";
  return stack;
}

// The worker's own, up to the kernel's trampoline, which is the next exact frame.
void drop_handler(std::vector<Frame>& frames) {
  if (frames.empty()) return;
  const auto trampoline = std::ranges::find_if(frames.begin() + 1, frames.end(), &Frame::is_exact);
  if (frames.end() - trampoline > 1) frames.erase(frames.begin(), trampoline + 1);
}

std::string demangled(const char* name) {
  if (name == nullptr) return "??";
  return std::string_view(name).starts_with("_Z") ? boost::core::demangle(name) : name;
}

std::string place_of(const char* file, Dwarf_Word line) {
  return file == nullptr ? "" : fmt::format(" at {}:{}", file, line);
}

Dwarf_Word number_in(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &value);
  return value;
}

// Prints the functions that were inlined at an address, innermost first. Returns where the outermost was
// called.
std::string print_inlined(Dwfl_Module* module, Dwarf_Addr address, std::string place, size_t depth) {
  Dwarf_Addr bias = 0;
  Dwarf_Die* unit = dwfl_module_addrdie(module, address, &bias);
  Dwarf_Files* files = nullptr;
  Dwarf_Die* innermost = nullptr;
  if (unit == nullptr || dwarf_getsrcfiles(unit, &files, nullptr) != 0 ||
      dwarf_getscopes(unit, address - bias, &innermost) <= 0) {
    return place;
  }
  Dwarf_Die* scopes = nullptr;
  const int count = dwarf_getscopes_die(innermost, &scopes);
  for (Dwarf_Die& scope : std::span(scopes, std::max(count, 0))) {
    if (dwarf_tag(&scope) == DW_TAG_subprogram) break;
    if (dwarf_tag(&scope) != DW_TAG_inlined_subroutine) continue;
    fmt::print("  #{:<2} {}{} (inlined)\n", depth, demangled(dwarf_diename(&scope)), place);
    place = place_of(dwarf_filesrc(files, number_in(scope, DW_AT_call_file), nullptr, nullptr),
                     number_in(scope, DW_AT_call_line));
  }
  std::free(scopes);
  std::free(innermost);
  return place;
}

void print_frame(Dwfl* process, const Frame& frame, size_t depth) {
  const Dwarf_Addr address = frame.is_exact ? frame.address : frame.address - 1;
  Dwfl_Module* module = dwfl_addrmodule(process, address);
  if (module == nullptr) return fmt::print("  #{:<2} {:#x}\n", depth, address);
  Dwarf_Addr start = 0;
  const fs::path library =
      dwfl_module_info(module, nullptr, &start, nullptr, nullptr, nullptr, nullptr, nullptr);
  int line = 0;
  const char* file =
      dwfl_lineinfo(dwfl_module_getsrc(module, address), nullptr, &line, nullptr, nullptr, nullptr);
  const std::string place = print_inlined(module, address, place_of(file, line), depth);
  fmt::print("  #{:<2} {}{} ({}+{:#x})\n", depth, demangled(dwfl_module_addrname(module, address)), place,
             library.filename().string(), address - start);
}

Dwfl* attach(pid_t id) {
  static const Dwfl_Callbacks callbacks{.find_elf = dwfl_linux_proc_find_elf,
                                        .find_debuginfo = dwfl_standard_find_debuginfo};
  Dwfl* process = dwfl_begin(&callbacks);
  int error = dwfl_linux_proc_report(process, id);
  if (error == 0) error = dwfl_report_end(process, nullptr, nullptr);
  if (error == 0) error = dwfl_linux_proc_attach(process, id, false);
  if (error != 0) throw std::runtime_error(error > 0 ? std::strerror(error) : dwfl_errmsg(-1));
  return process;
}

std::vector<Stack> stacks_of(Dwfl* process, const fs::path& tasks, pid_t first, bool has_crashed) {
  std::vector<pid_t> threads;
  for (const fs::path& task : fs::directory_iterator(tasks)) threads.push_back(std::stoi(task.filename()));
  std::ranges::sort(threads, {}, [&](pid_t thread) { return std::pair(thread != first, thread); });
  std::vector<Stack> stacks;
  for (const pid_t thread : threads) {
    const fs::path task = tasks / std::to_string(thread);
    Stack stack = unwind(process, thread, task);
    const bool is_culprit = has_crashed && thread == first;
    if (is_culprit) drop_handler(stack.frames);
    auto same = std::ranges::find_if(stacks, [&](const Stack& other) {
      return other.frames == stack.frames && other.remark == stack.remark;
    });
    if (same == stacks.end()) same = stacks.insert(same, std::move(stack));
    same->threads.push_back(
        fmt::format("{} ({}{})", thread, first_line_of(task / "comm"), is_culprit ? ", crashed" : ""));
  }
  return stacks;
}

}  // namespace

int main(int count, char** arguments) try {
  if (count != 4) throw std::runtime_error("ocltst-stacks is a part of ocltst, which starts it");
  Dwfl* process = attach(std::stoi(arguments[1]));
  const auto stacks = stacks_of(process, fs::path("/proc") / arguments[1] / "task", std::stoi(arguments[2]),
                                std::string_view(arguments[3]) == "crashed");
  for (const Stack& stack : stacks) {
    fmt::print("{}Thread{} {}\n", &stack == stacks.data() ? "" : "\n", stack.threads.size() > 1 ? "s" : "",
               fmt::join(stack.threads, ", "));
    for (size_t depth = 0; depth < stack.frames.size(); ++depth)
      print_frame(process, stack.frames[depth], depth);
    if (!stack.remark.empty()) fmt::print("  {}\n", stack.remark);
    std::fflush(stdout);  // The runner may lose patience with the next.
  }
  return 0;
} catch (const std::exception& error) {
  std::printf("No stacks: %s\n", error.what());
  return 1;
}
