#pragma once

namespace ocltst::api {

enum class NoteKind {
  finding,   // Fails the sub-test.
  warning,   // Shown with the result.
  record,    // Kept with the result, such as an injected fault.
  emulated,  // The name of an extension for which the wrapper stood in.
  file,      // The name of a file that the wrapper is writing in the sub-test's folder.
};

}  // namespace ocltst::api
