// A test as AMD's ocltst sees it. Ready-built libraries fix the order of the virtual functions and the one
// data member, so nothing here may move.
#pragma once

#include <string>

#include "OCLWrapper.h"

class BaseTestImp;
class OCLTestImp;

class OCLTest {
 public:
  virtual unsigned getThreadUsage() = 0;
  virtual int getNumSubTests() = 0;

  virtual void open() = 0;
  virtual void open(unsigned subtest, const char* device_name, unsigned architecture) = 0;
  virtual void open(unsigned subtest, char* units, double& conversion, unsigned device,
                    unsigned platform) = 0;
  // This is the form that the host calls.
  virtual void open(unsigned subtest, char* units, double& conversion, unsigned device) = 0;
  virtual void run() = 0;
  // Gives a checksum, which is no verdict.
  virtual unsigned close() = 0;

  virtual void setErrorMsg(const char* message) = 0;
  virtual const char* getErrorMsg() = 0;
  virtual bool hasErrorOccured() = 0;
  virtual void clearError() = 0;

  virtual void setDeviceId(unsigned device) = 0;
  virtual void setPlatformIndex(unsigned platform) = 0;
  virtual OCLTestImp* toOCLTestImp() = 0;
  virtual BaseTestImp* toBaseTestImp() = 0;
  virtual float getPerfInfo() = 0;
  virtual void clearPerfInfo() = 0;
  virtual void setIterationCount(int count) = 0;
  virtual void useCPU() = 0;
  // Never asked: each sub-test has an object of its own.
  virtual bool cache_test() { return true; }

  virtual ~OCLTest() = default;

  void resetDescString() { testDescString.clear(); }

  std::string testDescString;
};
