# Bytes that no text format would carry, in a file whose name has a space.
string(ASCII 255 34 92 13 10 1 odd_bytes)
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/odd bytes.new" "${odd_bytes}")
file(COPY_FILE "${CMAKE_CURRENT_BINARY_DIR}/odd bytes.new" "${CMAKE_CURRENT_BINARY_DIR}/odd bytes.bin" ONLY_IF_DIFFERENT)

ocltst_add_module(sdkcases
  SOURCES module/axes.cpp module/device.cpp module/verdicts.cpp
  KERNELS module/broken.cl module/scale.cl module/scale.clh "${CMAKE_CURRENT_BINARY_DIR}/odd bytes.bin")
ocltst_place_for_tests(sdkcases)

ocltst_add_tests(sdk SOURCES sdk_test.cpp)
add_dependencies(sdk_tests sdkcases)
