#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include <ocltst/base/suggest.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/runner/run/run.hpp>

#include "commands.hpp"

namespace ocltst::cli {
namespace {

// Else the first files and sockets that are opened would take their numbers, and get what is printed.
void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) protocol::checked(open("/dev/null", O_RDWR), "cannot open /dev/null");
  }
}

int run_named_command(const std::vector<std::string>& words) {
  if (words.size() == 1 || words[1].starts_with('-'))
    return run_command({words, {words.begin() + 1, words.end()}});
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (command.name == words[1]) return command.run({words, {words.begin() + 2, words.end()}});
    names.emplace_back(command.name);
  }
  throw std::runtime_error(fmt::format("unknown command '{}' (a module goes after -m){}", words[1],
                                       base::did_you_mean(words[1], names)));
}

int give_up(const results::Problem& problem) {
  std::fflush(stdout);
  results::print_error(problem);
  return runner::exit_could_not_do_job;
}

}  // namespace
}  // namespace ocltst::cli

int main(int count, char** arguments) try {
  ocltst::cli::fill_closed_streams();
  return ocltst::cli::run_named_command({arguments, arguments + count});
} catch (const ocltst::runner::Interrupted& interruption) {
  return 128 + interruption.signal;
} catch (const ocltst::runner::WorkerLost& lost) {
  return ocltst::cli::give_up(lost.problem);
} catch (const std::bad_alloc&) {
  return ocltst::cli::give_up({"out of memory"});
} catch (const std::exception& error) {
  return ocltst::cli::give_up({error.what()});
}
