# Calls that several modules make: an extension's functions, queries, and invalid calls.
ocltst_add_library(hostapi SOURCES answers.cpp argument_text.cpp error_trial.cpp extensions.cpp sections.cpp
  USES ocltst_sdk PRIVATE ocltst_api ocltst_base)
