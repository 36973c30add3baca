// Plays runner and worker: runs one function of scenarios.cpp in a child, then prints the flight recorder.
//   dispatch_host SCENARIO [WRAPPER...]
// With --foreign for the wrappers it is a program that knows nothing of ocltst.
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iostream>

#include <ocltst/host/dispatch_control.hpp>
#include <ocltst/host/recorder.hpp>

namespace {

using namespace ocltst::api;

template <typename Function>
Function* load(const std::string& file, const char* symbol) {
  return reinterpret_cast<Function*>(dlsym(dlopen((std::getenv("BUILD") + file).c_str(), RTLD_NOW), symbol));
}

void run_scenario(const char* name) { load<void()>("/tests/lib/libdispatch_scenarios.so", name)(); }

int work(const char* scenario, const std::vector<std::string>& wrappers, int recorder_fd) try {
  DispatchControl& dispatch =
      load<GetDispatchControl>("/lib/ocltst/dispatch/libOpenCL.so.1", dispatch_control_symbol)();
  dispatch.start(wrappers, recorder_fd,
                 [](const Note& note) { std::cout << note.wrapper << ": " << note.text << '\n'; });
  std::cout << (dispatch.is_watched() ? "watched\n" : "alone\n");
  dispatch.begin_subtest("id", "folder");
  run_scenario(scenario);
  dispatch.step("step");
  dispatch.end_subtest();
  return 0;
} catch (const std::runtime_error& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc == 3 && argv[2] == std::string_view("--foreign")) {
    run_scenario(argv[1]);
    return 0;
  }
  const int fd = memfd_create("recorder", 0);
  if (ftruncate(fd, recorder_size) != 0) return 1;
  if (fork() == 0) return work(argv[1], {argv + 2, argv + argc}, fd);
  int status = 0;
  wait(&status);
  for (const ThreadCalls& thread :
       read_recorder(mmap(nullptr, recorder_size, PROT_READ, MAP_SHARED, fd, 0))) {
    std::cout << "recorded:";
    for (const std::string& call : thread.finished) std::cout << ' ' << call << ';';
    for (const std::string& call : thread.in_flight) std::cout << " in " << call;
    std::cout << '\n';
  }
  return WEXITSTATUS(status);
}
