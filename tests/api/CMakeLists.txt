ocltst_add_tests(api SOURCES names_test.cpp recorder_test.cpp settings_test.cpp table_test.cpp text_test.cpp
  USES ocltst_api)
