// Presents tests written for AMD's ocltst as a module.
#pragma once

#include <OCLTest.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <ocltst/abi/module.h>

namespace ocltst::amd {

// A library's tests. They are either linked into the module or loaded by the adapter.
class Suite {
 public:
  using Test = std::unique_ptr<OCLTest, std::function<void(OCLTest*)>>;

  virtual ~Suite() = default;

  // The functions of an ocltst_module, whose state is a Suite. Its `open` returns what `list` does.
  static void* list(std::unique_ptr<Suite> suite, const ocltst_listing& listing);
  static constexpr ocltst_module module(void* (*open)(const ocltst_listing*)) {
    return {sizeof(ocltst_module), OCLTST_MODULE_VERSION, open, close, open_test, run_test, close_test};
  }

  // Grows when this thread does something that shows a test to be checking the driver.
  virtual uint64_t signs_of_checking() const = 0;

 private:
  virtual std::vector<const char*> names() const = 0;
  // Both may give null.
  virtual Test create_to_list(unsigned index) const = 0;
  virtual Test create_to_run(unsigned index, const ocltst_host& host) const = 0;
  virtual bool needs_gl(OCLTest& test) const = 0;
  // Why a sub-test cannot run here, or nothing.
  virtual std::string obstacle(OCLTest& /*test*/, const ocltst_host& /*host*/) const { return ""; }

  static void close(void* suite);
  static void* open_test(void* suite, const ocltst_host* host);
  static void run_test(void* suite, const ocltst_host* host, void* instance);
  static void close_test(void* suite, const ocltst_host* host, void* instance);

  std::vector<unsigned> listed_;  // The index of each test in the listing.
};

}  // namespace ocltst::amd
