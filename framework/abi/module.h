/* The interface between ocltst (the host) and a module.
 *
 * A module is a shared library that exports one symbol, `ocltst_module_entry`, and calls ordinary cl*
 * functions. Version 1 is frozen: a struct only grows at its end, and whoever fills one in sets `size` to
 * its sizeof, so that the other side can tell which members are there.
 *
 * Unless a comment says otherwise, what is passed to a function lasts until that function returns, and
 * text ends with a NUL. Names, tags and labels hold only letters, digits and `_.+-`, so that an id needs no
 * quoting. */
#ifndef OCLTST_ABI_MODULE_H
#define OCLTST_ABI_MODULE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OCLTST_MODULE_VERSION 1

/* What a failure means --------------------------------------------------------------------------------- */

enum {
  OCLTST_CRITICAL = 1, /* Valid use gives wrong data, crashes or hangs. */
  OCLTST_MAJOR = 2,    /* Valid use is refused, or invalid use crashes or is accepted. */
  OCLTST_MINOR = 3     /* Another error code, a query's detail, or an edge value. */
};

enum { OCLTST_VALID_USE = 1, OCLTST_INVALID_USE = 2 };

/* A member that is NULL or 0 says nothing, and the host has a default for each. */
typedef struct ocltst_explanation {
  size_t size;
  const char* rule;      /* What is required, and the section that says so. */
  const char* cause;     /* Failures of one sort that name the same thing here have one cause. */
  const char* extension; /* Those under test, between spaces. A failure is marked if one is not listed. */
  uint32_t severity;     /* Of a failure that is reported. That of a crash or a hang follows from `use`. */
  uint32_t use;
} ocltst_explanation;

/* Listing ---------------------------------------------------------------------------------------------- */

/* One way in which a test varies, with a label for each value. */
typedef struct ocltst_axis {
  size_t size;
  const char* name;
  const char* const* labels;
  uint32_t label_count;
} ocltst_axis;

/* A sub-test for each combination of the axes' values, the last axis varying fastest. Its label is the
 * values' labels, less empty ones, joined by "-"; "default" if that leaves nothing. */
typedef struct ocltst_block {
  size_t size;
  const ocltst_axis* const* axes;
  uint32_t axis_count;
} ocltst_block;

enum {
  /* No other sub-test runs on the device at the same time. */
  OCLTST_TEST_ALONE = 1 << 0,
  /* The host finds a kind of GL context that the device can share with, or emulates sharing, or skips. */
  OCLTST_TEST_NEEDS_GL = 1 << 1,
  /* `params` is set. Without this, the test may read any key that the module asked for. */
  OCLTST_TEST_LISTS_PARAMS = 1 << 2
};

/* Sub-tests are numbered from 0 through the blocks in order, so a test grows by appending a block. A test
 * with no block has one sub-test. */
typedef struct ocltst_test_info {
  size_t size;
  const char* name;
  const char* const* tags;
  uint32_t tag_count;
  uint32_t flags;
  double timeout_seconds; /* For each sub-test; 0 leaves it to the host. */
  const ocltst_block* const* blocks;
  uint32_t block_count;
  const char* const* params; /* The keys of `--param` that the test reads, ending with NULL. */

  const ocltst_explanation* explanation; /* For all its sub-tests. May be NULL. */
} ocltst_test_info;

/* What a module is opened with, and where it lists its tests. */
typedef struct ocltst_listing ocltst_listing;
struct ocltst_listing {
  size_t size;
  void* host_data;

  /* The file or folder that an adapter module is to read its tests from, else NULL. */
  const char* source_path;

  /* The value of `--param KEY=VALUE`, or NULL. Ask for every key that the module knows, so that the host
   * can tell the user about a mistyped one. The value lasts until the module is closed. */
  const char* (*param)(const ocltst_listing* listing, const char* key);

  /* Tests are numbered from 0 in the order in which they are added. */
  void (*add_test)(const ocltst_listing* listing, const ocltst_test_info* test);

  /* The module cannot be used, for example because a parameter has a bad value. */
  void (*refuse)(const ocltst_listing* listing, const char* why);
};

/* Running ---------------------------------------------------------------------------------------------- */

/* A sub-test passes when it reports OCLTST_PASS and neither a failure nor a skip. One that reports no
 * verdict fails, since it checked nothing. */
enum {
  OCLTST_PASS = 1,
  OCLTST_FAIL = 2, /* Reaches the runner at once, so report it before unwinding. The first one counts. */
  OCLTST_SKIP = 3,
  OCLTST_WARN = 4 /* No verdict: the message is kept beside it. */
};

/* Codes of failures that come from no check of the test's, and so do not show that it checks anything. */
#define OCLTST_CODE_EXCEPTION "exception"
#define OCLTST_CODE_SET_UP "set-up"

enum { OCLTST_GL_NONE = 0, OCLTST_GL_EGL = 1, OCLTST_GL_GLX = 2 };

enum { OCLTST_BETTER_NEITHER = 0, OCLTST_BETTER_HIGHER = 1, OCLTST_BETTER_LOWER = 2 };

typedef struct ocltst_measurement {
  size_t size;
  const char* name;
  const char* unit;
  double value;
  double spread; /* The noise in `value`, in the same unit; 0 if unknown. */
  uint32_t better;
} ocltst_measurement;

/* How the `value` of an expectation is meant. */
enum {
  OCLTST_WANTED_VALUE = 0,
  OCLTST_WANTED_UNSIGNED =
      1, /* These three: any number from `value` to `most`. A NaN stands for every NaN. */
  OCLTST_WANTED_SIGNED = 2,
  OCLTST_WANTED_REAL = 3,
  OCLTST_WANTED_OTHER = 4,   /* Any but `value`. */
  OCLTST_WANTED_TEXT = 5,    /* Both values are texts: an answer, or what kernels printed. */
  OCLTST_WANTED_CALLBACK = 6 /* There are no values: a callback has not come. */
};

/* What a check that failed had wanted of the driver: other error codes, or another value in memory. */
typedef struct ocltst_expectation {
  size_t size;

  const int32_t* codes; /* Any of these would have been right, */
  uint32_t code_count;
  int32_t actual_code; /* and a recent call gave this one. */
  const char* what;    /* Any text, which may name that call's function. */

  const void* actual_value; /* With no codes: where a read or a map put the wrong value, */
  const void* value;        /* and the right one. */
  uint32_t value_size;      /* 1, 2, 4 or 8. */
  uint32_t is_approximate;  /* Nonzero for a float or a double that may be off by `margin`. */
  double margin;

  uint32_t kind;
  const void* most;
  const void* compared; /* NULL, or the array that holds the wrong value. A copy is traced by it. */
  size_t compared_size;
} ocltst_expectation;

/* A call of OpenGL that has returned. */
typedef struct ocltst_gl_call {
  size_t size;
  const char* function;
  const uint64_t* arguments; /* Integers and addresses. NULL if they would not do to make the call again. */
  uint32_t argument_count;
  uint32_t data_position; /* The argument that points to `data`, unless that is NULL. */
  const void* data;
  size_t data_size;
  uint32_t is_output; /* The call wrote the data. */
  uint32_t gl;        /* The kind of its context. */
  uint64_t result;
} ocltst_gl_call;

/* One running sub-test as the host sees it. It lasts from `open_test` until `close_test` returns, and its
 * functions may be called from any thread in that time. */
typedef struct ocltst_host ocltst_host;
struct ocltst_host {
  size_t size;
  void* host_data;

  uint32_t test;             /* The test's place in the listing. */
  uint32_t number;           /* The sub-test's number within the test. */
  uint32_t block;            /* The block that holds that number, */
  const uint32_t* positions; /* and for each of the block's axes, the place of the sub-test's value. */
  const char* id;            /* module/Test/label */
  uint64_t seed;             /* `--seed`. Mix `id` into it, so that sub-tests get different data. */
  uint32_t gl;               /* The kind of GL context to make, for a test that needs GL. */
  struct _cl_platform_id* platform;
  struct _cl_device_id* device;

  /* Adds a line to the sub-test's output, in order with what it and the driver print. */
  void (*log)(const ocltst_host* host, const char* text, size_t size);

  /* Names what the sub-test does next. A crash, a time-out and a trace show it. */
  void (*step)(const ocltst_host* host, const char* name);

  /* Saves a file with the result. `name` is a file name with no folder. */
  void (*attach)(const ocltst_host* host, const char* name, const void* data, size_t size);

  void (*measure)(const ocltst_host* host, const ocltst_measurement* measurement);

  /* `message` is any bytes, and says why; a pass needs none. */
  void (*report)(const ocltst_host* host, uint32_t verdict, const char* message, size_t size);

  /* Costly objects, such as a context or a built program, can pass from one sub-test of a module to the
   * next. `borrow` gives the object kept under `key`, or NULL; it is good until `close_test` returns.
   * `keep` returns nonzero if the host took the object, which is then borrowed like any other. The host
   * calls `release` on it between sub-tests, at a time of its choosing. On 0 the caller still owns it: the
   * key is in use, or a wrapper must see each sub-test whole. */
  void* (*borrow)(const ocltst_host* host, const char* key);
  int (*keep)(const ocltst_host* host, const char* key, void* object, void (*release)(void* object));

  /* For a test that looks the device up itself: it is number `device_index` of those that clGetDeviceIDs
   * gives for `device_type`, on number `platform_index` of the platforms. */
  uint32_t platform_index;
  uint32_t device_index;
  uint64_t device_type;

  /* Nonzero once the sub-test has enqueued a command other than a marker, a barrier or a wait. */
  int (*has_given_work)(const ocltst_host* host);

  /* As `report` with OCLTST_FAIL, and with a word for the sort of failure, which the journal keeps. */
  void (*fail_with_code)(const ocltst_host* host, const char* code, const char* message, size_t size);

  /* May come just before the first failure is reported, so that a reproducer demands what the test did. */
  void (*expected)(const ocltst_host* host, const ocltst_expectation* expectation);

  /* May come last in the `close_test` of a sub-test that has failed: it has left nothing behind, and the
   * device still works. The host then runs more of the module in this process. NULL if it never would. */
  void (*tidied)(const ocltst_host* host);

  /* Says more exactly what a failure or a crash from here on would mean. An empty text goes back to the
   * test's own. Only the first 1000 bytes of a rule are kept, and 200 of the other texts. */
  void (*explain)(const ocltst_host* host, const ocltst_explanation* explanation);

  /* After each call of OpenGL, so that a reproducer can make it too. */
  void (*called_gl)(const ocltst_host* host, const ocltst_gl_call* call);
};

/* The module ------------------------------------------------------------------------------------------- */

typedef struct ocltst_module {
  size_t size;
  uint32_t version; /* OCLTST_MODULE_VERSION. A host refuses a version newer than its own. */

  /* Lists the tests and returns the module's state, which may be NULL. Called on the main thread of each
   * worker, once for each source path. It makes no CL call: a listing is the same on every device and in
   * every worker, and needs no driver. */
  void* (*open)(const ocltst_listing* listing);

  /* Called on the main thread after the last sub-test, also after a refusal. May be NULL. */
  void (*close)(void* module);

  /* A sub-test is an instance, which `open_test` returns and may be NULL. The three are called in this
   * order on one thread; `run_test` is left out after a failure or a skip, and `close_test` never is.
   * Several instances may run at once on different threads. `open_test` and `close_test` may be NULL. */
  void* (*open_test)(void* module, const ocltst_host* host);
  void (*run_test)(void* module, const ocltst_host* host, void* instance);
  void (*close_test)(void* module, const ocltst_host* host, void* instance);
} ocltst_module;

/* Defined by the module. */
__attribute__((visibility("default"))) extern const ocltst_module ocltst_module_entry;

#ifdef __cplusplus
}
#endif

#endif
