// In a file that includes this, the host hears of each call of the GL functions below, so that a reproducer
// can make it too. The SDK's own GL objects tell of theirs.
#pragma once

#include <initializer_list>
#include <type_traits>

#include "gl_context.hpp"
#include "gl_format.hpp"

namespace ocltst::detail {

void tell_gl_context(const GlContext& context);
void tell_gl_call(const char* function, std::initializer_list<uint64_t> arguments, uint64_t result);

template <class T>
uint64_t gl_word(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<uintptr_t>(value);
  } else {
    return static_cast<uint64_t>(value);
  }
}

template <class Result, class... Parameters>
auto told_gl(Result (*function)(Parameters...), const char* name) {
  return [=](Parameters... arguments) {
    if constexpr (std::is_void_v<Result>) {
      function(arguments...);
      tell_gl_call(name, {gl_word(arguments)...}, 0);
    } else {
      const Result result = function(arguments...);
      tell_gl_call(name, {gl_word(arguments)...}, gl_word(result));
      return result;
    }
  };
}

}  // namespace ocltst::detail

#define OCLTST_TOLD_GL(function) ::ocltst::detail::told_gl(function, #function)

#define glBindBuffer OCLTST_TOLD_GL(glBindBuffer)
#define glBindFramebuffer OCLTST_TOLD_GL(glBindFramebuffer)
#define glBindRenderbuffer OCLTST_TOLD_GL(glBindRenderbuffer)
#define glBindTexture OCLTST_TOLD_GL(glBindTexture)
#define glBlitFramebuffer OCLTST_TOLD_GL(glBlitFramebuffer)
#define glBufferData OCLTST_TOLD_GL(glBufferData)
#define glBufferSubData OCLTST_TOLD_GL(glBufferSubData)
#define glClearBufferfv OCLTST_TOLD_GL(glClearBufferfv)
#define glClearBufferiv OCLTST_TOLD_GL(glClearBufferiv)
#define glClearBufferuiv OCLTST_TOLD_GL(glClearBufferuiv)
#define glDeleteBuffers OCLTST_TOLD_GL(glDeleteBuffers)
#define glDeleteFramebuffers OCLTST_TOLD_GL(glDeleteFramebuffers)
#define glDeleteRenderbuffers OCLTST_TOLD_GL(glDeleteRenderbuffers)
#define glDeleteTextures OCLTST_TOLD_GL(glDeleteTextures)
#define glDrawArrays OCLTST_TOLD_GL(glDrawArrays)
#define glDrawBuffers OCLTST_TOLD_GL(glDrawBuffers)
#define glFenceSync OCLTST_TOLD_GL(glFenceSync)
#define glFinish OCLTST_TOLD_GL(glFinish)
#define glFlush OCLTST_TOLD_GL(glFlush)
#define glFramebufferRenderbuffer OCLTST_TOLD_GL(glFramebufferRenderbuffer)
#define glFramebufferTexture OCLTST_TOLD_GL(glFramebufferTexture)
#define glFramebufferTexture2D OCLTST_TOLD_GL(glFramebufferTexture2D)
#define glFramebufferTextureLayer OCLTST_TOLD_GL(glFramebufferTextureLayer)
#define glGenBuffers OCLTST_TOLD_GL(glGenBuffers)
#define glGenFramebuffers OCLTST_TOLD_GL(glGenFramebuffers)
#define glGenRenderbuffers OCLTST_TOLD_GL(glGenRenderbuffers)
#define glGenTextures OCLTST_TOLD_GL(glGenTextures)
#define glGetBufferSubData OCLTST_TOLD_GL(glGetBufferSubData)
#define glGetTexImage OCLTST_TOLD_GL(glGetTexImage)
#define glMapBufferRange OCLTST_TOLD_GL(glMapBufferRange)
#define glPixelStorei OCLTST_TOLD_GL(glPixelStorei)
#define glReadBuffer OCLTST_TOLD_GL(glReadBuffer)
#define glReadPixels OCLTST_TOLD_GL(glReadPixels)
#define glRenderbufferStorage OCLTST_TOLD_GL(glRenderbufferStorage)
#define glRenderbufferStorageMultisample OCLTST_TOLD_GL(glRenderbufferStorageMultisample)
#define glTexBuffer OCLTST_TOLD_GL(glTexBuffer)
#define glTexImage1D OCLTST_TOLD_GL(glTexImage1D)
#define glTexImage2D OCLTST_TOLD_GL(glTexImage2D)
#define glTexImage2DMultisample OCLTST_TOLD_GL(glTexImage2DMultisample)
#define glTexImage3D OCLTST_TOLD_GL(glTexImage3D)
#define glTexImage3DMultisample OCLTST_TOLD_GL(glTexImage3DMultisample)
#define glTexParameteri OCLTST_TOLD_GL(glTexParameteri)
#define glTexSubImage1D OCLTST_TOLD_GL(glTexSubImage1D)
#define glTexSubImage2D OCLTST_TOLD_GL(glTexSubImage2D)
#define glTexSubImage3D OCLTST_TOLD_GL(glTexSubImage3D)
