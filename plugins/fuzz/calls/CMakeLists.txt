ocltst_add_library(fuzz/calls
  SOURCES bytes.cpp c_file.cpp commands.cpp device.cpp execute.cpp features.cpp generate.cpp generator.cpp
    objects.cpp plan.cpp program.cpp script.cpp sequence.cpp shrink.cpp timeline.cpp
  USES ocltst_generator
  PRIVATE ocltst_hostapi)
