// The state that every test has, and the macros that fail it.
#pragma once

// Tests count on these being here.
#include <algorithm>
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "OCLTest.h"

#define EXIT_SILENT_FAILURE 2
#define KERNEL(...) #__VA_ARGS__

// Callers may leave out the semicolon, so a check is a bare `if`. The first failure's message stays.
#define OCLTST_AMD_CHECK(failed, message, then)                               \
  if (failed) {                                                               \
    ::OCLFailure::record(_errorFlag, _errorMsg, __FILE__, __LINE__, message); \
    ++_crcword;                                                               \
    then; /* NOLINT(bugprone-macro-parentheses) */                            \
  }

#define OCLTST_AMD_COUNTED(value) (++::OCLFailure::checks_of_thread, (value))

// Unlike an assertion, these fail when their condition is true.
#define CHECK_RESULT(failed, ...) \
  OCLTST_AMD_CHECK(OCLTST_AMD_COUNTED(failed), ::OCLFailure::text(__VA_ARGS__), return)
#define CHECK_RESULT_NO_RETURN(failed, ...) \
  OCLTST_AMD_CHECK(OCLTST_AMD_COUNTED(failed), ::OCLFailure::text(__VA_ARGS__), )
#define CHECK_RESULT_ARGS CHECK_RESULT
#define CHECK_RESULT_NO_RETURN_ARGS CHECK_RESULT_NO_RETURN
#define CHECK_RESULT_CL(failed, message) OCLTST_AMD_CHECK(OCLTST_AMD_COUNTED(failed), message, return 1)
#define CHECK_RESULT_SHUTDOWN(failed, message) \
  OCLTST_AMD_CHECK(OCLTST_AMD_COUNTED(failed), message, close(); return)

#define OCLTST_AMD_CHECK_CODE(code, message, then)                      \
  OCLTST_AMD_CHECK(const cl_int ocltst_code = OCLTST_AMD_COUNTED(code), \
                   ::OCLFailure::with_code(message, ocltst_code), then)
#define CHECK_ERROR(code, message) OCLTST_AMD_CHECK_CODE(code, message, return)
#define CHECK_ERROR_NO_RETURN(code, message) OCLTST_AMD_CHECK_CODE(code, message, )

struct OCLFailure {
  // With no arguments a % has nothing to convert, and stays.
  static std::string text(const char* message);
  template <class First, class... Rest>
  static std::string text(const char* format, First first, Rest... rest) {
    return printed(format, first, rest...);
  }
  static std::string with_code(const char* message, cl_int code);
  static void record(bool& flag, std::string& kept, const char* file, int line, const std::string& message);

  // Not thread_local, which costs a call in each check.
  static __thread unsigned long checks_of_thread;

 private:
  static std::string printed(const char* format, ...);
};

struct ocltst_host;

class BaseTestImp : public OCLTest {
 public:
  BaseTestImp();

  unsigned getThreadUsage() override { return _useThreads; }
  int getNumSubTests() override { return static_cast<int>(_numSubTests); }

  void open() override;
  void open(unsigned /*subtest*/, const char* /*device_name*/, unsigned /*architecture*/) override { open(); }
  void open(unsigned subtest, char* /*units*/, double& /*conversion*/, unsigned /*device*/,
            unsigned platform) override {
    open(subtest, "", platform);
  }
  void open(unsigned subtest, char* /*units*/, double& /*conversion*/, unsigned /*device*/) override {
    open(subtest, "", 0);
  }
  unsigned close() override { return _crcword; }

  // Fills devices_, and sets failed_ if the driver uses AMD's Lightning compiler.
  virtual void checkComplib(unsigned subtest, const char* device_name, unsigned architecture);

  void setErrorMsg(const char* message) override;
  const char* getErrorMsg() override { return _errorMsg.c_str(); }
  bool hasErrorOccured() override { return _errorFlag; }
  void clearError() override;

  void setDeviceId(unsigned device) override { _deviceId = device; }
  virtual unsigned getDeviceId() { return _deviceId; }
  void setPlatformIndex(unsigned platform) override { _platformIndex = platform; }
  virtual unsigned getPlatformIndex() { return _platformIndex; }
  virtual void setDeviceName(const char* name) { _deviceName = name; }
  virtual const char* getDeviceName() { return _deviceName; }
  void useCPU() override;

  OCLTestImp* toOCLTestImp() override { return nullptr; }
  BaseTestImp* toBaseTestImp() override { return this; }
  float getPerfInfo() override { return _perfInfo; }
  void clearPerfInfo() override { _perfInfo = 0; }
  void setIterationCount(int count) override { _iterationCnt = count; }

  // Names that start with ocltst_ are not AMD's.
  virtual bool ocltst_needs_gl() const { return false; }

 protected:
  // Fills platform_, devices_ and deviceCount_, or fails the test.
  void ocltst_find_devices();
  const ocltst_host* ocltst_host_ = nullptr;  // Null while the test is only being listed.

  unsigned _numSubTests = 0;
  unsigned _openTest = 0;
  unsigned _useThreads = 0;
  int _iterationCnt = 0;
  float _perfInfo = 0;

  bool _errorFlag = false;
  std::string _errorMsg;
  unsigned _crcword = ~0U;
  bool failed_ = false;
  cl_int error_ = CL_SUCCESS;

  bool _cpu = false;
  const char* _deviceName = nullptr;
  unsigned _architecture = 0;
  unsigned _platformIndex = 0;
  unsigned _deviceId = 0;
  cl_uint type_ = CL_DEVICE_TYPE_GPU;

  cl_platform_id platform_ = nullptr;
  cl_device_id* devices_ = nullptr;  // All of the platform's that have type_, from new[].
  cl_uint deviceCount_ = 0;
  cl_context context_ = nullptr;
  cl_program program_ = nullptr;
  cl_kernel kernel_ = nullptr;
};

enum MemType { LOOCL, REMOTE_CACHED, REMOTE_UNCACHED };

// An image format that converts to itself, its name and its size.
class DataType {
 public:
  DataType() = default;
  DataType(cl_image_format format, const char* name, unsigned size)
      : format_(format), name_(name), size_(size) {}

  operator cl_image_format() const { return format_; }
  operator const char*() const { return name_; }
  operator unsigned() const { return size_; }

 private:
  cl_image_format format_{};
  const char* name_ = "";
  unsigned size_ = 0;
};
#define DTYPE(format, size) DataType(format, #format, static_cast<unsigned>(size))
