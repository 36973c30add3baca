// Leaks a context, and then ends in the way that its argument names.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static cl_context make_context(void) {
  return clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
}

// The child makes no call, or leaks a reference to its parent's context.
static int fork_with_context(int child_leaks) {
  cl_context context = make_context();
  if (fork() == 0) {
    if (child_leaks) clRetainContext(context);
    return 0;
  }
  wait(NULL);
  return clReleaseContext(context);
}

int main(int count, char** arguments) {
  const char* way = count > 1 ? arguments[1] : "";
  if (strcmp(way, "idle-child") == 0) return fork_with_context(0);
  if (strcmp(way, "leaking-child") == 0) return fork_with_context(1);
  if (strcmp(way, "tidy-unless-refused") == 0) {
    cl_context context = make_context();
    if (!context) _exit(1);
    return clReleaseContext(context);
  }
  make_context();
  if (strcmp(way, "_exit") == 0) _exit(0);
  if (strcmp(way, "_exit-7") == 0) _exit(7);
  if (strcmp(way, "quick_exit") == 0) quick_exit(0);
  if (strcmp(way, "exec") == 0) execlp("linking_program", "linking_program", NULL);
  return 0;
}
