// The entry points of glshare, which gives any driver cl_khr_gl_sharing by copying at acquire and release.
#include <GL/gl.h>

#include <system_error>
#include <tuple>

#include <ocltst/api/wrapper.hpp>

#include "depth.hpp"
#include "sharing.hpp"

namespace ocltst::glshare {
namespace {

// Never destroyed: the driver's threads may call back while the process exits.
Sharing& sharing() {
  static auto* const instance = new Sharing;
  return *instance;
}

template <typename Body>
cl_int status_of(const Body& body) {
  try {
    body();
    return CL_SUCCESS;
  } catch (const Refusal& refusal) {
    return refusal.code;
  } catch (const std::bad_alloc&) {
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::system_error&) {
    return CL_OUT_OF_RESOURCES;
  }
}

template <typename Body>
auto handle_of(cl_int* error, const Body& body) {
  decltype(body()) handle = nullptr;
  const cl_int status = status_of([&] { handle = body(); });
  if (error != nullptr) *error = status;
  return handle;
}

// Nothing for any other argument.
template <typename Argument>
std::optional<cl_image_format> depth_stencil_format_of([[maybe_unused]] Argument argument) {
  if constexpr (std::is_same_v<Argument, cl_mem>) {
    if (const auto object = sharing().objects.find(argument)) return object->gl->depth_stencil_format();
  }
  return std::nullopt;
}

class GlShare : public api::Wrapper {
  using Table = cl_icd_dispatch;

 public:
  explicit GlShare(api::Settings& /*settings*/) : Wrapper(Role::part_of_driver) {
    list_extension<&Table::clGetPlatformInfo, CL_PLATFORM_EXTENSIONS, CL_PLATFORM_EXTENSIONS_WITH_VERSION>();
    list_extension<&Table::clGetDeviceInfo, CL_DEVICE_EXTENSIONS, CL_DEVICE_EXTENSIONS_WITH_VERSION>();
    count_references<&Table::clRetainContext, &Table::clReleaseContext, &Sharing::contexts>();
    count_references<&Table::clRetainMemObject, &Table::clReleaseMemObject, &Sharing::objects>();
    count_references<&Table::clRetainEvent, &Table::clReleaseEvent, &Sharing::events>();
    hook_every_call();

    replace(&Table::clCreateContext, create_context);
    replace(&Table::clCreateContextFromType, create_context_from_type);
    replace(&Table::clGetContextInfo, get_context_info);
    replace(&Table::clGetEventInfo, get_event_info);
    replace(&Table::clSetEventCallback, set_event_callback);
    replace(&Table::clCreateUserEvent, create_user_event);
    replace(&Table::clSetUserEventStatus, set_user_event_status);
    replace(&Table::clGetSupportedImageFormats, get_image_formats);
    replace(&Table::clGetImageInfo, get_image_info);
    refuse_depth_stencil<&Table::clEnqueueReadImage, &Table::clEnqueueWriteImage, &Table::clEnqueueFillImage,
                         &Table::clEnqueueCopyImage, &Table::clEnqueueCopyImageToBuffer,
                         &Table::clEnqueueCopyBufferToImage, &Table::clEnqueueMapImage>();

    offer(&Table::clGetGLContextInfoKHR, get_gl_context_info);
    offer(&Table::clCreateFromGLTexture, create_from_texture<[](cl_GLenum) { return true; }>);
    offer(&Table::clCreateFromGLTexture2D, create_from_texture<is_2d_target>);
    offer(&Table::clCreateFromGLTexture3D,
          create_from_texture<[](cl_GLenum target) { return target == GL_TEXTURE_3D; }>);
    offer(&Table::clCreateFromGLBuffer, create_from<find_buffer>);
    offer(&Table::clCreateFromGLRenderbuffer, create_from<find_renderbuffer>);
    offer(&Table::clCreateEventFromGLsyncKHR, [](cl_context context, cl_GLsync sync, cl_int* error) {
      return handle_of(error, [&] { return sharing().create_fence_event(context, sync); });
    });
    offer(&Table::clGetGLObjectInfo, get_object_info);
    offer(&Table::clGetGLTextureInfo, get_texture_info);
    offer(&Table::clEnqueueAcquireGLObjects, enqueue<CL_COMMAND_ACQUIRE_GL_OBJECTS>);
    offer(&Table::clEnqueueReleaseGLObjects, enqueue<CL_COMMAND_RELEASE_GL_OBJECTS>);
  }

  void begin_subtest(const char* /*id*/, const char* /*folder*/) override {
    sharing().has_noted_emulation = false;
  }

  void on_call(api::Call& call) override {
    call.proceed();
    sharing().gates.follow(call);
  }

 private:
  using Notify = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

  template <auto get_info, cl_uint names, cl_uint names_with_version>
  static void list_extension() {
    replace(get_info, [](auto handle, cl_uint name, size_t capacity, void* value, size_t* size) {
      const auto driver = [=](auto... rest) { return (next().*get_info)(handle, name, rest...); };
      if (name != names && name != names_with_version) return driver(capacity, value, size);
      const auto answer = name == names ? answer_extensions : answer_extensions_with_version;
      return status_of([&] { answer(driver, shares_depth(handle), {capacity, value, size}); });
    });
  }

  template <auto retain, auto release, auto registry>
  static void count_references() {
    replace(retain, [](auto handle) {
      (sharing().*registry).retain(handle);
      return (next().*retain)(handle);
    });
    replace(release, [](auto handle) {
      (sharing().*registry).release(handle);
      return (next().*release)(handle);
    });
  }

  // "Restrictions on Depth/Stencil Images": only kernels may use one.
  template <auto... commands>
  static void refuse_depth_stencil() {
    (replace(commands, unless_depth_stencil<commands>), ...);
  }

  template <auto command, typename... Arguments>
  static auto unless_depth_stencil(Arguments... arguments) -> decltype((next().*command)(arguments...)) {
    if (!(depth_stencil_format_of(arguments) || ...)) return (next().*command)(arguments...);
    if constexpr (std::is_pointer_v<decltype((next().*command)(arguments...))>) {
      if (cl_int* error = std::get<cl_int*>(std::tuple(arguments...))) *error = CL_INVALID_OPERATION;
      return nullptr;
    } else {
      return CL_INVALID_OPERATION;
    }
  }

  static cl_int get_image_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint capacity, cl_image_format* formats, cl_uint* count) {
    cl_uint listed = 0;
    const cl_int error = next().clGetSupportedImageFormats(context, flags, type, capacity, formats, &listed);
    if (error != CL_SUCCESS) return error;
    return status_of([&] {
      for (const cl_image_format format : sharing().is_shared(context)
                                              ? depth_stencil_formats(context, flags, type)
                                              : std::span<const cl_image_format>()) {
        if (formats != nullptr && listed < capacity) formats[listed] = format;
        ++listed;
      }
      if (count != nullptr) *count = listed;
    });
  }

  static cl_int get_image_info(cl_mem image, cl_image_info name, size_t capacity, void* value, size_t* size) {
    const auto driver = [=](auto... rest) { return next().clGetImageInfo(image, name, rest...); };
    const auto format = depth_stencil_format_of(image);
    if (!format) return driver(capacity, value, size);
    return status_of([&] { answer_depth_stencil_info(driver, *format, name, {capacity, value, size}); });
  }

  static cl_context create_context(const cl_context_properties* list, cl_uint count,
                                   const cl_device_id* devices, Notify notify, void* data, cl_int* error) {
    const auto create = [&](const cl_context_properties* rest, cl_int* status) {
      return next().clCreateContext(rest, count, devices, notify, data, status);
    };
    return handle_of(error, [&] { return sharing().create_context(list, create); });
  }

  static cl_context create_context_from_type(const cl_context_properties* list, cl_device_type type,
                                             Notify notify, void* data, cl_int* error) {
    const auto create = [&](const cl_context_properties* rest, cl_int* status) {
      return next().clCreateContextFromType(rest, type, notify, data, status);
    };
    return handle_of(error, [&] { return sharing().create_context(list, create); });
  }

  static cl_int get_context_info(cl_context context, cl_context_info name, size_t capacity, void* value,
                                 size_t* size) {
    const auto shared = name == CL_CONTEXT_PROPERTIES ? sharing().contexts.find(context) : nullptr;
    if (!shared) return next().clGetContextInfo(context, name, capacity, value, size);
    return status_of([&] { Answer{capacity, value, size}.give(shared->properties); });
  }

  static cl_int get_event_info(cl_event event, cl_event_info name, size_t capacity, void* value,
                               size_t* size) {
    const auto command = name == CL_EVENT_COMMAND_TYPE ? sharing().events.find(event) : nullptr;
    if (!command) return next().clGetEventInfo(event, name, capacity, value, size);
    return status_of([&] { Answer{capacity, value, size}.give(std::vector{*command}); });
  }

  // A callback may ask for the command type after the program's last release.
  static cl_int set_event_callback(cl_event event, cl_int status,
                                   void(CL_CALLBACK* notify)(cl_event, cl_int, void*), void* data) {
    if (notify == nullptr || !sharing().events.find(event))
      return next().clSetEventCallback(event, status, notify, data);
    sharing().events.retain(event);
    const cl_int error = on_event(next(), event, status, [=](cl_int reached) {
      notify(event, reached, data);
      sharing().events.release(event);
    });
    if (error != CL_SUCCESS) sharing().events.release(event);
    return error;
  }

  static cl_event create_user_event(cl_context context, cl_int* error) {
    cl_event event = next().clCreateUserEvent(context, error);
    if (event != nullptr) sharing().gates.add(event);
    return event;
  }

  static cl_int set_user_event_status(cl_event event, cl_int status) {
    if (sharing().is_fence(event)) return CL_INVALID_EVENT;
    return sharing().gates.open(event, status);
  }

  static cl_int get_gl_context_info(const cl_context_properties* list, cl_gl_context_info name,
                                    size_t capacity, void* value, size_t* size) {
    return status_of([&] { sharing().answer_devices(list, name, {capacity, value, size}); });
  }

  template <auto find>
  static cl_mem create_from(cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* error) {
    return handle_of(error,
                     [&] { return sharing().create_mirror(context, flags, [&] { return find(name); }); });
  }

  template <auto takes_target>
  static cl_mem create_from_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                    cl_GLuint name, cl_int* error) {
    const auto find = [&] {
      refuse_unless(takes_target(target), CL_INVALID_VALUE);
      return find_texture(target, name, level);
    };
    return handle_of(error, [&] { return sharing().create_mirror(context, flags, find); });
  }

  static cl_int get_object_info(cl_mem memory, cl_gl_object_type* type, cl_GLuint* name) {
    return status_of([&] {
      const GlIdentity identity = sharing().identity_of(memory);
      if (type != nullptr) *type = identity.type;
      if (name != nullptr) *name = identity.name;
    });
  }

  static cl_int get_texture_info(cl_mem memory, cl_gl_texture_info name, size_t capacity, void* value,
                                 size_t* size) {
    return status_of([&] {
      const GlIdentity identity = sharing().identity_of(memory);
      refuse_unless(identity.target != 0, CL_INVALID_GL_OBJECT);
      refuse_unless(name == CL_GL_TEXTURE_TARGET || name == CL_GL_MIPMAP_LEVEL, CL_INVALID_VALUE);
      refuse_unless(value != nullptr || size != nullptr, CL_INVALID_VALUE);
      const cl_uint found = name == CL_GL_TEXTURE_TARGET ? identity.target : identity.level;
      Answer{capacity, value, size}.give(std::vector{found});
    });
  }

  template <cl_command_type command>
  static cl_int enqueue(cl_command_queue queue, cl_uint count, const cl_mem* memory, cl_uint wait_count,
                        const cl_event* wait_list, cl_event* event) {
    return status_of([&] {
      refuse_unless((count == 0) == (memory == nullptr), CL_INVALID_VALUE);
      refuse_unless((wait_count == 0) == (wait_list == nullptr), CL_INVALID_EVENT_WAIT_LIST);
      sharing().enqueue(command, queue, {memory, count}, {wait_list, wait_count}, event);
    });
  }
};

}  // namespace
}  // namespace ocltst::glshare

OCLTST_WRAPPER("glshare", ocltst::glshare::GlShare);
