// The fixed parts of a C program. It gets only those that it uses.
#pragma once

#include <string_view>

namespace ocltst::replay::c_runtime {

inline constexpr std::string_view includes = R"(#define CL_TARGET_OPENCL_VERSION 300
#include <CL/opencl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

#define FAIL(...) (printf("line %d: ", __LINE__), printf(__VA_ARGS__), puts(""), fflush(stdout), _exit(1))
#define EXPECT(want, call) do { cl_int got = (call); if (got != want) FAIL("expected " #want ", got %d", got); } while (0)
)";

// Only newer headers declare it.
inline constexpr std::string_view opencl_3_1 =
    "__typeof__(clGetKernelSuggestedLocalWorkSizeKHR) clGetKernelSuggestedLocalWorkSize;\n";

// For a call that is given &got as its errcode_ret.
inline constexpr std::string_view make =
    R"(#define MAKE(want, call) do { cl_int got = 0; call; if (got != want) FAIL("expected " #want ", got %d", got); } while (0)
)";

// For a call that may rightly give any of several codes, and is given &got if it has an errcode_ret.
inline constexpr std::string_view any_of =
    R"(#define ANY_OF(is_right, call) do { cl_int got = 0; call; if (!(is_right)) FAIL("expected " #is_right ", got %d", got); } while (0)
)";

inline constexpr std::string_view expect_near =
    R"(#define EXPECT_NEAR(type, at, want, margin) do { type got; memcpy(&got, at, sizeof got); \
    if (!(got - (want) <= margin && (want) - got <= margin)) FAIL("%s: expected " #want " within " #margin ", got %.17g", #at, got); } while (0)
)";

inline constexpr std::string_view repeat = R"(
static void repeat(void* to, size_t size, const void* pattern, size_t period) {
  for (size_t i = 0; i < size; ++i) ((unsigned char*)to)[i] = ((const unsigned char*)pattern)[i % period];
}
)";

inline constexpr std::string_view expect_bytes =
    R"(#define EXPECT_BYTES(at, size, pattern, period) for (size_t i = 0; i < size; ++i) { \
    const unsigned char *got = (const void*)(at), *want = (const void*)(pattern); \
    if (got[i] != want[i % period]) FAIL("byte %zu of %s: expected 0x%02x, got 0x%02x", i, #at, want[i % period], got[i]); }
)";

// After TOLERANCE is defined. The numbers are `width` bytes each, and two below `least` must be equal.
inline constexpr std::string_view expect_close = R"(
#include <CL/cl_half.h>
static double real_at(const unsigned char* bytes, size_t at, size_t width, size_t period) {
  union { unsigned char bytes[8]; cl_half h; float f; double d; } real;
  for (size_t i = 0; i < width; ++i) real.bytes[i] = bytes[(at + i) % period];
  return width == 2 ? cl_half_to_float(real.h) : width == 4 ? real.f : real.d;
}
static int is_close(double x, double y, double least) {
  const double error = x > y ? x - y : y - x, scale = x < 0 ? -x : x;
  if (x != x) return y != y && least == 0;
  return x - x == 0 && (scale >= least || y >= least || y <= -least) && error <= TOLERANCE * (scale > 1 ? scale : 1);
}
#define EXPECT_CLOSE(width, least, at, size, pattern, period) for (size_t i = 0; i < size; ++i) { \
    const unsigned char *got = (const void*)(at), *want = (const void*)(pattern); const size_t first = i - i % width; \
    if (got[i] != want[i % period] && (first + width > size || \
        !is_close(real_at(want, first, width, period), real_at(got, first, width, size), least))) \
      FAIL("byte %zu of %s: expected 0x%02x, got 0x%02x", i, #at, want[i % period], got[i]); }
)";

inline constexpr std::string_view await =
    R"(#define AWAIT(calls, seconds) do { for (int ms = 0; !calls && ms < seconds * 1000; ++ms) usleep(1000); \
    if (calls != 1) FAIL("expected 1 call of the callback, got %d", calls); } while (0)
)";

inline constexpr std::string_view on_alarm = R"(
#include <signal.h>
static void on_alarm(int unused) { puts("expected an end, got a hang"), fflush(stdout), _exit(1); }
)";

inline constexpr std::string_view on_early_exit = R"(
static void on_early_exit(void) { puts("expected a return, got an exit"), fflush(stdout), _exit(1); }
)";

// Takes the platform's name and the device's number.
inline constexpr std::string_view find_device = R"(
static void find_device(int argc, char** argv) {{
  cl_platform_id platforms[64] = {{0}};
  cl_device_id devices[64] = {{0}};
  char name[256];
  unsigned p = 64, d = 0;
  clGetPlatformIDs(64, platforms, NULL);
  for (int i = 0; i < 64 && platforms[i] && !clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL); ++i)
    if (!strcmp(name, {0})) {{ p = i, d = {1}; break; }}
  if (argc > 1 && (sscanf(argv[1], "%u", &p) != 1 || sscanf(argc > 2 ? argv[2] : "0", "%u", &d) != 1)) fputs("PLATFORM and DEVICE are numbers\n", stderr), exit(2);
  if (argc < 2 && p == 64) fprintf(stderr, "there is no platform %s; to run on another, give its number\n", {0}), exit(2);
  if (p < 64 && (platform = platforms[p])) clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, devices, NULL);
  if (d >= 64 || !(device = devices[d])) fprintf(stderr, "platform %u has no device %u\n", p, d), exit(2);
}}
)";

}  // namespace ocltst::replay::c_runtime
