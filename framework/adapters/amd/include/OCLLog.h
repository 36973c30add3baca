#pragma once

enum oclLoggingLevel { OCLTEST_LOG_ALWAYS, OCLTEST_LOG_VERBOSE };

// Both levels go to the sub-test's output, which the console shows after a failure or with -v.
[[gnu::format(printf, 2, 3)]] void oclTestLog(oclLoggingLevel level, const char* format, ...);
