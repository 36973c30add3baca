# files_test.cpp comes last, because in a unity build its ocltst::testing would hide ::testing.
ocltst_add_tests(api
  SOURCES names_test.cpp recorder_test.cpp settings_test.cpp table_test.cpp text_test.cpp files_test.cpp
  USES ocltst_api)
