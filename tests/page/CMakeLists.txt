ocltst_add_module(showcase SOURCES showcase.cpp)
ocltst_place_for_tests(showcase)

# Debian's own Python, since it is the one that has Debian's Selenium.
add_test(NAME page.Chromium COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/page_test.py)
set_tests_properties(page.Chromium PROPERTIES TIMEOUT 300 ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR}")
