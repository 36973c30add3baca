if(NOT OCLTST_GL)
  return()
endif()

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL GLX)
find_package(X11 REQUIRED)

# glx.cpp comes last, because in a unity build Xlib's macros (None, Status) would reach what follows it.
ocltst_add_wrapper(glshare
  SOURCES buffer.cpp egl.cpp formats.cpp gates.cpp gl_thread.cpp glshare.cpp image.cpp queries.cpp
    renderbuffer.cpp share_group.cpp sharing.cpp texture.cpp transfer.cpp glx.cpp
  USES OpenGL::OpenGL OpenGL::EGL OpenGL::GLX X11::X11 Threads::Threads)
target_compile_definitions(glshare PRIVATE GL_GLEXT_PROTOTYPES)
