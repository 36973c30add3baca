// The adapter module, whose source is a library that was built for AMD's ocltst.
#include <cxxabi.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <string_view>

#include <ocltst/host/dispatch_control.hpp>

#include "suite.hpp"

namespace ocltst::amd {
namespace {

// By name, since the library has its own OCLGLCommon.
bool is_gl_test(const std::type_info& type) {
  if (std::string_view(type.name()) == "11OCLGLCommon") return true;
  if (const auto* single = dynamic_cast<const abi::__si_class_type_info*>(&type)) {
    return is_gl_test(*single->__base_type);
  }
  const auto* multiple = dynamic_cast<const abi::__vmi_class_type_info*>(&type);
  return multiple != nullptr &&
         std::ranges::any_of(std::span(&multiple->__base_info[0], multiple->__base_count),
                             [](const auto& base) { return is_gl_test(*base.__base_type); });
}

class LoadedSuite final : public Suite {
 public:
  explicit LoadedSuite(const char* path) : library_(dlopen(path, RTLD_NOW | RTLD_LOCAL)) {
    if (library_ == nullptr) throw std::runtime_error(dlerror());
    require(count_, "OCLTestList_TestCount");
    require(name_, "OCLTestList_TestName");
    require(create_, "OCLTestList_CreateTest");
    require(destroy_, "OCLTestList_DestroyTest");
    find(construct_wrapper_, "_ZN10OCLWrapperC1Ev");
    find(set_wrapper_, "_ZN10OCLTestImp13setOCLWrapperEP10OCLWrapper");
    // The worker's dispatch library has the loader's name.
    void* const dispatch = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_NOLOAD);
    dispatch_ = reinterpret_cast<api::GetDispatchControl*>(dlsym(dispatch, api::dispatch_control_symbol));
    if (dispatch_ == nullptr) throw std::runtime_error("the adapter runs only in ocltst's worker");
  }

  // Its checks cannot be seen. Queries of the platform and the device are how a test decides to give up.
  uint64_t signs_of_checking() const override { return dispatch_().object_calls(); }

 private:
  // The library's own OCLWrapper, a table of addresses, takes 160 bytes. A vendor's may have grown.
  struct WrapperStorage {
    alignas(std::max_align_t) std::byte bytes[4096];
  };

  template <class Function>
  bool find(Function*& function, const char* symbol) {
    function = reinterpret_cast<Function*>(dlsym(library_, symbol));
    return function != nullptr;
  }

  template <class Function>
  void require(Function*& function, const char* symbol) {
    if (find(function, symbol)) return;
    throw std::runtime_error(std::string("it seems to be for AMD's ocltst, but does not export ") + symbol);
  }

  std::vector<const char*> names() const override {
    std::vector<const char*> all(count_());
    for (unsigned index = 0; index < all.size(); ++index) all[index] = name_(index);
    return all;
  }

  Test create_to_list(unsigned index) const override { return {create_(index), destroy_}; }

  Test create_to_run(unsigned index, const ocltst_host& /*host*/) const override {
    const auto wrapper = std::make_shared<WrapperStorage>();
    Test test(create_(index), [wrapper, destroy = destroy_](OCLTest* created) { destroy(created); });
    if (test && test->toOCLTestImp() != nullptr && construct_wrapper_ != nullptr && set_wrapper_ != nullptr) {
      construct_wrapper_(wrapper.get());
      set_wrapper_(test->toOCLTestImp(), wrapper.get());
    }
    return test;
  }

  bool needs_gl(OCLTest& test) const override { return is_gl_test(typeid(test)); }

  std::string obstacle(OCLTest& test, const ocltst_host& host) const override {
    const std::string remedy = "build its sources with ocltst_add_module(... AMD ...)";
    if (host.device_type != CL_DEVICE_TYPE_GPU && host.device_type != CL_DEVICE_TYPE_CPU) {
      return "a library for AMD's ocltst can use only a GPU or a CPU: " + remedy;
    }
    const char* const display = std::getenv("DISPLAY");
    if (needs_gl(test) && (display == nullptr || *display == '\0')) {
      return "the library opens an X window, and DISPLAY is not set: use xvfb-run, or " + remedy;
    }
    return "";
  }

  void* library_;
  api::GetDispatchControl* dispatch_ = nullptr;
  unsigned (*count_)() = nullptr;
  const char* (*name_)(unsigned) = nullptr;
  OCLTest* (*create_)(unsigned) = nullptr;
  void (*destroy_)(OCLTest*) = nullptr;
  void (*construct_wrapper_)(WrapperStorage*) = nullptr;
  void (*set_wrapper_)(OCLTestImp*, WrapperStorage*) = nullptr;
};

void* open_loaded(const ocltst_listing* listing) try {
  if (listing->source_path == nullptr)
    throw std::runtime_error("it is an adapter: give -m the library itself");
  return Suite::list(std::make_unique<LoadedSuite>(listing->source_path), *listing);
} catch (const std::runtime_error& error) {
  listing->refuse(listing, error.what());
  return nullptr;
}

}  // namespace
}  // namespace ocltst::amd

extern const ocltst_module ocltst_module_entry = ocltst::amd::Suite::module(ocltst::amd::open_loaded);
