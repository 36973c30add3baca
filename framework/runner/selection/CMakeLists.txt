ocltst_add_library(runner/selection
  SOURCES expectations.cpp list_file.cpp matcher.cpp module_builds.cpp modules.cpp pattern.cpp regex_list.cpp
    selection.cpp shards.cpp
  USES ocltst_protocol ocltst_results
  PRIVATE ocltst_base ocltst_identity ocltst_process ocltst_programs PkgConfig::RE2 fmt::fmt)
