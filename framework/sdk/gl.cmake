find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL GLX)
find_package(PNG REQUIRED)
find_package(X11 REQUIRED)

# gl_glx.cpp comes last, because in a unity build Xlib's macros (None, Status) would reach what follows it.
add_library(ocltst_sdk_gl STATIC
  gl_context.cpp gl_egl.cpp gl_format.cpp gl_picture.cpp gl_test.cpp gl_texels.cpp gl_texture.cpp gl_glx.cpp)
target_link_libraries(ocltst_sdk_gl PUBLIC ocltst_sdk OpenGL::OpenGL
  PRIVATE ocltst_api OpenGL::EGL OpenGL::GLX X11::X11 PNG::PNG)
target_compile_definitions(ocltst_sdk_gl PUBLIC GL_GLEXT_PROTOTYPES)
ocltst_publish(ocltst_sdk_gl)
