ocltst_add_tests(clc SOURCES built_ins_test.cpp conversions_test.cpp value_test.cpp USES ocltst_clc)

ocltst_add_module(clc_on_device SOURCES on_device.cpp USES ocltst_clc)
ocltst_place_for_tests(clc_on_device)
add_test(NAME clc.on_device COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/on_device.sh" "${PROJECT_BINARY_DIR}")
