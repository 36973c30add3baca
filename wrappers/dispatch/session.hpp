// The program's side of `ocltst exec`.
#pragma once

#include <ocltst/host/dispatch_control.hpp>

namespace ocltst::dispatch {

// Returns a file for the flight recorder, or -1 if no session is there to read it.
int join_session();
void leave_session();

// To standard error if there is no session, as for a process that outlives it.
void send_note(const api::Note& note);

// Says of this process one of the codes in api/session.hpp.
void tell_session(const char* code);

}  // namespace ocltst::dispatch
