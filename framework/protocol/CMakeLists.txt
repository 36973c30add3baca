ocltst_add_library(protocol
  SOURCES capped_text.cpp channel.cpp listing.cpp messages.cpp posix.cpp
  USES ocltst_host
  PRIVATE nlohmann_json::nlohmann_json fmt::fmt)
