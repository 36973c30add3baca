find_package(pugixml REQUIRED)

ocltst_add_library(reports
  SOURCES baseline.cpp compare.cpp csv.cpp html.cpp junit.cpp merge.cpp page_data.cpp page_markup.cpp
    page_overview.cpp report.cpp
  USES ocltst_results
  PRIVATE ocltst_base Boost::headers fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)

add_subdirectory(page)
add_dependencies(ocltst_reports ocltst_page)
