// How the processes of a program tell `ocltst exec` what happened. It is a folder named in the environment,
// since descriptors do not reach the children of a program that closes them. Both sides come from one build.
#pragma once

namespace ocltst::api::session {

inline constexpr const char* variable = "OCLTST_SESSION";

// Made at the first CL call. Each note is one write of: its kind as a digit, the wrapper, NUL, the text, NUL.
inline constexpr const char* notes_file = "notes";

// A process keeps its flight recorder in a file named after its id, which it removes when it exits.
inline constexpr const char* recorder_extension = ".recorder";

}  // namespace ocltst::api::session
