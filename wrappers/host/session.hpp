// How the processes of a program tell `ocltst exec` what happened. It is a folder named in the environment,
// since descriptors do not reach the children of a program that closes them. Both sides come from one build.
#pragma once

namespace ocltst::api::session {

inline constexpr const char* variable = "OCLTST_SESSION";

// Names an abstract datagram socket. A process that cannot write to the folder, as another user or on a full
// disk, sends it the error's number.
inline constexpr const char* alarm_variable = "OCLTST_SESSION_ALARM";

// Made at the first CL call. Each note is one write of its kind as a digit, and then its wrapper, text, code,
// data and source, each ending with NUL.
inline constexpr const char* notes_file = "notes";

// The codes of notes that come from no wrapper. Their data is the process's id.
inline constexpr const char* judging = "judging";    // A wrapper may make findings.
inline constexpr const char* end_due = "end-due";    // It may do so at the process's end,
inline constexpr const char* end_seen = "end-seen";  // and now has had its chance.

// A process keeps its flight recorder in a file named after its id, which it removes when it exits.
inline constexpr const char* recorder_extension = ".recorder";

// For a program that is a sub-test: its id, and a path to the one recorder that all its processes use
// instead.
inline constexpr const char* id_variable = "OCLTST_SESSION_ID";
inline constexpr const char* recorder_variable = "OCLTST_SESSION_RECORDER";

}  // namespace ocltst::api::session
