#pragma once

#include <array>

#include "OCLGLCommon.h"

// Draws into the window with the fixed pipeline, copies that into a texture, and reads it through OpenCL.
class OCLGLReadBack : public OCLGLCommon {
 public:
  OCLGLReadBack() { _numSubTests = 1; }

  void run() override {
    OCLGLHandle other = nullptr;
    CHECK_RESULT(!createGLContext(other), "no second context");
    destroyGLContext(other);
    makeCurrent(getGLHandle());

    glColor4ub(10, 20, 30, 255);
    glRectf(-1, -1, 1, 1);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 600, 400, 1, 1, 0);
    glFinish();
    CHECK_RESULT(printOpenGLError(), "GL failed");

    cl_mem image =
        _wrapper->clCreateFromGLTexture(context_, CL_MEM_READ_ONLY, GL_TEXTURE_2D, 0, texture, &error_);
    CHECK_ERROR(error_, "clCreateFromGLTexture() failed");
    buffers_.push_back(image);

    cl_command_queue queue = cmdQueues_[_deviceId];
    const size_t origin[] = {0, 0, 0};
    const size_t region[] = {1, 1, 1};
    using Texel = std::array<cl_uchar, 4>;
    Texel texel{};
    error_ = _wrapper->clEnqueueAcquireGLObjects(queue, 1, &image, 0, nullptr, nullptr);
    error_ |= _wrapper->clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, &texel, 0, nullptr,
                                           nullptr);
    error_ |= _wrapper->clEnqueueReleaseGLObjects(queue, 1, &image, 0, nullptr, nullptr);
    error_ |= _wrapper->clFinish(queue);
    CHECK_ERROR(error_, "the read failed");
    CHECK_RESULT((texel != Texel{10, 20, 30, 255}), "the texel is %d %d %d %d", texel[0], texel[1], texel[2],
                 texel[3]);
  }
};
