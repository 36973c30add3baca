#pragma once

#include <unistd.h>

#include <atomic>

#include "OCLTestImp.h"

class OCLFailures : public OCLTestImp {
 public:
  enum { kInOpen, kTwice, kPercent, kLong, kInClose, kFlagOnly, kThenCrash, kCrash, kHang, kMarkup, kCount };

  OCLFailures() { _numSubTests = kCount; }

  void open(unsigned test, char* /*units*/, double& /*conversion*/, unsigned /*deviceId*/) override {
    _openTest = test;
    CHECK_ERROR(test == kInOpen ? CL_INVALID_VALUE : CL_SUCCESS, "cannot open");
  }

  void run() override {
    std::puts("running");
    CHECK_RESULT_NO_RETURN(_openTest == kTwice, "first of %d", 2);
    CHECK_RESULT(_openTest == kTwice, "second");
    CHECK_RESULT(_openTest == kPercent, "100%% of %s%n");
    CHECK_RESULT(_openTest == kLong, "%s!", std::string(10000, 'x').c_str());
    CHECK_RESULT(_openTest == kThenCrash, "wrong value");
    _errorFlag = _openTest == kFlagOnly;
    if (_openTest == kMarkup) setErrorMsg("']\n##teamcity[buildStop]|n\033\u2028");
    if (_openTest == kCrash) std::abort();
    if (_openTest == kHang) pause();
  }

  unsigned close() override {
    std::puts("closing");
    CHECK_RESULT_CL(_openTest == kInClose, "cannot close");
    if (_openTest == kThenCrash) std::abort();
    return OCLTestImp::close();
  }
};

// Fails the third time that it runs in one process.
class OCLWearsOut : public OCLTestImp {
 public:
  OCLWearsOut() { _numSubTests = 1; }

  void run() override {
    static int runs = 0;
    CHECK_RESULT(++runs == 3, "worn out");
  }
};

// Hangs unless three of it run at once.
class OCLMeetsTwoOthers : public OCLTestImp {
 public:
  OCLMeetsTwoOthers() { _numSubTests = 1; }

  void run() override {
    static std::atomic<int> arrived{0};
    for (++arrived; arrived != 3;) usleep(1000);
    CHECK_RESULT(arrived > 3, "more than three ran");
  }
};
