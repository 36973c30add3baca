// The override wrapper: changes what a program asks of the driver, and what it is told. docs/wrappers.md is
// its manual.
#include <ocltst/api/layer.hpp>

#include "finisher.hpp"
#include "hidden_extensions.hpp"
#include "in_order.hpp"
#include "limits.hpp"
#include "programs.hpp"

namespace ocltst::override {
namespace {

std::vector<cl_device_id> all_devices() {
  const cl_icd_dispatch& driver = api::Wrapper::own();
  cl_uint count = 0;
  if (driver.clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_platform_id> platforms(count);
  if (driver.clGetPlatformIDs(count, platforms.data(), nullptr) != CL_SUCCESS) return {};
  std::vector<cl_device_id> devices;
  for (cl_platform_id platform : platforms) {
    if (driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS || count == 0)
      continue;
    std::vector<cl_device_id> found(count);
    if (driver.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, found.data(), nullptr) == CL_SUCCESS)
      devices.insert(devices.end(), found.begin(), found.end());
  }
  return devices;
}

class Override : public api::Wrapper {
 public:
  explicit Override(api::Settings& settings)
      : finishes_(settings.flag("finish")),
        is_in_order_(settings.flag("in_order")),
        hidden_(settings),
        limits_(settings),
        programs_(programs_for(settings)),
        is_checked_(hidden_.empty() && limits_.empty()) {
    hook_every_call();
    promise_no_findings_at_end();
    if (own().clGetPlatformIDs) check_against_devices();
  }

  void begin_subtest(const char* /*id*/, const char* /*folder*/) override {
    programs_.begin();
    finisher_.begin();
  }

  void end_subtest() override { programs_.end(); }

  void on_call(api::Call& call) override try {
    if (!is_checked_) check_as_layer();
    if (finishes_) finisher_.watch_callbacks(call);
    if (hidden_.answer(call) || limits_.answer(call) || programs_.answer(call)) return;
    std::vector<api::Word> properties;
    if (is_in_order_) make_in_order(call, properties);
    finishes_ ? finisher_.proceed(call) : call.proceed();
  } catch (const std::runtime_error& error) {
    note(api::NoteKind::finding, error.what());
    call.fail(CL_OUT_OF_RESOURCES);
  }

 private:
  Programs programs_for(api::Settings& settings) const {
    const auto folder = settings.text("sources");
    const auto binaries = settings.choice("binaries", {"refuse", "keep"});
    settings.reject_unknown();  // Before a folder is made.
    // A binary would get round a changed source.
    const bool changes_sources = folder || !hidden_.empty();
    const bool has_other_job = finishes_ || is_in_order_ || !limits_.empty();
    return {binaries ? binaries == "refuse" : changes_sources || !has_other_job,
            folder ? std::make_unique<SourceFolder>(*folder) : nullptr, hidden_};
  }

  void check_against_devices() {
    if (is_checked_.exchange(true)) return;
    const auto devices = all_devices();
    if (devices.empty()) return;
    hidden_.check(devices);
    limits_.check(devices);
  }

  // At the first call, since a layer cannot reach the driver while the loader starts it.
  void check_as_layer() try { check_against_devices(); } catch (const std::runtime_error& error) {
    api::standalone::refuse(std::string("OCLTST_OVERRIDE: ") + error.what());
  }

  const bool finishes_;
  const bool is_in_order_;
  const HiddenExtensions hidden_;
  Limits limits_;
  Programs programs_;
  Finisher finisher_;
  std::atomic<bool> is_checked_;
};

}  // namespace
}  // namespace ocltst::override

OCLTST_WRAPPER("override", ocltst::override::Override);
