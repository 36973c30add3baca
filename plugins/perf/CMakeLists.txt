file(GLOB kernel_files CONFIGURE_DEPENDS ../../kernels/perf/*)
set(gl_part "")
if(OCLTST_GL)
  set(gl_part gl_sharing.cpp GL KERNELS ../../kernels/gltexture/copy.cl)
endif()
ocltst_add_module(perf
  SOURCES bandwidth.cpp latency.cpp launches.cpp sampler.cpp throughput.cpp ${gl_part}
  KERNELS ${kernel_files})
ocltst_place(perf ${OCLTST_PRIVATE_DIR}/modules)
