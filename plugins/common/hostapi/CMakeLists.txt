# Calls that several modules make: an extension's functions, and queries.
ocltst_add_library(hostapi SOURCES answers.cpp extensions.cpp USES ocltst_sdk PRIVATE ocltst_api)
