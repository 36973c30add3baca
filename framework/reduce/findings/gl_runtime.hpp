// The fixed parts of a C program that uses OpenGL.
#pragma once

#include <string_view>

namespace ocltst::findings::gl_runtime {

inline constexpr std::string_view calls = R"(
#include <dlfcn.h>
typedef intptr_t Word;
static Word gl_display, gl_context;
static void* (*gl_function)(const char*);
static Word require(Word word, const char* what) {
  if (!word) fprintf(stderr, "no OpenGL: %s failed\n", what), exit(2);
  return word;
}
static Word call(void* function, const char* name, const Word* a) {
  typedef Word Function(Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word, Word);
  return ((Function*)require((Word)function, name))(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11]);
}
#define GL(name, ...) call(gl_function(#name), #name, (const Word[12]){__VA_ARGS__})
#define LIBRARY(name) ((void*)require((Word)dlopen(name, RTLD_NOW | RTLD_GLOBAL), name))
)";

// Both make a context of OpenGL 3.2, core profile, as the SDK does.
inline constexpr std::string_view egl = R"(
static void start_gl(void) {
  gl_function = (void* (*)(const char*))dlsym(LIBRARY("libEGL.so.1"), "eglGetProcAddress");
  const int pbuffer_and_opengl[] = {0x3033, 1, 0x3040, 8, 0x3038}, version[] = {0x3098, 3, 0x30fb, 2, 0x3038};
  Word devices[16], config = 0;
  int count = 0, found;
  GL(eglQueryDevicesEXT, 16, (Word)devices, (Word)&count);
  for (int i = 0; i < count && !gl_context; ++i) {
    gl_display = GL(eglGetPlatformDisplayEXT, 0x313f, devices[i], 0);
    GL(eglInitialize, gl_display, 0, 0);
    GL(eglBindAPI, 0x30a2);
    GL(eglChooseConfig, gl_display, (Word)pbuffer_and_opengl, (Word)&config, 1, (Word)&found);
    gl_context = GL(eglCreateContext, gl_display, config, 0, (Word)version);
  }
  require((int)GL(eglMakeCurrent, gl_display, 0, 0, require(gl_context, "eglCreateContext")), "eglMakeCurrent");
}
)";

inline constexpr std::string_view glx = R"(
static void start_gl(void) {
  void* const xlib = LIBRARY("libX11.so.6");
  gl_function = (void* (*)(const char*))dlsym(LIBRARY("libGLX.so.0"), "glXGetProcAddress");
  const int pbuffer_and_red[] = {0x8010, 4, 8, 8, 0}, version[] = {0x2091, 3, 0x2092, 2, 0x9126, 1, 0};
  const int size[] = {0x8041, 640, 0x8040, 480, 0};
  const Word nothing[12] = {0};
  int count;
  call(dlsym(xlib, "XInitThreads"), "XInitThreads", nothing);
  gl_display = require(call(dlsym(xlib, "XOpenDisplay"), "XOpenDisplay", nothing), "XOpenDisplay");
  const Word config = *(Word*)require(GL(glXChooseFBConfig, gl_display, 0, (Word)pbuffer_and_red, (Word)&count), "glXChooseFBConfig");
  gl_context = require(GL(glXCreateContextAttribsARB, gl_display, config, 0, 1, (Word)version), "glXCreateContextAttribsARB");
  const Word pbuffer = GL(glXCreatePbuffer, gl_display, config, (Word)size);
  require((int)GL(glXMakeContextCurrent, gl_display, pbuffer, pbuffer, gl_context), "glXMakeContextCurrent");
}
)";

}  // namespace ocltst::findings::gl_runtime
