ocltst_add_library(base
  SOURCES files.cpp namer.cpp stable_hash.cpp suggest.cpp text.cpp)
target_compile_features(ocltst_base PUBLIC cxx_std_20)
ocltst_publish(ocltst_base)
