// The process in which a capture is replayed. ocltst starts it as it does any program, under wrappers.
#include <fcntl.h>

#include <cstdio>
#include <fstream>

#include <ocltst/protocol/posix.hpp>
#include <ocltst/replay/launch/launch_script.hpp>
#include <ocltst/replay/script/arrangement.hpp>

#include "crash_site.hpp"
#include "player.hpp"

int main(int count, char** arguments) {
  using namespace ocltst;
  using namespace ocltst::replay;
  if (count != 4) {
    std::fputs("This is a part of 'ocltst replay'.\n", stderr);
    return 2;
  }
  Exchange* exchange = nullptr;
  try {
    const size_t size = std::filesystem::file_size(arguments[2]);
    protocol::Descriptor file(protocol::checked(open(arguments[2], O_RDWR | O_CLOEXEC), arguments[2]));
    static const auto* const memory = new protocol::SharedMemory(std::move(file), size);
    exchange = static_cast<Exchange*>(memory->data());
    const char* const bytes = static_cast<const char*>(memory->data());
    const std::string_view work(bytes + sizeof(Exchange), bytes + size);
    const Request& request = exchange->request;
    const Candidate candidate = request.has_launches ? Candidate() : decoded_candidate(work);
    Script script =
        request.has_launches ? script_that_answers(decoded_launches(work)) : load_capture(arguments[1]);
    arrange(script, request, candidate);
    static auto* const answers = new std::ofstream(arguments[2], std::ios::app);
    static auto* const player =
        new Player(std::move(script), request, exchange->report, *answers, arguments[3]);
    note_crash_site_in(exchange->report);
    player->play(candidate.threading);
    return 0;
  } catch (const std::exception& error) {
    if (exchange) Player::end(exchange->report, Ending::unusable, error.what());
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
