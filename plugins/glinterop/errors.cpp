// The error conditions of cl_khr_gl_sharing and cl_khr_gl_event. A test is named after its function. It makes
// a valid call, breaks one argument, and calls again.
#include <ocltst/hostapi/error_trial.hpp>
#include <ocltst/sdk/kept.hpp>

#include "interop_test.hpp"

namespace ocltst::glinterop {
namespace {

// The arguments of all these functions.
class SharingCall : public InteropTest, public hostapi::HasErrorTrial {
 public:
  struct Condition {
    const char* label;
    const char* text;  // Ends "The function returns the code if".
    std::vector<cl_int> codes;
    void (*break_call)(SharingCall&);
    bool may_succeed = false;  // The text can be read either way, so success is a warning.
  };

  const cl::Context& unshared_context() {
    const cl::Context& made =
        hold(borrow_or_make<cl::Context>(host(), "unshared context", [&] { return cl::Context(device()); }));
    trial.named(made(), "a context without GL");
    return made;
  }
  cl_mem unshared_buffer() { return trial.named(hold(poisoned_buffer(64))(), "a buffer that is not shared"); }
  const GlTexture& new_texture(GLenum binding = GL_TEXTURE_2D, GLint levels = 1) {
    return texture(GlFormat::named("rgba8"), {8, 8}, binding, levels);
  }
  void define_level(GLenum face, GLint number, GLenum internal_format, GLsizei size) {
    glTexImage2D(face, number, internal_format, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  }

  cl_context in_context = nullptr;
  cl_command_queue command_queue = nullptr;
  cl_mem_flags flags = CL_MEM_READ_ONLY;
  GLenum target = GL_TEXTURE_2D;
  GLint level = 0;
  GLuint name = 0;
  GLsync sync = nullptr;
  cl_mem memory = nullptr;
  const cl_mem* objects = &memory;
  cl_uint object_count = 1;
  cl_event event = nullptr;
  const cl_event* wait_list = nullptr;
  cl_uint wait_count = 0;
  std::vector<cl_context_properties> properties;
  cl_uint query = 0;
  size_t value_size = sizeof(answer);
  void* value = answer;

 protected:
  explicit SharingCall(const std::vector<Condition>& conditions)
      : HasErrorTrial(static_cast<Test&>(*this)), condition(this, "condition", conditions) {}

  virtual void prepare() = 0;
  virtual cl_int call() = 0;
  virtual void after_valid_call() {}

  // The error of a function that makes an object, which must be NULL if and only if there is one.
  template <class Owner>
  cl_int creating(const auto& create) {
    cl_int code = poisoned<cl_int>(1)[0];
    const auto handle = create(&code);
    if (code == CL_SUCCESS) {
      hold(Owner(handle, false));
      expect(handle != nullptr, "a call that succeeds gives an object");
    } else {
      expect_equal(handle, nullptr, fmt::format("the result of {}, which failed", trial.call_text()));
    }
    return code;
  }

 private:
  void run() final {
    const std::string_view test = id().substr(id().find('/') + 1);
    trial.begin(test.substr(0, test.find('/')));
    in_context = context()();
    prepare();
    glFinish();
    check(call(), "the valid call");
    after_valid_call();
    condition->break_call(*this);
    glFinish();
    check_gl("a call that breaks the argument");
    trial.expect_refusal(condition->text, condition->codes, hostapi::ErrorTrial::kOfManyFunctions);
    const cl_int code = call();
    std::vector<cl_int> legal = condition->codes;
    if (condition->may_succeed && code == CL_SUCCESS) legal.push_back(CL_SUCCESS);
    expect_error(code, legal, trial.call_text());
    if (code == CL_SUCCESS) warn("the call succeeds");
  }

  Axis<Condition> condition;
  cl_device_id answer[64] = {};
};

template <class Call>
struct ErrorsOf : Register<Call> {
  explicit ErrorsOf(const char* function)
      : Register<Call>(function, {.rule = hostapi::rule_of_errors(function)}) {}
};

using Conditions = std::vector<SharingCall::Condition>;

#define WITH(...) [](SharingCall& c) { __VA_ARGS__; }

constexpr GLuint kUnusedName = 0x7fff'0000;
constexpr cl_uint kUnknownName = 0x0bad;

Conditions of_creation(const Conditions& own) {
  Conditions all{
      {"null_context", "the context is not valid", {CL_INVALID_CONTEXT}, WITH(c.in_context = nullptr)},
      {"unshared_context",
       "the context was not made from a GL context",
       {CL_INVALID_CONTEXT},
       WITH(c.in_context = c.unshared_context()())},
      {"two_access_flags",
       "the flags are not exactly one of the three kinds of access",
       {CL_INVALID_VALUE},
       WITH(c.flags |= CL_MEM_WRITE_ONLY)},
      {"host_pointer_flag",
       "the flags are not exactly one of the three kinds of access",
       {CL_INVALID_VALUE},
       WITH(c.flags |= CL_MEM_USE_HOST_PTR)},
      {"name_zero", "the name is not that of such a GL object", {CL_INVALID_GL_OBJECT}, WITH(c.name = 0)},
      {"unused_name",
       "the name is not that of such a GL object",
       {CL_INVALID_GL_OBJECT},
       WITH(c.name = kUnusedName)},
  };
  all.insert(all.end(), own.begin(), own.end());
  return all;
}

struct FromBuffer : SharingCall {
  FromBuffer()
      : SharingCall(of_creation({
            {"size_zero",
             "the GL object has no storage",
             {CL_INVALID_GL_OBJECT},
             WITH(c.name = c.gl_buffer(0).name())},
        })) {}
  void prepare() override { name = gl_buffer(64).name(); }
  cl_int call() override {
    return creating<cl::Memory>([&](cl_int* code) {
      return OCLTST_WATCHED(*this, clCreateFromGLBuffer)(in_context, flags, name, code);
    });
  }
};
const ErrorsOf<FromBuffer> from_buffer("clCreateFromGLBuffer");

// A format that the table of formats lacks is no row here or below, since a driver may map it.
struct FromRenderbuffer : SharingCall {
  static GLuint new_renderbuffer(SharingCall& c) {
    return c.renderbuffer(GlFormat::named("rgba8"), {8, 8}).name();
  }

  FromRenderbuffer()
      : SharingCall(of_creation({
            {"size_zero",
             "the GL object has no storage",
             {CL_INVALID_GL_OBJECT},
             WITH(c.name = new_renderbuffer(c); glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 0, 0))},
            {"multisample",
             "the renderbuffer has several samples, without cl_khr_gl_msaa_sharing",
             {CL_INVALID_OPERATION},
             WITH(c.require(!c.has_extension("cl_khr_gl_msaa_sharing"),
                            "the device shares multi-sample images");
                  c.name = new_renderbuffer(c);
                  glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, GL_RGBA8, 8, 8))},
        })) {}
  void prepare() override {
    require_shared_images();
    name = new_renderbuffer(*this);
  }
  cl_int call() override {
    return creating<cl::Memory>([&](cl_int* code) {
      return OCLTST_WATCHED(*this, clCreateFromGLRenderbuffer)(in_context, flags, name, code);
    });
  }
};
const ErrorsOf<FromRenderbuffer> from_renderbuffer("clCreateFromGLRenderbuffer");

struct FromTexture : SharingCall {
  // A level that is out of range is also not defined, and any above 0 may be refused.
  static inline const std::vector<cl_int> kBadLevel{CL_INVALID_MIP_LEVEL, CL_INVALID_GL_OBJECT,
                                                    CL_INVALID_OPERATION};

  FromTexture()
      : SharingCall(of_creation({
            {"unknown_target",
             "the target is not one that can be shared",
             {CL_INVALID_VALUE, CL_INVALID_GL_OBJECT},
             WITH(c.target = GL_RGBA)},
            {"whole_cube_target",
             "the target is not one that can be shared",
             {CL_INVALID_VALUE},
             WITH(c.target = GL_TEXTURE_CUBE_MAP; c.name = c.new_texture(GL_TEXTURE_CUBE_MAP).name())},
            {"other_target",
             "the texture's type does not match the target",
             {CL_INVALID_GL_OBJECT},
             WITH(c.target = GL_TEXTURE_3D)},
            {"negative_level",
             "the level is below the texture's base level",
             {CL_INVALID_MIP_LEVEL, CL_INVALID_GL_OBJECT},
             WITH(c.require(!c.has_extension("cl_khr_mipmap_image"), "a negative level shares all levels");
                  c.level = -1)},
            {"level_below_base",
             "the level is below the texture's base level",
             {CL_INVALID_MIP_LEVEL},
             WITH(c.name = c.new_texture(GL_TEXTURE_2D, 4).name();
                  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1))},
            {"level_above_max",
             "the level is above the texture's last",
             {CL_INVALID_MIP_LEVEL, CL_INVALID_OPERATION},
             WITH(c.name = c.new_texture(GL_TEXTURE_2D, 4).name();
                  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1); c.level = 2)},
            {"level_past_last", "the level is above the texture's last", kBadLevel,
             WITH(c.name = c.new_texture(GL_TEXTURE_2D, 4).name(); c.level = 4)},
            {"undefined_level", "the level is not defined", kBadLevel, WITH(c.level = 1)},
            {"level_of_buffer", "the level of a buffer texture is not 0", kBadLevel,
             WITH(c.target = GL_TEXTURE_BUFFER;
                  c.name = c.texture(GlFormat::named("rgba8"), {8}, c.target).name(); c.level = 1)},
            // With no texels there is no last level either.
            {"size_zero",
             "the GL object has no storage",
             {CL_INVALID_GL_OBJECT, CL_INVALID_MIP_LEVEL},
             WITH(c.name = c.new_texture().name(); c.define_level(GL_TEXTURE_2D, 0, GL_RGBA8, 0))},
            {"missing_levels",
             "the texture is not complete",
             {CL_INVALID_GL_OBJECT},
             WITH(c.name = c.new_texture().name();
                  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST))},
            {"levels_of_two_formats",
             "the texture is not complete",
             {CL_INVALID_GL_OBJECT},
             WITH(c.name = c.new_texture(GL_TEXTURE_2D, 4).name();
                  c.define_level(GL_TEXTURE_2D, 1, GL_RGBA32F, 4))},
            {"faces_of_two_sizes",
             "the texture is not complete",
             {CL_INVALID_GL_OBJECT},
             WITH(c.target = GL_TEXTURE_CUBE_MAP_POSITIVE_X;
                  c.name = c.new_texture(GL_TEXTURE_CUBE_MAP).name();
                  c.define_level(GL_TEXTURE_CUBE_MAP_NEGATIVE_Z, 0, GL_RGBA8, 4))},
        })) {}
  void prepare() override {
    require_shared_images();
    name = new_texture().name();
  }
  cl_int call() override {
    return creating<cl::Memory>([&](cl_int* code) {
      return OCLTST_WATCHED(*this, clCreateFromGLTexture)(in_context, flags, target, level, name, code);
    });
  }
};
const ErrorsOf<FromTexture> from_texture("clCreateFromGLTexture");

struct GetObjectInfo : SharingCall {
  GetObjectInfo()
      : SharingCall({
            {"null_object",
             "a memory object is not valid",
             {CL_INVALID_MEM_OBJECT},
             WITH(c.memory = nullptr)},
            {"unshared_object",
             "a memory object was not made from a GL object",
             {CL_INVALID_GL_OBJECT},
             WITH(c.memory = c.unshared_buffer())},
        }) {}
  void prepare() override { memory = hold(share(gl_buffer(64)))(); }
  cl_int call() override { return OCLTST_WATCHED(*this, clGetGLObjectInfo)(memory, &target, &name); }
};
const ErrorsOf<GetObjectInfo> get_object_info("clGetGLObjectInfo");

struct GetTextureInfo : SharingCall {
  GetTextureInfo()
      : SharingCall({
            {"null_object",
             "a memory object is not valid",
             {CL_INVALID_MEM_OBJECT},
             WITH(c.memory = nullptr)},
            {"unshared_object",
             "a memory object was not made from a GL object",
             {CL_INVALID_GL_OBJECT},
             WITH(c.memory = c.unshared_buffer())},
            {"buffer",
             "the memory object was not made from a GL texture",
             {CL_INVALID_GL_OBJECT},
             WITH(c.memory = c.hold(c.share(c.gl_buffer(64)))())},
            {"renderbuffer",
             "the memory object was not made from a GL texture",
             {CL_INVALID_GL_OBJECT},
             WITH(c.memory = c.hold(c.shared_image(kRenderbuffer, GlFormat::named("rgba8")).image)())},
            {"unknown_name",
             "param_name is not one of its queries",
             {CL_INVALID_VALUE},
             WITH(c.query = kUnknownName)},
            {"size_too_small",
             "param_value_size is too small for the answer",
             {CL_INVALID_VALUE},
             WITH(c.value_size = sizeof(GLenum) - 1)},
            {"nowhere_to_answer",
             "both param_value and param_value_size_ret are NULL",
             {CL_INVALID_VALUE},
             WITH(c.value = nullptr)},
        }) {}
  void prepare() override {
    memory = hold(shared_image(k2d, GlFormat::named("rgba8")).image)();
    query = CL_GL_TEXTURE_TARGET;
  }
  cl_int call() override {
    return OCLTST_WATCHED(*this, clGetGLTextureInfo)(memory, query, value_size, value, nullptr);
  }
};
const ErrorsOf<GetTextureInfo> get_texture_info("clGetGLTextureInfo");

Conditions of_transfer(const Conditions& own) {
  Conditions all{
      {"null_queue", "a queue is not valid", {CL_INVALID_COMMAND_QUEUE}, WITH(c.command_queue = nullptr)},
      {"unshared_queue",
       "the queue's context was not made from a GL context",
       {CL_INVALID_CONTEXT},
       WITH(c.command_queue = c.hold(cl::CommandQueue(
                c.OCLTST_CREATE(clCreateCommandQueue, c.unshared_context()(), c.host().device, 0)))())},
      {"objects_without_count",
       "only one of the list of objects and its length is given",
       {CL_INVALID_VALUE},
       WITH(c.object_count = 0)},
      {"count_without_objects",
       "only one of the list of objects and its length is given",
       {CL_INVALID_VALUE},
       WITH(c.objects = nullptr)},
      {"null_object", "a memory object is not valid", {CL_INVALID_MEM_OBJECT}, WITH(c.memory = nullptr)},
      {"unshared_object",
       "a memory object was not made from a GL object",
       {CL_INVALID_GL_OBJECT},
       WITH(c.memory = c.unshared_buffer())},
      {"count_without_events",
       "only one of the wait list and its length is given",
       {CL_INVALID_EVENT_WAIT_LIST},
       WITH(c.wait_count = 1)},
      {"events_without_count",
       "only one of the wait list and its length is given",
       {CL_INVALID_EVENT_WAIT_LIST},
       WITH(c.event = c.hold(c.user_event())(); c.wait_list = &c.event)},
      {"null_event",
       "an event of the wait list is not valid",
       {CL_INVALID_EVENT_WAIT_LIST},
       WITH(c.wait_list = &c.event; c.wait_count = 1)},
  };
  all.insert(all.end(), own.begin(), own.end());
  return all;
}

struct Acquire : SharingCall {
  Acquire() : SharingCall(of_transfer({})) {}
  void prepare() override {
    command_queue = queue()();
    memory = hold(share(gl_buffer(64)))();
  }
  cl_int call() override {
    return OCLTST_WATCHED(*this, clEnqueueAcquireGLObjects)(command_queue, object_count, objects, wait_count,
                                                            wait_list, nullptr);
  }
  void after_valid_call() override { release({cl::Memory(memory, true)}); }
};
const ErrorsOf<Acquire> enqueue_acquire("clEnqueueAcquireGLObjects");

struct Release : SharingCall {
  Release()
      : SharingCall(of_transfer({
            // Of all commands, only an acquire may wait for a fence.
            {"fence_event",
             "the wait list has the event of a GL fence",
             {CL_INVALID_EVENT, CL_INVALID_EVENT_WAIT_LIST},
             WITH(c.event = c.hold(c.event_from(c.fence().get()))(); c.wait_list = &c.event;
                  c.wait_count = 1)},
        })) {}
  void prepare() override {
    command_queue = queue()();
    shared = share(gl_buffer(64));
    memory = shared();
    acquire({shared});
  }
  cl_int call() override {
    return OCLTST_WATCHED(*this, clEnqueueReleaseGLObjects)(command_queue, object_count, objects, wait_count,
                                                            wait_list, nullptr);
  }
  void after_valid_call() override { acquire({shared}); }
  // A GL object must not be deleted while CL has it.
  void close() override {
    if (!failed() && shared() != nullptr) release({shared});
  }

  cl::Memory shared;
};
const ErrorsOf<Release> enqueue_release("clEnqueueReleaseGLObjects");

struct FromSync : SharingCall {
  FromSync()
      : SharingCall({
            {"null_context", "the context is not valid", {CL_INVALID_CONTEXT}, WITH(c.in_context = nullptr)},
            {"unshared_context",
             "the context was not made from a GL context",
             {CL_INVALID_CONTEXT},
             WITH(c.in_context = c.unshared_context()())},
            {"null_sync",
             "the sync is not the name of a GL sync object",
             {CL_INVALID_GL_OBJECT},
             WITH(c.sync = nullptr)},
        }) {}
  void prepare() override { sync = fence().get(); }
  cl_int call() override {
    return creating<cl::Event>([&](cl_int* code) {
      return hostapi::watched(*this, "clCreateEventFromGLsyncKHR", event_from_sync())(in_context, sync, code);
    });
  }
};
const ErrorsOf<FromSync> from_sync("clCreateEventFromGLsyncKHR");

void add_property(SharingCall& c, cl_context_properties name, cl_context_properties value) {
  c.properties.insert(c.properties.begin(), {name, value});
}

// The second pair of the properties names the display.
const SharingCall::Condition kTwoDisplays{
    "two_displays",
    "the properties name two window systems",
    {CL_INVALID_OPERATION, CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR},
    WITH(add_property(c, c.properties[2] == CL_EGL_DISPLAY_KHR ? CL_GLX_DISPLAY_KHR : CL_EGL_DISPLAY_KHR,
                      c.properties[3]))};

struct GetContextInfo : SharingCall {
  GetContextInfo()
      : SharingCall({
            kTwoDisplays,
            // 0 is no valid context, but it is also the default, which specifies none.
            {"no_gl_context",
             "the properties name no valid GL context",
             {CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR},
             WITH(c.properties[1] = 0),
             true},
            {"unknown_property",
             "a property is unknown",
             {CL_INVALID_VALUE},
             WITH(add_property(c, kUnknownName, 1))},
            {"unknown_name",
             "param_name is not one of its queries",
             {CL_INVALID_VALUE},
             WITH(c.query = kUnknownName)},
            {"size_too_small",
             "param_value_size is too small for the answer",
             {CL_INVALID_VALUE},
             WITH(c.value_size = sizeof(cl_device_id) - 1)},
        }) {}
  void prepare() override {
    properties = gl().properties(host().platform);
    query = CL_DEVICES_FOR_GL_CONTEXT_KHR;
  }
  cl_int call() override {
    return hostapi::watched(*this, "clGetGLContextInfoKHR", gl_context_query())(properties.data(), query,
                                                                                value_size, value, nullptr);
  }
};
const ErrorsOf<GetContextInfo> get_context_info("clGetGLContextInfoKHR");

struct CreateContext : SharingCall {
  CreateContext()
      : SharingCall({
            kTwoDisplays,
            {"repeated_gl_context",
             "a property is given twice",
             {CL_INVALID_PROPERTY},
             WITH(add_property(c, CL_GL_CONTEXT_KHR, c.properties[1]))},
            {"user_sync",
             "the properties of a GL context come with CL_CONTEXT_INTEROP_USER_SYNC",
             {CL_INVALID_PROPERTY},
             WITH(c.require_version(1, 2); add_property(c, CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE))},
        }) {}
  void prepare() override { properties = gl().properties(host().platform); }
  cl_int call() override {
    return creating<cl::Context>([&](cl_int* code) {
      return OCLTST_WATCHED(*this, clCreateContext)(properties.data(), 1, &host().device, nullptr, nullptr,
                                                    code);
    });
  }
};
const ErrorsOf<CreateContext> create_context("clCreateContext");

#undef WITH

}  // namespace
}  // namespace ocltst::glinterop
