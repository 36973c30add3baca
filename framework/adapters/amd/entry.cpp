// The module interface of ocltst_add_module(... AMD ...), over the TestList that is linked with it.
#include <BaseTestImp.h>
#include <OCLTestListImp.h>

#include <span>

#include "construction.hpp"
#include "suite.hpp"

namespace ocltst::amd {
namespace {

class LinkedSuite final : public Suite {
 public:
  uint64_t signs_of_checking() const override { return OCLFailure::checks_of_thread; }

 private:
  static Test create(unsigned index, Construction setting) {
    construction = setting;
    Test test(static_cast<OCLTest*>(TestList[index].create()), std::default_delete<OCLTest>());
    construction = {};
    return test;
  }

  std::vector<const char*> names() const override {
    std::vector<const char*> all;
    for (const TestEntry& entry : std::span(&TestList[0], TestListCount)) all.push_back(entry.name);
    return all;
  }

  // A constructor may count its sub-tests from a GPU, on a machine that has none.
  Test create_to_list(unsigned index) const override {
    Test test = create(index, {.is_for_listing = true});
    if (test && test->getNumSubTests() == 0)
      return create(index, {.device_type = CL_DEVICE_TYPE_ALL, .is_for_listing = true});
    return test;
  }

  Test create_to_run(unsigned index, const ocltst_host& host) const override {
    return create(index, {host.device_type, &host});
  }

  bool needs_gl(OCLTest& test) const override {
    return test.toBaseTestImp() != nullptr && test.toBaseTestImp()->ocltst_needs_gl();
  }
};

void* open_linked(const ocltst_listing* listing) {
  return Suite::list(std::make_unique<LinkedSuite>(), *listing);
}

}  // namespace
}  // namespace ocltst::amd

extern const ocltst_module ocltst_module_entry = ocltst::amd::Suite::module(ocltst::amd::open_linked);
