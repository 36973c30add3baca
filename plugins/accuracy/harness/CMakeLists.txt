# A module that uses it embeds kernels/accuracy.
ocltst_add_library(accuracy/harness SOURCES math_test.cpp pipeline.cpp USES ocltst_accuracy_reference ocltst_sdk)
