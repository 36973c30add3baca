// What a Khronos layer (CL/cl_layer.h) may export to be a full ocltst wrapper. This interface is frozen:
// a struct grows only at its end, and a reader uses only the members that its `size` covers.
#ifndef OCLTST_WRAPPER_ABI_H
#define OCLTST_WRAPPER_ABI_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct _cl_event;
struct _cl_icd_dispatch;
struct ocltst_expectation;  // Both are in ocltst/abi/module.h.
struct ocltst_gl_call;

enum {
  OCLTST_NOTE_FINDING = 0,   // Fails the sub-test.
  OCLTST_NOTE_WARNING = 1,   // Shown with the result.
  OCLTST_NOTE_RECORD = 2,    // Kept with the result, such as an injected fault.
  OCLTST_NOTE_EMULATED = 3,  // The name of an extension for which the wrapper stood in.
  OCLTST_NOTE_FILE = 4,      // The name of a file that the wrapper is writing in the sub-test's folder.
};

enum {
  // The wrapper neither watches nor disturbs calls, but is as good as a part of the driver. It gets the
  // own calls of others, and the worker may keep objects from one sub-test to the next.
  OCLTST_WRAPPER_PART_OF_DRIVER = 1,
  // Without one of these, a process that ends with no end_subtest, as by _exit, cannot be judged.
  OCLTST_WRAPPER_NO_FINDINGS = 2,
  OCLTST_WRAPPER_NO_FINDINGS_AT_END = 4,
};

// It, and all that it points to, lasts as long as the process.
typedef struct ocltst_wrapper_host {
  size_t size;
  // "key=value,key,...", as typed; "" for none.
  const char* settings;
  // For the wrapper's own calls, which no wrapper that watches or disturbs calls sees. It has as many
  // entries as the table given to clInitLayer.
  const struct _cl_icd_dispatch* own_calls;
  // May be called at any time, from any thread.
  void (*note)(const struct ocltst_wrapper_host* host, uint32_t kind, const char* text, size_t length);
  // The same, with what a program reads in place of the text: a word for the sort of note, such as "leak",
  // and any data that go with it. Neither is null. A note with a code and no text is not shown.
  void (*coded_note)(const struct ocltst_wrapper_host* host, uint32_t kind, const char* text, size_t length,
                     const char* code, const char* data);
  // Called with 1 before the wrapper passes on a command that has no event, and with 0 after. Meanwhile
  // `*loan`, which starts as null, gets a reference to the command's event, to release through `own_calls`.
  void (*want_event)(struct _cl_event** loan, int is_wanted);
} ocltst_wrapper_host;

// It lasts as long as the process. Any function may be null. They are called on one thread, while other
// threads may be making CL calls. A program that has no sub-tests counts as one.
typedef struct ocltst_wrapper {
  size_t size;
  // Null, or why the wrapper cannot run, for the user.
  const char* error;
  uint64_t flags;
  // `folder` is for the wrapper's files, and may not exist yet.
  void (*begin_subtest)(const char* id, const char* folder);
  void (*step)(const char* name);
  // After the test has released its objects. Notes made here still count for it.
  void (*end_subtest)(void);
  // The sub-test fails, on any thread. It is told again with null, or only so if no check says what it
  // wanted.
  void (*failure)(const struct ocltst_expectation* expectation);
  // The sub-test has called OpenGL, on any thread, and says so.
  void (*gl_call)(const struct ocltst_gl_call* call);
} ocltst_wrapper;

// Called once, before clInitLayer. An ICD loader that loads the layer does not call it.
const ocltst_wrapper* ocltst_wrapper_v1(const ocltst_wrapper_host* given_host);

#ifdef __cplusplus
}
#endif

#endif
