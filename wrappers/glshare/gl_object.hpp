#pragma once

#include <CL/cl_icd.h>

#include <cstddef>
#include <memory>
#include <optional>

namespace ocltst::glshare {

struct GlIdentity {
  cl_gl_object_type type = 0;
  cl_GLuint name = 0;
  cl_GLenum target = 0;  // 0 for what is not a texture.
  cl_GLint level = 0;

  bool operator==(const GlIdentity&) const = default;
};

// The GL data that an object stands for.
struct GlStorage {
  bool overlaps(const GlStorage& other) const {
    return owner == other.owner && offset < other.offset + other.size && other.offset < offset + size;
  }

  GlIdentity owner;
  size_t offset = 0;
  size_t size = 0;
};

// One kind of GL object and the CL memory object that mirrors it. Data passes between the two through
// `size()` tightly packed bytes.
class GlObject {
 public:
  explicit GlObject(const GlIdentity& gl_identity) : identity(gl_identity) {}
  virtual ~GlObject() = default;

  virtual size_t size() const = 0;
  virtual GlStorage storage() const { return {identity, 0, size()}; }
  // The format that the program sees, if it has depth and stencil.
  virtual std::optional<cl_image_format> depth_stencil_format() const { return std::nullopt; }

  // On the GL thread. These throw Refusal if the object was deleted or redefined.
  virtual void read_gl(std::byte* bytes) const = 0;
  virtual void write_gl(const std::byte* bytes) const = 0;

  struct Command {
    cl_command_queue queue;
    cl_mem mirror;
    cl_event after;
    cl_event* done;
  };

  virtual cl_mem create_mirror(const cl_icd_dispatch& driver, cl_context context,
                               cl_mem_flags flags) const = 0;
  // Neither blocks.
  virtual cl_int read_cl(const cl_icd_dispatch& driver, const Command& command, std::byte* bytes) const = 0;
  virtual cl_int write_cl(const cl_icd_dispatch& driver, const Command& command,
                          const std::byte* bytes) const = 0;

  const GlIdentity identity;
};

// On the GL thread. Each throws Refusal with the error of its clCreateFromGL function.
std::unique_ptr<GlObject> find_buffer(cl_GLuint name);
std::unique_ptr<GlObject> find_renderbuffer(cl_GLuint name);
std::unique_ptr<GlObject> find_texture(cl_GLenum target, cl_GLuint name, cl_GLint level);
std::unique_ptr<GlObject> find_buffer_texture(cl_GLuint name, cl_GLint level);

// Whether clCreateFromGLTexture2D takes it.
bool is_2d_target(cl_GLenum target);

}  // namespace ocltst::glshare
