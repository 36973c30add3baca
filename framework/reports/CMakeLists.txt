find_package(pugixml REQUIRED)

ocltst_add_library(reports
  SOURCES baseline.cpp compare.cpp csv.cpp html.cpp junit.cpp merge.cpp report.cpp
  USES ocltst_results
  PRIVATE ocltst_base Boost::headers fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml)
ocltst_place_files(${OCLTST_PRIVATE_DIR}/report page/report.html page/report.css page/report.js)
