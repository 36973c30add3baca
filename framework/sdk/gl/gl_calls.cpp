#include <algorithm>
#include <span>

#include <ocltst/sdk/gl_calls.hpp>
#include <ocltst/sdk/record.hpp>

namespace ocltst::detail {
namespace {

using GlWords = std::span<const uint64_t>;

// 0 for a kind that the SDK does not use.
size_t gl_texel_bytes(uint64_t layout, uint64_t type) {
  for (const auto* formats : {&GlFormat::all(), &GlFormat::depths()})
    for (const GlFormat& format : *formats) {
      if (format.layout == layout && format.type == type) return format.texel_size();
    }
  return 0;
}

size_t gl_level_texels(uint64_t target, uint64_t level) {
  size_t texels = 1;
  for (const GLenum length : {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH}) {
    GLint value = 0;
    glGetTexLevelParameteriv(target, static_cast<GLint>(level), length, &value);
    texels *= value;
  }
  return texels;
}

// The size of what the last argument points to, with rows that are not padded. Nothing if that is no pointer.
std::optional<size_t> gl_data_size(std::string_view function, GlWords words) {
  const auto pixels = [&](size_t first_length) {
    size_t bytes = gl_texel_bytes(words[words.size() - 3], words[words.size() - 2]);
    for (const uint64_t length : words.subspan(first_length, function[function.size() - 2] - '0'))
      bytes *= length;
    return bytes;
  };
  if (function.starts_with("glTexImage") && function.ends_with('D')) return pixels(3);
  if (function.starts_with("glTexSubImage")) return pixels(2 + function[function.size() - 2] - '0');
  if (function == "glGetTexImage")
    return gl_texel_bytes(words[2], words[3]) * gl_level_texels(words[0], words[1]);
  if (function.ends_with("BufferSubData")) return words[2];
  if (function.starts_with("glClearBuffer")) return 4 * sizeof(GLuint);
  if (function.starts_with("glGen") || function.starts_with("glDelete") || function == "glDrawBuffers")
    return words[0] * sizeof(GLuint);
  return std::nullopt;
}

void tell_host_of_gl(ocltst_gl_call call, const std::function<void(ocltst_gl_call&)>& add_data = {}) {
  Record* const record = Record::current();
  if (!record || !record->host || record->host->size <= offsetof(ocltst_host, called_gl)) return;
  call.size = sizeof call;
  call.gl = record->host->gl;
  if (add_data) add_data(call);
  record->tell_host([&](const ocltst_host* to) { to->called_gl(to, &call); });
}

}  // namespace

void tell_gl_context(const GlContext& context) {
  const auto properties = context.properties();
  const uint64_t display = properties[3];
  tell_host_of_gl({.function = properties[2] == CL_GLX_DISPLAY_KHR ? "glXCreateContext" : "eglCreateContext",
                   .arguments = &display,
                   .argument_count = 1,
                   .result = gl_word(properties[1])});
}

void tell_gl_call(const char* function, std::initializer_list<uint64_t> arguments, uint64_t result) {
  const std::string_view name = function;
  const GlWords words(arguments);
  const uint64_t no_word = 0;
  const ocltst_gl_call plain{.function = function,
                             .arguments = words.empty() ? &no_word : words.data(),
                             .argument_count = static_cast<uint32_t>(words.size()),
                             .result = result};
  tell_host_of_gl(plain, [&](ocltst_gl_call& call) {
    const bool fills_buffer = name == "glBufferData";
    const std::optional<size_t> size = fills_buffer ? words[1] : gl_data_size(name, words);
    call.data_position = words.size() - (fills_buffer ? 2 : 1);
    if (size && words[call.data_position] != 0) {
      call.data = std::bit_cast<const void*>(words[call.data_position]);
      call.data_size = *size;
      call.is_output = name.starts_with("glGet") || name.starts_with("glGen");
    }
    // Shaders, and memory that GL lends, are not followed.
    if ((call.data && call.data_size == 0) || name == "glDrawArrays" || name == "glMapBufferRange" ||
        name == "glReadPixels")
      call.arguments = nullptr;
  });
}

}  // namespace ocltst::detail
