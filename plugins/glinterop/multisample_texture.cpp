#include "multisample_texture.hpp"

namespace ocltst::glinterop {
namespace {

// Copies a layer of the bound array texture to the framebuffer.
GLuint copying_program(const GlFormat& format) {
  const std::string type = format.kernel_type();
  const std::string header = fmt::format(
      "#version 150\n#define SAMPLER {0}sampler2DArray\n#define COLOUR {0}vec4\n#define DEPTH {1:d}\n",
      type == "float" ? "" : type.substr(0, 1), format.has_depth());
  const GLuint program = glCreateProgram();
  for (const auto& [stage, file] :
       {std::pair(GL_VERTEX_SHADER, "cover.vert"), {GL_FRAGMENT_SHADER, "copy_layer.frag"}}) {
    const GLuint shader = glCreateShader(stage);
    const std::string source = header + std::string(embedded_file(file));
    const char* const text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  return program;
}

}  // namespace

MultisampleTexture& MultisampleTexture::make(InteropTest& test, const GlFormat& format, Extent size,
                                             GLsizei samples) {
  const bool is_array = size.depth > 1;
  test.require_extension("cl_khr_gl_msaa_sharing");
  test.require_image_format(format.cl, is_array ? CL_MEM_OBJECT_IMAGE2D_ARRAY : CL_MEM_OBJECT_IMAGE2D,
                            CL_MEM_READ_ONLY);
  const GLenum binding = is_array ? GL_TEXTURE_2D_MULTISAMPLE_ARRAY : GL_TEXTURE_2D_MULTISAMPLE;
  auto& made = *test.hold(std::unique_ptr<MultisampleTexture>(new MultisampleTexture(binding)));
  glBindTexture(binding, made.name_);
  if (is_array) {
    glTexImage3DMultisample(binding, samples, format.internal_format, size.width, size.height, size.depth,
                            GL_TRUE);
  } else {
    glTexImage2DMultisample(binding, samples, format.internal_format, size.width, size.height, GL_TRUE);
  }
  GLint given = 0;
  if (glGetError() == GL_NO_ERROR) glGetTexLevelParameteriv(binding, 0, GL_TEXTURE_SAMPLES, &given);
  test.require(given == samples, fmt::format("GL has no {} texture with {} samples", format.label, samples));
  return made;
}

void MultisampleTexture::draw(const Texels& texels, GLuint sample) {
  const GlFormat& format = texels.format;
  GlTexture source(format, texels.size, GL_TEXTURE_2D_ARRAY);
  source.upload(texels);
  const GLuint program = copying_program(format);
  GLuint framebuffer = 0, vertices = 0;
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glDrawBuffer(format.has_depth() ? GL_NONE : GL_COLOR_ATTACHMENT0);
  glReadBuffer(GL_NONE);
  glGenVertexArrays(1, &vertices);
  glBindVertexArray(vertices);
  glUseProgram(program);
  glViewport(0, 0, texels.size.width, texels.size.height);
  glDisable(GL_DITHER);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_ALWAYS);
  glEnable(GL_SAMPLE_MASK);
  glSampleMaski(0, 1U << sample);

  const GLenum attachment = format.has_depth() ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
  for (size_t layer = 0; layer < texels.size.depth; ++layer) {
    if (target_ == GL_TEXTURE_2D_MULTISAMPLE) {
      glFramebufferTexture(GL_FRAMEBUFFER, attachment, name_, 0);
    } else {
      glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, name_, 0, layer);
    }
    glUniform1i(glGetUniformLocation(program, "layer"), layer);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }

  glDisable(GL_SAMPLE_MASK);
  glDepthFunc(GL_LESS);
  glDisable(GL_DEPTH_TEST);
  glEnable(GL_DITHER);
  glUseProgram(0);
  glDeleteProgram(program);
  glDeleteVertexArrays(1, &vertices);
  glDeleteFramebuffers(1, &framebuffer);
  check_gl("drawing into a sample");
}

Image MultisampleTexture::share(InteropTest& test) const {
  return Image(test.check_created(
      [&](cl_int* code) {
        return clCreateFromGLTexture(test.context()(), CL_MEM_READ_ONLY, target_, 0, name_, code);
      },
      "clCreateFromGLTexture"));
}

}  // namespace ocltst::glinterop
