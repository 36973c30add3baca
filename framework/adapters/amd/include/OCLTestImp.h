// The base of most tests: open makes a context with a profiling queue for each device, and close releases
// those, buffers_, kernel_ and program_.
#pragma once

#include "BaseTestImp.h"
#include "OCL/Thread.h"

class OCLTestImp : public BaseTestImp {
 public:
  OCLTestImp();

  using BaseTestImp::open;
  void open(unsigned subtest, char* units, double& conversion, unsigned device, unsigned platform) override;
  void open(unsigned subtest, char* units, double& conversion, unsigned device) override;
  unsigned close() override;

  // Both follow --seed. The bounds are included, and may come in either order.
  int genIntRand(int bound, int other_bound);
  int genBitRand(int bits);

  void setOCLWrapper(OCLWrapper* wrapper) { _wrapper = wrapper; }
  OCLTestImp* toOCLTestImp() override { return this; }

  static OCLutil::Lock openDeviceLock;
  static OCLutil::Lock compileLock;

 protected:
  const std::vector<cl_mem>& buffers() const { return buffers_; }

  OCLWrapper* _wrapper;
  int _seed;
  std::vector<cl_command_queue> cmdQueues_;
  std::vector<cl_mem> buffers_;
};
