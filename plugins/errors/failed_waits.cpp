// The one condition that every blocking call has: an event in its wait list has failed. It is a test of its
// own, since it spoils the context and makes some drivers hang.
#include "table.hpp"

namespace ocltst::errors {

extern const EntryPoint clWaitForEvents_entry, clEnqueueReadBuffer_entry, clEnqueueWriteBuffer_entry,
    clEnqueueReadBufferRect_entry, clEnqueueWriteBufferRect_entry, clEnqueueMapBuffer_entry,
    clEnqueueReadImage_entry, clEnqueueWriteImage_entry, clEnqueueMapImage_entry, clEnqueueSVMMemcpy_entry,
    clEnqueueSVMMap_entry;

namespace {

class FailedWaitList : public TableTest {
 public:
  FailedWaitList() : TableTest(cases()) {}

 private:
  static void fail_event(Arguments& a, Objects& t) {
    t.require_version(1, 1);
    cl::UserEvent event = t.user_event();
    event.setStatus(-1);
    a.waits.set(t.trial.named(event(), "a user event that has failed"));
  }

  static std::vector<Case> cases() {
    static constexpr Condition kFailed{"",
                                       "it blocks and an event of its wait list has failed",
                                       {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST},
                                       fail_event};
    std::vector<Case> all;
    for (const EntryPoint* entry :
         {&clWaitForEvents_entry, &clEnqueueReadBuffer_entry, &clEnqueueWriteBuffer_entry,
          &clEnqueueReadBufferRect_entry, &clEnqueueWriteBufferRect_entry, &clEnqueueMapBuffer_entry,
          &clEnqueueReadImage_entry, &clEnqueueWriteImage_entry, &clEnqueueMapImage_entry,
          &clEnqueueSVMMemcpy_entry, &clEnqueueSVMMap_entry}) {
      all.push_back({entry->name, entry, &kFailed});
    }
    return all;
  }

  void open() override { use_own_context(); }
};
OCLTST_TEST(FailedWaitList, .tags = {"slow"}, .timeout = 5,
            .rule =
                "OpenCL API, section 5: a blocking call returns CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST "
                "if an event of its wait list has failed.");

}  // namespace
}  // namespace ocltst::errors
