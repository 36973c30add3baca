// Stands for a driver whose reads have the bug with threads that its setting names.
#include <atomic>
#include <cstdlib>
#include <thread>

#include <ocltst/api/wrapper.hpp>

namespace {

thread_local bool has_made_context = false;

class ThreadBugs : public ocltst::api::Wrapper {
 public:
  explicit ThreadBugs(ocltst::api::Settings& settings) : bug_(settings.text("bug").value_or("")) {
    replace<&ThreadBugs::make_context>(&cl_icd_dispatch::clCreateContext);
    replace<&ThreadBugs::read>(&cl_icd_dispatch::clEnqueueReadBuffer);
  }

 private:
  cl_context make_context(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                          void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*), void* user_data,
                          cl_int* error) {
    has_made_context = true;
    return next().clCreateContext(properties, count, devices, notify, user_data, error);
  }

  cl_int read(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size, void* to,
              cl_uint count, const cl_event* events, cl_event* event) {
    if (bug_ == "affinity" && !has_made_context) return CL_OUT_OF_RESOURCES;
    const bool has_raced = bug_.ends_with("race") && meets_another_thread();
    if (has_raced && bug_ == "fatal_race") std::abort();
    const cl_int status =
        next().clEnqueueReadBuffer(queue, buffer, blocks, offset, size, to, count, events, event);
    if (has_raced) ++*static_cast<char*>(to);
    return status;
  }

  // It lingers, so that a thread which may come does, even on a busy machine.
  bool meets_another_thread() {
    const bool is_second = inside_++ > 0;
    for (int left = 200; left > 0 && inside_ == 1; --left)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (!is_second) inside_ = 0;
    return is_second;
  }

  std::string bug_;
  std::atomic<int> inside_ = 0;
};

}  // namespace

OCLTST_WRAPPER("thread_bugs", ThreadBugs);
