// glshare as any program meets it: a layer of the real loader, over PoCL and llvmpipe.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <future>
#include <thread>

#include <ocltst/sdk/gl_test.hpp>
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using Properties = std::vector<cl_context_properties>;

class Sharing : public ::testing::Test {
 protected:
  static cl::Platform layered_platform() {
    setenv("OCL_ICD_VENDORS", "pocl.icd", 1);
    setenv("OPENCL_LAYERS", (build_dir() / "lib/ocltst/wrappers/libglshare.so").c_str(), 1);
    return cl::Platform::get();
  }

  static cl::Device first_device(const cl::Platform& platform) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    return devices.at(0);
  }

  std::unique_ptr<GlContext> make_gl(GlStyle style) {
    return std::getenv("TEST_OVER_GLX") != nullptr ? GlContext::glx(style)
                                                   : GlContext::egl(platform(), device(), style);
  }

  cl::ImageGL share(GLuint name, GLint level = 0) {
    return {context, CL_MEM_READ_WRITE, GL_TEXTURE_2D, level, name};
  }

  cl_int context_error(const Properties& list) {
    return error_of([&] { return cl::Context(device, list.data()); });
  }

  Properties properties_and(cl_context_properties name, cl_context_properties value) const {
    auto list = properties;
    list.insert(list.begin(), {name, value});
    return list;
  }

  Texels read(const cl::ImageGL& from) {
    Texels texels(format, size);
    queue.enqueueReadImage(from, CL_TRUE, {}, region, 0, 0, texels.bytes.data());
    return texels;
  }

  // Late enough that GL would be there first, unless something holds it back.
  void write_slowly(const Texels& texels) {
    const auto dawdle = [](void*) { std::this_thread::sleep_for(std::chrono::milliseconds(200)); };
    ASSERT_EQ(clEnqueueNativeKernel(queue(), dawdle, nullptr, 0, 0, nullptr, nullptr, 0, nullptr, nullptr),
              CL_SUCCESS);
    queue.enqueueWriteImage(image, CL_FALSE, {}, region, 0, 0, texels.bytes.data());
  }

  const GlFormat& format = GlFormat::named("rgba8ui");
  const Extent size{5, 3};
  const std::array<size_t, 3> region{5, 3, 1};
  Random random{1};
  const Texels first = Texels::random(format, size, random);
  const Texels second = Texels::random(format, size, random);

  cl::Platform platform = layered_platform();
  cl::Device device = first_device(platform);
  std::unique_ptr<GlContext> gl = make_gl(GlStyle::kCore);
  Properties properties = gl->properties(platform());
  cl::Context context{device, properties.data()};
  cl::CommandQueue queue{context, device};
  GlTexture texture{format, size};
  cl::ImageGL image = share(texture.name());
  std::vector<cl::Memory> images{image};
};

TEST_F(Sharing, ListsTheExtensionBesideTheDriversOwn) {
  EXPECT_TRUE(lists_gl_sharing(device()));
  EXPECT_THAT(platform.getInfo<CL_PLATFORM_EXTENSIONS>(),
              AllOf(HasSubstr("cl_khr_icd"), HasSubstr(" cl_khr_gl_sharing")));
  EXPECT_STREQ(device.getInfo<CL_DEVICE_EXTENSIONS_WITH_VERSION>().back().name, "cl_khr_gl_sharing");
  EXPECT_STREQ(platform.getInfo<CL_PLATFORM_EXTENSIONS_WITH_VERSION>().back().name, "cl_khr_gl_sharing");
  EXPECT_EQ(gl->is_offered_to(platform(), device()), true);
}

TEST_F(Sharing, AnswersQueriesAboutItsObjects) {
  EXPECT_EQ(context.getInfo<CL_CONTEXT_PROPERTIES>(), properties);
  EXPECT_EQ(cl::Context(CL_DEVICE_TYPE_ALL, properties.data()).getInfo<CL_CONTEXT_PROPERTIES>(), properties);
  EXPECT_EQ(image.getImageInfo<CL_IMAGE_WIDTH>(), 5);
  EXPECT_EQ(image.getImageInfo<CL_IMAGE_FORMAT>().image_channel_data_type, CL_UNSIGNED_INT8);

  cl_gl_object_type type = 0;
  GLuint name = 0;
  EXPECT_EQ(clGetGLObjectInfo(image(), &type, &name), CL_SUCCESS);
  EXPECT_EQ(type, CL_GL_OBJECT_TEXTURE2D);
  EXPECT_EQ(name, texture.name());
  GLenum target = 0;
  EXPECT_EQ(clGetGLTextureInfo(image(), CL_GL_TEXTURE_TARGET, sizeof target, &target, nullptr), CL_SUCCESS);
  EXPECT_EQ(target, GL_TEXTURE_2D);
  EXPECT_EQ(clGetGLTextureInfo(image(), CL_GL_TEXTURE_TARGET, 1, &target, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clGetGLTextureInfo(image(), CL_GL_TEXTURE_TARGET, 0, nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clGetGLObjectInfo(cl::Buffer(context, CL_MEM_READ_WRITE, 4)(), &type, &name),
            CL_INVALID_GL_OBJECT);
  EXPECT_EQ(clGetGLObjectInfo(nullptr, &type, &name), CL_INVALID_MEM_OBJECT);
}

TEST_F(Sharing, AcquireCopiesWhenItsWaitListIsDone) {
  cl::UserEvent gate(context);
  const std::vector<cl::Event> wait_list{gate};
  cl::Event acquired;
  queue.enqueueAcquireGLObjects(&images, &wait_list, &acquired);
  queue.flush();
  texture.upload(first);
  glFinish();
  EXPECT_GT(acquired.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE);
  gate.setStatus(CL_COMPLETE);

  EXPECT_EQ(read(image).bytes, first.bytes);
  EXPECT_EQ(acquired.getInfo<CL_EVENT_COMMAND_TYPE>(), CL_COMMAND_ACQUIRE_GL_OBJECTS);
}

TEST_F(Sharing, ReleaseBehindAUserEventDoesNotBlock) {
  texture.upload(first);
  glFinish();
  queue.enqueueAcquireGLObjects(&images);
  cl::UserEvent gate(context);
  const std::vector<cl::Event> wait_list{gate};
  queue.enqueueWriteImage(image, CL_FALSE, {}, region, 0, 0, second.bytes.data(), &wait_list);
  cl::Event released;
  queue.enqueueReleaseGLObjects(&images, nullptr, &released);
  queue.flush();
  EXPECT_EQ(texture.read().bytes, first.bytes);

  gate.setStatus(CL_COMPLETE);
  released.wait();
  EXPECT_EQ(texture.read().bytes, second.bytes);
  EXPECT_EQ(released.getInfo<CL_EVENT_COMMAND_TYPE>(), CL_COMMAND_RELEASE_GL_OBJECTS);
}

TEST_F(Sharing, WorksOnAnOutOfOrderQueue) {
  queue = cl::CommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  texture.upload(first);
  glFinish();
  cl::Event acquired;
  queue.enqueueAcquireGLObjects(&images, nullptr, &acquired);
  acquired.wait();
  EXPECT_EQ(read(image).bytes, first.bytes);
}

TEST_F(Sharing, FinishesAReleaseWhoseObjectsTheProgramHasLetGo) {
  glFinish();
  queue.enqueueAcquireGLObjects(&images);
  queue.enqueueWriteImage(image, CL_TRUE, {}, region, 0, 0, second.bytes.data());
  cl::UserEvent gate(context);
  const std::vector<cl::Event> wait_list{gate};
  cl::Event released;
  queue.enqueueReleaseGLObjects(&images, &wait_list, &released);
  std::promise<cl_command_type> type;
  const auto note_type = [](cl_event event, cl_int, void* promise) {
    cl_command_type found = 0;
    clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof found, &found, nullptr);
    static_cast<std::promise<cl_command_type>*>(promise)->set_value(found);
  };
  released.setCallback(CL_COMPLETE, note_type, &type);
  released = cl::Event();
  images.clear();
  image = cl::ImageGL();
  context = cl::Context();

  gate.setStatus(CL_COMPLETE);
  queue.finish();
  EXPECT_EQ(type.get_future().get(), CL_COMMAND_RELEASE_GL_OBJECTS);
  EXPECT_EQ(texture.read().bytes, second.bytes);
}

TEST_F(Sharing, SharesAMipLevel) {
  const GlTexture large(format, {10, 6});
  glTexImage2D(GL_TEXTURE_2D, 1, GL_RGBA8UI, 5, 3, 0, format.layout, format.type, first.bytes.data());
  images = {image = share(large.name(), 1)};
  queue.enqueueAcquireGLObjects(&images);
  EXPECT_EQ(read(image).bytes, first.bytes);
  GLint level = 0;
  EXPECT_EQ(clGetGLTextureInfo(image(), CL_GL_MIPMAP_LEVEL, sizeof level, &level, nullptr), CL_SUCCESS);
  EXPECT_EQ(level, 1);
}

TEST_F(Sharing, ReleaseWaitsAgainOnceTheUserEventsAreSet) {
  cl::UserEvent gate(context);
  gate.setStatus(CL_COMPLETE);
  queue.enqueueAcquireGLObjects(&images);
  cl::Event released;
  queue.enqueueReleaseGLObjects(&images, nullptr, &released);
  EXPECT_EQ(released.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE);
}

TEST_F(Sharing, ReleaseComesBeforeGlDespiteAnUnrelatedUserEvent) {
  cl::UserEvent unrelated(context);
  queue.enqueueAcquireGLObjects(&images);
  write_slowly(second);
  queue.enqueueReleaseGLObjects(&images);
  EXPECT_EQ(texture.read().bytes, second.bytes);
  unrelated.setStatus(CL_COMPLETE);
}

TEST_F(Sharing, ReleaseComesBeforeGlOnceItsThreadHasSetTheUserEvent) {
  const cl::CommandQueue other(context, device);
  cl::UserEvent gate(context);
  const std::vector<cl::Event> gated{gate};
  std::vector<cl::Event> behind(1);
  other.enqueueMarkerWithWaitList(&gated, behind.data());
  other.flush();
  queue.enqueueAcquireGLObjects(&images, &behind);
  write_slowly(second);
  queue.enqueueReleaseGLObjects(&images);
  gate.setStatus(CL_COMPLETE);
  EXPECT_EQ(texture.read().bytes, second.bytes);
}

TEST_F(Sharing, RefusesToAcquireTheSameDataTwice) {
  const cl::Context other(device, properties.data());
  const cl::CommandQueue other_queue(other, device);
  const cl::ImageGL twin = share(texture.name());
  const cl::ImageGL far_twin(other, CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture.name());
  const auto acquire = [](const cl::CommandQueue& on, const std::vector<cl::Memory>& objects) {
    return error_of([&] { on.enqueueAcquireGLObjects(&objects); });
  };
  EXPECT_EQ(acquire(queue, {image, twin}), CL_INVALID_OPERATION);
  EXPECT_EQ(acquire(queue, images), CL_SUCCESS);
  EXPECT_EQ(acquire(queue, {twin}), CL_INVALID_OPERATION);
  EXPECT_EQ(acquire(other_queue, {far_twin}), CL_INVALID_OPERATION);
  queue.enqueueReleaseGLObjects(&images);
  EXPECT_EQ(acquire(queue, {twin}), CL_SUCCESS);

  const GlBuffer store(512);
  const GlTexture view(format, {1}, GL_TEXTURE_BUFFER);
  glTexBufferRange(GL_TEXTURE_BUFFER, format.internal_format, store.name(), 256, 64);
  EXPECT_EQ(acquire(queue, {cl::BufferGL(context, CL_MEM_READ_WRITE, store.name()),
                            cl::ImageGL(context, CL_MEM_READ_WRITE, GL_TEXTURE_BUFFER, 0, view.name())}),
            CL_INVALID_OPERATION);
  queue.finish();
}

TEST_F(Sharing, SharesARangeOfAnImmutableBufferAsATexture) {
  constexpr size_t offset = 256;
  const GlBuffer store(offset + first.bytes.size());
  auto bytes = store.read();
  std::ranges::copy(first.bytes, &bytes[offset]);
  glBufferStorage(GL_ARRAY_BUFFER, bytes.size(), bytes.data(), 0);
  const GlTexture view(format, {1}, GL_TEXTURE_BUFFER);
  glTexBufferRange(GL_TEXTURE_BUFFER, format.internal_format, store.name(), offset, first.bytes.size());
  images = {image = cl::ImageGL(context, CL_MEM_READ_WRITE, GL_TEXTURE_BUFFER, 0, view.name())};

  const std::array<size_t, 3> row{size.count(), 1, 1};
  auto seen = poisoned(first.bytes.size());
  queue.enqueueAcquireGLObjects(&images);
  queue.enqueueReadImage(image, CL_TRUE, {}, row, 0, 0, seen.data());
  queue.enqueueWriteImage(image, CL_TRUE, {}, row, 0, 0, second.bytes.data());
  queue.enqueueReleaseGLObjects(&images);

  EXPECT_EQ(seen, first.bytes);
  std::ranges::copy(second.bytes, &bytes[offset]);
  EXPECT_EQ(store.read(), bytes);
}

TEST_F(Sharing, RefusesBadContextProperties) {
  EXPECT_EQ(context_error(properties_and(CL_CONTEXT_INTEROP_USER_SYNC, CL_TRUE)), CL_INVALID_PROPERTY);
  EXPECT_EQ(context_error(properties_and(CL_GL_CONTEXT_KHR, properties[1])), CL_INVALID_PROPERTY);
  EXPECT_EQ(context_error(properties_and(CL_WGL_HDC_KHR, 1)), CL_INVALID_OPERATION);
  const auto other_display = properties[2] == CL_EGL_DISPLAY_KHR ? CL_GLX_DISPLAY_KHR : CL_EGL_DISPLAY_KHR;
  EXPECT_EQ(context_error(properties_and(other_display, 1)), CL_INVALID_OPERATION);

  std::array<char, 4096> no_context{};
  properties[1] = reinterpret_cast<cl_context_properties>(no_context.data());
  EXPECT_EQ(context_error(properties), CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR);
}

TEST_F(Sharing, RefusesBadTextures) {
  const auto create = [&](const cl::Context& in, cl_mem_flags flags, GLenum target) {
    return error_of([&] { return cl::ImageGL(in, flags, target, 0, texture.name()); });
  };
  EXPECT_EQ(create(cl::Context(device), CL_MEM_READ_ONLY, GL_TEXTURE_2D), CL_INVALID_CONTEXT);
  EXPECT_EQ(create(context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, GL_TEXTURE_2D), CL_INVALID_VALUE);
  EXPECT_EQ(create(context, CL_MEM_READ_ONLY, GL_RGBA), CL_INVALID_VALUE);

  const auto share_error = [&](GLuint name, GLint level) {
    return error_of([&] { return share(name, level); });
  };
  EXPECT_EQ(share_error(0, 0), CL_INVALID_GL_OBJECT);
  EXPECT_EQ(share_error(999, 0), CL_INVALID_GL_OBJECT);
  EXPECT_EQ(share_error(texture.name(), -1), CL_INVALID_MIP_LEVEL);
  EXPECT_EQ(share_error(texture.name(), 3), CL_INVALID_MIP_LEVEL);
  EXPECT_EQ(share_error(texture.name(), 1), CL_INVALID_GL_OBJECT);

  const GlTexture other(format, size);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
  EXPECT_EQ(share_error(other.name(), 0), CL_INVALID_GL_OBJECT) << "it lacks its other levels";
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB10_A2, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  EXPECT_EQ(share_error(other.name(), 0), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
}

// PoCL 3.1 has no depth images.
TEST_F(Sharing, NeitherListsNorSharesWhatTheDriverCannotHold) {
  const std::string listed = device.getInfo<CL_DEVICE_EXTENSIONS>();
  const bool has_depth = listed.find("cl_khr_depth_images") != std::string::npos;
  EXPECT_EQ(listed.find("cl_khr_gl_depth_images") != std::string::npos, has_depth);
  EXPECT_EQ(listed.find("cl_khr_gl_msaa_sharing"), std::string::npos);
  const auto share_error = [&](GLenum target, GLuint name) {
    return error_of([&] { return cl::ImageGL(context, CL_MEM_READ_ONLY, target, 0, name); });
  };

  for (const GlFormat& depth : GlFormat::depths()) {
    EXPECT_EQ(share_error(GL_TEXTURE_2D, GlTexture(depth, size).name()),
              has_depth ? CL_SUCCESS : CL_INVALID_IMAGE_FORMAT_DESCRIPTOR)
        << depth.label;
  }
  GLuint multisample = 0;
  glGenTextures(1, &multisample);
  glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, multisample);
  glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, GL_RGBA8, 4, 4, GL_TRUE);
  EXPECT_EQ(share_error(GL_TEXTURE_2D_MULTISAMPLE, multisample), CL_INVALID_VALUE);
}

TEST_F(Sharing, SharesWithOpenGlEs) {
  {
    const auto es = make_gl(GlStyle::kEs);
    ASSERT_THAT(reinterpret_cast<const char*>(glGetString(GL_VERSION)), HasSubstr("OpenGL ES"));
    const cl::Context with_es(device, es->properties(platform()).data());
    const cl::CommandQueue own_queue(with_es, device);
    const GlTexture target(format, size);
    const cl::ImageGL shared(with_es, CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, target.name());
    const std::vector<cl::Memory> objects{shared};
    own_queue.enqueueAcquireGLObjects(&objects);
    own_queue.enqueueWriteImage(shared, CL_TRUE, {}, region, 0, 0, first.bytes.data());
    own_queue.enqueueReleaseGLObjects(&objects);
    own_queue.finish();
    EXPECT_EQ(target.read().bytes, first.bytes);
  }
  EXPECT_TRUE(gl->make_current());
}

TEST_F(Sharing, KnowsOnlyTheObjectsOfItsShareGroup) {
  for (const bool shares_objects : {true, false}) {
    const auto other = gl->another(shares_objects);
    const GlBuffer store(8);
    EXPECT_EQ(error_of([&] { return cl::BufferGL(context, CL_MEM_READ_WRITE, store.name()); }),
              shares_objects ? CL_SUCCESS : CL_INVALID_GL_OBJECT);
  }
  EXPECT_TRUE(gl->make_current());
}

TEST_F(Sharing, RefusesBadAcquiresAndReleases) {
  const cl::Buffer plain(context, CL_MEM_READ_WRITE, 4);
  const cl::CommandQueue unshared(cl::Context(device), device);
  cl_mem null = nullptr;
  for (const auto enqueue : {clEnqueueAcquireGLObjects, clEnqueueReleaseGLObjects}) {
    EXPECT_EQ(enqueue(queue(), 0, nullptr, 0, nullptr, nullptr), CL_SUCCESS);
    EXPECT_EQ(enqueue(queue(), 1, nullptr, 0, nullptr, nullptr), CL_INVALID_VALUE);
    EXPECT_EQ(enqueue(queue(), 0, &image(), 0, nullptr, nullptr), CL_INVALID_VALUE);
    EXPECT_EQ(enqueue(queue(), 1, &null, 0, nullptr, nullptr), CL_INVALID_MEM_OBJECT);
    EXPECT_EQ(enqueue(queue(), 1, &plain(), 0, nullptr, nullptr), CL_INVALID_GL_OBJECT);
    EXPECT_EQ(enqueue(queue(), 1, &image(), 1, nullptr, nullptr), CL_INVALID_EVENT_WAIT_LIST);
    EXPECT_EQ(enqueue(nullptr, 1, &image(), 0, nullptr, nullptr), CL_INVALID_COMMAND_QUEUE);
    EXPECT_EQ(enqueue(unshared(), 1, &image(), 0, nullptr, nullptr), CL_INVALID_CONTEXT);
  }
}

using SharingOverGlx = Sandbox;

TEST_F(SharingOverGlx, PassesTheSameTests) {
  const auto run =
      shell("TEST_OVER_GLX=1 xvfb-run -a $BUILD/tests/glshare/glshare_tests --gtest_filter='Sharing.*'");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.out, HasSubstr("OK ] Sharing.ReleaseBehindAUserEventDoesNotBlock"));
}

}  // namespace
}  // namespace ocltst::testing
