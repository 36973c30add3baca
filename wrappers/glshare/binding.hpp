#pragma once

#include <GL/gl.h>

#include "refusal.hpp"

namespace ocltst::glshare {

// Binds one of the program's objects for a while. Binding anew is what makes another context's changes
// visible, and unbinding lets a deleted object go.
class Binding {
 public:
  // Throws Refusal unless `name` is an object that fits `target`.
  Binding(GLboolean (*exists)(GLuint), void (*bind)(GLenum, GLuint), GLenum target, GLuint name)
      : bind_(bind), target_(target) {
    refuse_unless(exists(name), CL_INVALID_GL_OBJECT);
    glGetError();
    bind(target, name);
    refuse_unless(glGetError() == GL_NO_ERROR, CL_INVALID_GL_OBJECT);
  }
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  ~Binding() { bind_(target_, 0); }

  GLenum target() const { return target_; }

 private:
  void (*bind_)(GLenum, GLuint);
  GLenum target_;
};

inline void refuse_if_copy_failed() { refuse_unless(glGetError() == GL_NO_ERROR, CL_OUT_OF_RESOURCES); }

}  // namespace ocltst::glshare
