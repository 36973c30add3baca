ocltst_add_library(reduce/draft SOURCES draft.cpp messages.cpp PRIVATE nlohmann_json::nlohmann_json)
