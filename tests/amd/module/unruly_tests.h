#pragma once

#include <unistd.h>

#include "OCLTestImp.h"

class OCLFailures : public OCLTestImp {
 public:
  enum { kInOpen, kTwice, kPercent, kLong, kInClose, kFlagOnly, kThenCrash, kCrash, kHang, kCount };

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
