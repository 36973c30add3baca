// Follows the conventions of the Khronos CTS's programs, with a test for each way in which those end.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* const names[] = {"device",       "fails_data",     "fails_code", "fails_accepted",
                                    "fails_in_log", "skips",          "silent",     "other_result",
                                    "exits_badly",  "fails_and_dies", "writes",     "refused",
                                    "refused_later"};

static void print_device(void) {
  cl_platform_id platforms[8];
  cl_device_id devices[8];
  char name[256] = "";
  const cl_device_type type =
      strcmp(getenv("CL_DEVICE_TYPE"), "CL_DEVICE_TYPE_CPU") == 0 ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
  clGetPlatformIDs(8, platforms, NULL);
  clGetDeviceIDs(platforms[atoi(getenv("CL_PLATFORM_INDEX"))], type, 8, devices, NULL);
  clGetDeviceInfo(devices[atoi(getenv("CL_DEVICE_INDEX"))], CL_DEVICE_NAME, sizeof name, name, NULL);
  printf("Compute Device Name = %s\n", name);
}

// Passes in a temporary folder of its own, if it can read a file beside itself.
static int writes(void) {
  char path[4096];
  snprintf(path, sizeof path, "%s/header.h", getenv("TMPDIR"));
  return fopen(path, "wx") && fopen("test_conventions", "r");
}

// Fails under a fault. With `goes_on`, a later call rightly gives the code that was wrong.
static const char* make_buffers(int goes_on) {
  cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
  cl_int error = CL_SUCCESS;
  clCreateBuffer(context, CL_MEM_READ_ONLY, 16, NULL, NULL);
  clCreateBuffer(context, CL_MEM_READ_ONLY, 0, NULL, &error);
  if (error == CL_INVALID_BUFFER_SIZE) return "pass";
  puts(
      "ERROR: clCreateBuffer of no size! (Got CL_INVALID_VALUE, expected CL_INVALID_BUFFER_SIZE from "
      "a/size.cpp:3)");
  if (goes_on)
    clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 16, NULL, NULL),
        clCreateUserEvent(context, NULL);
  clReleaseContext(context);
  return "fail";
}

static const char* run(const char* name) {
  if (strcmp(name, "device") == 0) print_device();
  if (strcmp(name, "fails_data") == 0) puts("sample 3 is 7, not 8");
  if (strcmp(name, "fails_code") == 0)
    puts("ERROR: no size! (Got CL_INVALID_VALUE, expected CL_INVALID_BUFFER_SIZE from /cts/api/size.cpp:12)");
  if (strcmp(name, "fails_accepted") == 0)
    puts("ERROR: no size! (Got CL_SUCCESS, expected CL_INVALID_BUFFER_SIZE from /cts/api/size.cpp:20)");
  if (strcmp(name, "fails_in_log") == 0) return puts("float4 FAILED") ? "pass" : "";
  if (strcmp(name, "skips") == 0) return puts("cl_khr_fp16 is not supported. Skipping.") ? "skip" : "";
  if (strncmp(name, "refused", 7) == 0) return make_buffers(strcmp(name, "refused") != 0);
  if (strcmp(name, "silent") == 0) exit(0);
  if (strcmp(name, "writes") == 0) return writes() ? "pass" : "fail";
  return strncmp(name, "fails", 5) == 0 ? "fail" : "pass";
}

int main(int count, char** arguments) {
  const char* name = NULL;
  for (size_t test = 0; test < sizeof names / sizeof *names; ++test) {
    if (count > 1 && strcmp(arguments[1], "--list") == 0) printf("\t%s\n", names[test]);
    for (int i = 1; i < count; ++i) name = strcmp(arguments[i], names[test]) == 0 ? names[test] : name;
  }
  if (!name) return 0;
  for (int i = 1; i < count; ++i) printf("<%s>", arguments[i]);
  printf("\n%s...\n", name);
  const char* result = run(name);
  if (strcmp(result, "fail") == 0) printf("%s FAILED\nFAILED test.\n", name);

  FILE* report = fopen(getenv("CL_CONFORMANCE_RESULTS_FILENAME"), "w");
  if (!report) return 1;
  fprintf(report,
          "{\n\t\"cmd\": \"%s\",\n\t\"args\": \"%s\",\n\t\"results\": {\n\t\t\"%s\": \"%s\"\n\t}\n}\n",
          arguments[0], arguments[1], strcmp(name, "other_result") == 0 ? "device" : name, result);
  fclose(report);
  if (strcmp(name, "fails_and_dies") == 0) abort();
  return strcmp(result, "fail") == 0 || strcmp(name, "exits_badly") == 0;
}
