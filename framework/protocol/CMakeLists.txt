ocltst_add_library(protocol
  SOURCES capped_text.cpp channel.cpp listing.cpp messages.cpp posix.cpp
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
