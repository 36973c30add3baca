ocltst_add_library(support SOURCES sandbox.cpp USES GTest::gmock nlohmann_json::nlohmann_json fmt::fmt)
target_compile_options(ocltst_support PRIVATE -O0)
target_compile_definitions(ocltst_support PRIVATE
  OCLTST_BUILD_DIR="${PROJECT_BINARY_DIR}" OCLTST_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
