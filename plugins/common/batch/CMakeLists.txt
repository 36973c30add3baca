# Calls of a kernel's functions or instructions, many to a launch, each judged by its reference.
ocltst_add_library(batch SOURCES batch.cpp draws.cpp references.cpp USES ocltst_clc ocltst_sdk)
