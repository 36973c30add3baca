// The base of a test of GL sharing. After open, a GL context of the compatibility profile is current, and
// context_ and cmdQueues_[_deviceId] share with it.
#pragma once

#include <GL/gl.h>
#include <GL/glext.h>
#include <GL/glx.h>

#include "OCLTestImp.h"

// GLEW has this older name.
#ifndef GL_TEXTURE_RECTANGLE_EXT
#define GL_TEXTURE_RECTANGLE_EXT GL_TEXTURE_RECTANGLE
#endif

using OCLGLHandle = struct OCLGLHandle_*;

#define printOpenGLError() OCLGLCommon::printOglError(__FILE__, __LINE__)

class OCLGLCommon : public OCLTestImp {
 public:
  ~OCLGLCommon() override;

  using OCLTestImp::open;
  void open(unsigned subtest, char* units, double& conversion, unsigned device) override;
  unsigned close() override;
  bool ocltst_needs_gl() const final { return true; }

  static void gluPerspective(double degrees, double aspect, double near_plane, double far_plane);
  // Writes a square of `side` by `side` values as text.
  static void dumpBuffer(const float* values, const char* path, unsigned side);
  // 1 if there was an error to print.
  static int printOglError(const char* file, int line);
  static bool createGLFragmentProgramFromSource(const char* source, GLuint& shader, GLuint& program);
  static void printShaderInfoLog(GLuint shader);
  static void printProgramInfoLog(GLuint program);

 protected:
  OCLGLHandle getGLHandle() const { return gl_context_; }
  // A new context is current. It shares no object with the others.
  bool createGLContext(OCLGLHandle& handle);
  static void destroyGLContext(OCLGLHandle& handle);
  // With null, no context is current.
  void makeCurrent(OCLGLHandle handle);
  void getCLContextPropertiesFromGLContext(OCLGLHandle handle, cl_context_properties properties[7]);
  // Whether a GL context can be made.
  bool IsGLEnabled(unsigned subtest, char* units, double& conversion, unsigned device);

 private:
  OCLGLHandle gl_context_ = nullptr;
};
