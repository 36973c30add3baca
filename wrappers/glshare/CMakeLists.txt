if(NOT OCLTST_GL)
  return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL GLX)
find_package(X11 REQUIRED)

ocltst_add_wrapper(glshare
  SOURCES buffer.cpp depth.cpp egl.cpp formats.cpp gates.cpp gl_thread.cpp glshare.cpp glx.cpp image.cpp queries.cpp
    renderbuffer.cpp share_group.cpp sharing.cpp texture.cpp transfer.cpp
  USES ocltst_base OpenGL::OpenGL OpenGL::EGL OpenGL::GLX X11::X11 Threads::Threads)
# Xlib's macros (None, Status) would reach the other files of a unity build.
set_source_files_properties(glx.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(glshare PRIVATE GL_GLEXT_PROTOTYPES)
