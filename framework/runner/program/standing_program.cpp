#include "standing_program.hpp"

#include <sys/socket.h>

#include <ocltst/process/interruption.hpp>

namespace ocltst::runner {
namespace {

std::vector<std::string> with_socket(std::vector<std::string> command, int socket) {
  command.push_back(std::to_string(socket));
  return command;
}

}  // namespace

StandingProgram::StandingProgram(const Program& program)
    : process_(with_socket(program.command, sockets_.second.get()), pipe_.write_end(),
               {sockets_.second.get()}, session_.environment_of(program)) {}

void StandingProgram::start_job(double timeout_seconds) {
  started_ = watch_time();
  timeout_seconds_ = timeout_seconds;
  protocol::checked(static_cast<int>(send(sockets_.first.get(), "", 1, MSG_NOSIGNAL)), "cannot start a job");
}

void StandingProgram::add_descriptors(std::vector<pollfd>& descriptors) const {
  for (const int descriptor : {process_.descriptor(), pipe_.read_end(), sockets_.first.get()})
    descriptors.push_back({descriptor, POLLIN, 0});
}

std::optional<ProgramOutcome> StandingProgram::attend() {
  char byte = 0;
  const bool is_done = recv(sockets_.first.get(), &byte, 1, MSG_DONTWAIT) == 1;
  const double seconds = watch_time() - started_;
  if (!is_done && !process_.status() && seconds > timeout_seconds_) {
    has_timed_out_ = true;
    process_.kill();
  }
  const std::optional<int> status = process_.status();
  output_.append(pipe_.read_waiting());
  if (!is_done && !status) return std::nullopt;
  ProgramOutcome outcome{.exit_code = 0};
  if (is_done) {
    session_.read_notes([&](const WrapperNote& note) { outcome.notes.push_back(note); });
  } else {
    outcome = session_.finish(*status, has_timed_out_ ? std::optional(timeout_seconds_) : std::nullopt, 0);
  }
  outcome.output = output_.take();
  outcome.seconds = seconds;
  return outcome;
}

}  // namespace ocltst::runner
