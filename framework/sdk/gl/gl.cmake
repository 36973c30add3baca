find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL GLX)
find_package(PNG REQUIRED)
find_package(X11 REQUIRED)

add_library(ocltst_sdk_gl STATIC
  gl/gl_calls.cpp gl/gl_context.cpp gl/gl_egl.cpp gl/gl_format.cpp gl/gl_glx.cpp gl/gl_picture.cpp gl/gl_test.cpp
    gl/gl_texels.cpp gl/gl_texture.cpp)
# Xlib's macros (None, Status) would reach the other files of a unity build.
set_source_files_properties(gl/gl_glx.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(ocltst_sdk_gl PUBLIC ocltst_sdk OpenGL::OpenGL
  PRIVATE ocltst_base OpenGL::EGL OpenGL::GLX X11::X11 PNG::PNG)
target_compile_definitions(ocltst_sdk_gl PUBLIC GL_GLEXT_PROTOTYPES)
ocltst_publish(ocltst_sdk_gl)
