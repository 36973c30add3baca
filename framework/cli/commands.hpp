// Each command takes the whole command line and returns the exit code, or throws a message for the user.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::cli {

struct Invocation {
  std::vector<std::string> words;      // All of them, as typed.
  std::vector<std::string> arguments;  // Those after the command's name.
};

int run_command(const Invocation& invocation);
int devices_command(const Invocation& invocation);
int exec_command(const Invocation& invocation);
int sweep_command(const Invocation& invocation);
int trace_command(const Invocation& invocation);
int mutate_command(const Invocation& invocation);
int fuzz_command(const Invocation& invocation);
int replay_command(const Invocation& invocation);
int reduce_command(const Invocation& invocation);
int new_command(const Invocation& invocation);
int report_command(const Invocation& invocation);
int merge_command(const Invocation& invocation);
int compare_command(const Invocation& invocation);
int submit_command(const Invocation& invocation);

struct Command {
  std::string_view name;
  std::string_view summary;
  int (*run)(const Invocation&);
};

// With none of these names, ocltst runs sub-tests.
inline constexpr std::array commands = {
    Command{"devices", "list platforms and devices, and why a driver did not load", devices_command},
    Command{"exec", "run any OpenCL program under wrappers", exec_command},
    Command{"sweep", "fail each CL call of sub-tests or a program in turn", sweep_command},
    Command{"trace", "print, sum up or compare recorded traces", trace_command},
    Command{"mutate", "plant silent driver faults, and see which sub-tests notice", mutate_command},
    Command{"fuzz", "find bugs with random kernels and calls, and reduce them", fuzz_command},
    Command{"replay", "run a capture again, on any device", replay_command},
    Command{"reduce", "write a reproducer in C for each cause in a run, or for a capture", reduce_command},
    Command{"report", "write a run as HTML, JUnit XML, CSV or a baseline", report_command},
    Command{"compare", "show what changed from one run to another", compare_command},
    Command{"merge", "join shards into one run", merge_command},
    Command{"submit", "run sub-tests as a Slurm job array", submit_command},
    Command{"new", "start a module or a wrapper of your own", new_command},
};

}  // namespace ocltst::cli
