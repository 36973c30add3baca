// A module as it is written for AMD's ocltst.
#include "OCLTestListImp.h"
#include "good_tests.h"
#include "texture_test.h"
#include "unruly_tests.h"

template <typename T>
static void* create() {
  return new T();
}

#define TEST(name) {#name, &create<name>}

TestEntry TestList[] = {TEST(OCLScale),       TEST(OCLPerfFill), TEST(OCLIdle),           TEST(OCLQuery),
                        TEST(OCLPerDevice),   TEST(OCLHelpers),  TEST(OCLFailures),       TEST(OCLGLReadBack),
                        TEST(acme::OCLEmpty), TEST(OCLWearsOut), TEST(OCLMeetsTwoOthers), TEST(OCLScale)};
unsigned int TestListCount = sizeof(TestList) / sizeof(TestList[0]);
unsigned int TestLibVersion = 0;
const char* TestLibName = "legacy";
