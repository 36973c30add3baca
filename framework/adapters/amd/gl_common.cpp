#include <cmath>
#include <fstream>
#include <numbers>
#include <utility>

#include <ocltst/abi/module.h>
#include <ocltst/sdk/gl_context.hpp>

// Last, because it brings Xlib's macros.
#include <OCLGLCommon.h>

struct OCLGLHandle_ {
  std::unique_ptr<ocltst::GlContext> context;
};

namespace {

void print_gl_log(GLuint object, decltype(&glGetShaderiv) get, decltype(&glGetShaderInfoLog) get_log) {
  GLint size = 0;
  get(object, GL_INFO_LOG_LENGTH, &size);
  if (size <= 1) return;
  std::string log(size, '\0');
  get_log(object, size, nullptr, log.data());
  std::puts(log.c_str());
}

}  // namespace

OCLGLCommon::~OCLGLCommon() { destroyGLContext(gl_context_); }

void OCLGLCommon::open(unsigned subtest, char* units, double& conversion, unsigned device) {
  OCLTestImp::open(subtest, units, conversion, device);
  if (_errorFlag) return;
  CHECK_RESULT(!createGLContext(gl_context_), "no GL context can be made");

  cl_command_queue& queue = cmdQueues_[device];
  CHECK_ERROR(error_ = clReleaseCommandQueue(std::exchange(queue, nullptr)), "clReleaseCommandQueue failed");
  CHECK_ERROR(error_ = clReleaseContext(std::exchange(context_, nullptr)), "clReleaseContext failed");
  context_ = clCreateContext(gl_context_->context->properties(platform_).data(), 1, &devices_[device],
                             nullptr, nullptr, &error_);
  CHECK_ERROR(error_, "clCreateContext with a GL context failed");
  queue = clCreateCommandQueue(context_, devices_[device], 0, &error_);
  CHECK_ERROR(error_, "clCreateCommandQueue failed");
}

unsigned OCLGLCommon::close() {
  makeCurrent(gl_context_);
  const unsigned checksum = OCLTestImp::close();
  destroyGLContext(gl_context_);
  return checksum;
}

bool OCLGLCommon::createGLContext(OCLGLHandle& handle) {
  using ocltst::GlContext;
  constexpr auto style = ocltst::GlStyle::kLegacy;
  handle = nullptr;
  if (ocltst_host_ == nullptr) return false;
  try {
    handle = new OCLGLHandle_{ocltst_host_->gl == OCLTST_GL_GLX
                                  ? GlContext::glx(style)
                                  : GlContext::egl(ocltst_host_->platform, ocltst_host_->device, style)};
  } catch (const ocltst::GlUnavailable& problem) {
    std::puts(problem.what());
  }
  return handle != nullptr;
}

void OCLGLCommon::destroyGLContext(OCLGLHandle& handle) { delete std::exchange(handle, nullptr); }

void OCLGLCommon::makeCurrent(OCLGLHandle handle) {
  if (handle != nullptr) {
    CHECK_RESULT(!handle->context->make_current(), "the GL context cannot be made current");
  } else if (gl_context_ != nullptr) {
    gl_context_->context->leave_thread();
  }
}

void OCLGLCommon::getCLContextPropertiesFromGLContext(OCLGLHandle handle,
                                                      cl_context_properties properties[7]) {
  CHECK_RESULT(handle == nullptr, "there is no GL context");
  std::ranges::copy(handle->context->properties(platform_), properties);
}

bool OCLGLCommon::IsGLEnabled(unsigned /*subtest*/, char* /*units*/, double& /*conversion*/,
                              unsigned /*device*/) {
  OCLGLHandle trial = nullptr;
  const bool made = createGLContext(trial);
  destroyGLContext(trial);
  makeCurrent(gl_context_);
  return made;
}

void OCLGLCommon::gluPerspective(double degrees, double aspect, double near_plane, double far_plane) {
  const double top = near_plane * std::tan(degrees * std::numbers::pi / 360);
  glFrustum(-top * aspect, top * aspect, -top, top, near_plane, far_plane);
}

void OCLGLCommon::dumpBuffer(const float* values, const char* path, unsigned side) {
  if (values == nullptr) return;
  std::ofstream file(path);
  file << std::scientific;
  for (size_t at = 0; at < size_t{side} * side; ++at)
    file << values[at] << ((at + 1) % side == 0 ? ",\n" : ",\t");
}

int OCLGLCommon::printOglError(const char* file, int line) {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return 0;
  std::printf("%s:%d: GL error 0x%04x\n", file, line, error);
  return 1;
}

bool OCLGLCommon::createGLFragmentProgramFromSource(const char* source, GLuint& shader, GLuint& program) {
  program = glCreateProgram();
  shader = glCreateShader(GL_FRAGMENT_SHADER);
  glAttachShader(program, shader);
  glShaderSource(shader, 1, &source, nullptr);
  glCompileShader(shader);
  glLinkProgram(program);
  printShaderInfoLog(shader);
  printProgramInfoLog(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  return linked == GL_TRUE;
}

void OCLGLCommon::printShaderInfoLog(GLuint shader) {
  print_gl_log(shader, glGetShaderiv, glGetShaderInfoLog);
}

void OCLGLCommon::printProgramInfoLog(GLuint program) {
  print_gl_log(program, glGetProgramiv, glGetProgramInfoLog);
}
