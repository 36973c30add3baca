// Buffers, and the textures that keep their texels in one.
#include "binding.hpp"
#include "image.hpp"

namespace ocltst::glshare {
namespace {

class BoundBuffer : Binding {
 public:
  explicit BoundBuffer(GLuint name) : Binding(glIsBuffer, glBindBuffer, GL_ARRAY_BUFFER, name) {}

  size_t size() const {
    GLint64 bytes = 0;
    glGetBufferParameteri64v(target(), GL_BUFFER_SIZE, &bytes);
    return bytes;
  }

  void read(size_t offset, size_t count, std::byte* bytes) const {
    refuse_unless(offset + count <= size(), CL_INVALID_GL_OBJECT);
    glGetBufferSubData(target(), offset, count, bytes);
    refuse_if_copy_failed();
  }

  // By way of a buffer of our own, since glBufferSubData refuses one that glBufferStorage made static.
  void write(size_t offset, size_t count, const std::byte* bytes) const {
    refuse_unless(offset + count <= size(), CL_INVALID_GL_OBJECT);
    GLuint source = 0;
    glGenBuffers(1, &source);
    glBindBuffer(GL_COPY_READ_BUFFER, source);
    glBufferData(GL_COPY_READ_BUFFER, count, bytes, GL_STREAM_COPY);
    glCopyBufferSubData(GL_COPY_READ_BUFFER, target(), 0, offset, count);
    glDeleteBuffers(1, &source);
    refuse_if_copy_failed();
  }
};

class Buffer : public GlObject {
 public:
  Buffer(GLuint name, size_t bytes) : GlObject({CL_GL_OBJECT_BUFFER, name}), size_(bytes) {}

  size_t size() const override { return size_; }
  void read_gl(std::byte* bytes) const override { BoundBuffer(identity.name).read(0, size_, bytes); }
  void write_gl(const std::byte* bytes) const override { BoundBuffer(identity.name).write(0, size_, bytes); }

  cl_mem create_mirror(const cl_icd_dispatch& driver, cl_context context, cl_mem_flags flags) const override {
    cl_int error = CL_SUCCESS;
    cl_mem buffer = driver.clCreateBuffer(context, flags, size_, nullptr, &error);
    refuse_on_error(error);
    return buffer;
  }

  cl_int read_cl(const cl_icd_dispatch& driver, const Command& command, std::byte* bytes) const override {
    return driver.clEnqueueReadBuffer(command.queue, command.mirror, CL_FALSE, 0, size_, bytes, 1,
                                      &command.after, command.done);
  }

  cl_int write_cl(const cl_icd_dispatch& driver, const Command& command,
                  const std::byte* bytes) const override {
    return driver.clEnqueueWriteBuffer(command.queue, command.mirror, CL_FALSE, 0, size_, bytes, 1,
                                       &command.after, command.done);
  }

 private:
  size_t size_;
};

class BufferTexture : public GlImage {
 public:
  BufferTexture(GLuint name, const Format& format, size_t width, GLuint store, size_t offset)
      : GlImage({CL_GL_OBJECT_TEXTURE_BUFFER, name, GL_TEXTURE_BUFFER}, CL_MEM_OBJECT_IMAGE1D_BUFFER, format,
                {width, 1, 1}),
        store_(store),
        offset_(offset) {}

  GlStorage storage() const override { return {{CL_GL_OBJECT_BUFFER, store_}, offset_, size()}; }
  void read_gl(std::byte* bytes) const override { BoundBuffer(store_).read(offset_, size(), bytes); }
  void write_gl(const std::byte* bytes) const override { BoundBuffer(store_).write(offset_, size(), bytes); }

 private:
  GLuint store_;
  size_t offset_;
};

}  // namespace

std::unique_ptr<GlObject> find_buffer(cl_GLuint name) {
  const size_t size = BoundBuffer(name).size();
  refuse_unless(size > 0, CL_INVALID_GL_OBJECT);
  return std::make_unique<Buffer>(name, size);
}

std::unique_ptr<GlObject> find_buffer_texture(cl_GLuint name, cl_GLint level) {
  const Binding texture(glIsTexture, glBindTexture, GL_TEXTURE_BUFFER, name);
  refuse_unless(level == 0, CL_INVALID_MIP_LEVEL);
  const auto parameter = [](GLenum which) {
    GLint value = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_BUFFER, 0, which, &value);
    return value;
  };
  const GLint store = parameter(GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
  const GLint width = parameter(GL_TEXTURE_WIDTH);
  refuse_unless(store != 0 && width > 0, CL_INVALID_GL_OBJECT);
  const auto format = find_format(parameter(GL_TEXTURE_INTERNAL_FORMAT));
  refuse_unless(format.has_value(), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  return std::make_unique<BufferTexture>(name, *format, width, store, parameter(GL_TEXTURE_BUFFER_OFFSET));
}

}  // namespace ocltst::glshare
