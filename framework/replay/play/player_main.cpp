// The process in which a capture is replayed. ocltst starts it as it does any program, under wrappers.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <list>

#include <ocltst/protocol/posix.hpp>
#include <ocltst/replay/launch/launch_script.hpp>
#include <ocltst/replay/script/arrangement.hpp>

#include "crash_site.hpp"
#include "player.hpp"

namespace ocltst::replay {
namespace {

// Gives the exit code. All that it makes lasts as long as the process.
int play(const char* capture, const char* exchange_file, const char* files_folder) {
  static auto& memories = *new std::list<protocol::SharedMemory>;
  static auto& answers = *new std::list<std::ofstream>;
  static auto& players = *new std::list<Player>;
  Exchange* exchange = nullptr;
  try {
    const size_t size = std::filesystem::file_size(exchange_file);
    protocol::Descriptor file(protocol::checked(open(exchange_file, O_RDWR | O_CLOEXEC), exchange_file));
    void* const memory = memories.emplace_back(std::move(file), size).data();
    exchange = static_cast<Exchange*>(memory);
    const char* const bytes = static_cast<const char*>(memory);
    const std::string_view work(bytes + sizeof(Exchange), bytes + size);
    const Request& request = exchange->request;
    const Candidate candidate = request.has_launches ? Candidate() : decoded_candidate(work);
    Script script =
        request.has_launches ? script_that_answers(decoded_launches(work)) : load_capture(capture);
    arrange(script, request, candidate);
    Player& player = players.emplace_back(std::move(script), request, exchange->report,
                                          answers.emplace_back(exchange_file, std::ios::app), files_folder);
    note_crash_site_in(exchange->report);
    player.play(candidate.threading);
    return 0;
  } catch (const std::exception& error) {
    if (exchange) Player::end(exchange->report, Ending::unusable, error.what());
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}

}  // namespace
}  // namespace ocltst::replay

int main(int count, char** arguments) {
  using ocltst::replay::play;
  if (count == 4) return play(arguments[1], arguments[2], arguments[3]);
  if (count != 5) {
    std::fputs("This is a part of 'ocltst replay'.\n", stderr);
    return 2;
  }
  // As a StandingProgram.
  const int socket = std::atoi(arguments[4]);
  for (char byte = 0; TEMP_FAILURE_RETRY(read(socket, &byte, 1)) == 1;) {
    if (const int code = play(arguments[1], arguments[2], arguments[3])) return code;
    std::fflush(nullptr);
    if (write(socket, &byte, 1) != 1) break;
  }
  return 0;
}
