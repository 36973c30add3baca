// Stands for a driver with the bug that its setting names.
#include <sys/mman.h>

#include <cstdlib>
#include <fstream>
#include <functional>
#include <utility>

#include <ocltst/api/wrapper.hpp>

namespace {

using ocltst::api::Wrapper;

// Counts the processes that ask, and says yes to the first few.
bool is_early() {
  std::ofstream("runs", std::ios::app) << '.';
  return std::ifstream("runs", std::ios::ate).tellg() <= 6;
}

void write_nowhere() {
  *static_cast<volatile char*>(mmap(nullptr, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) = 1;
}

class Buggy : public Wrapper {
 public:
  explicit Buggy(ocltst::api::Settings& settings) : bug_(settings.text("bug").value_or("")) {
    replace<&Buggy::flush>(&cl_icd_dispatch::clFlush);
    replace<&Buggy::finish>(&cl_icd_dispatch::clFinish);
    replace<&Buggy::set_status>(&cl_icd_dispatch::clSetUserEventStatus);
    replace<&Buggy::copy>(&cl_icd_dispatch::clEnqueueCopyBuffer);
  }

 private:
  cl_int flush(cl_command_queue queue) {
    has_flushed_ = true;
    return next().clFlush(queue);
  }

  // With two bugs, one is only after a flush.
  cl_int finish(cl_command_queue queue) {
    if (bug_ == "two_signals" && !has_flushed_) std::abort();
    if (bug_ == "two_places" && !has_flushed_) write_nowhere();
    if (bug_ == "two_aborts" && !has_flushed_) std::abort();
    if (bug_ == "two_aborts") std::abort();
    if (bug_.starts_with("two_")) write_nowhere();
    if (bug_ == "exit") std::exit(has_flushed_ ? 0 : 1);
    if (bug_ == "fading" && is_early()) std::abort();
    if (late_copy_) std::exchange(late_copy_, nullptr)();
    return next().clFinish(queue);
  }

  cl_int copy(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
              size_t size, cl_uint waits, const cl_event* list, cl_event* event) {
    if (bug_ != "late_copy")
      return next().clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits, list, event);
    late_copy_ = [=] {
      next().clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, 0, nullptr, nullptr);
    };
    return next().clEnqueueMarkerWithWaitList(queue, waits, list, event);
  }

  cl_int set_status(cl_event event, cl_int status) {
    const cl_int result = next().clSetUserEventStatus(event, status);
    return bug_ == "lenient" ? CL_SUCCESS : result;
  }

  std::string bug_;
  bool has_flushed_ = false;
  std::function<void()> late_copy_;  // It runs after the commands that should follow it.
};

}  // namespace

OCLTST_WRAPPER("buggy", Buggy);
