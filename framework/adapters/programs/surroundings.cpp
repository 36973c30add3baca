#include "surroundings.hpp"

#include <CL/cl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <ocltst/base/text.hpp>
#include <ocltst/host/session.hpp>

namespace ocltst::programs {
namespace {

// A program starts in another folder than the user's.
std::string with_absolute_paths(std::string_view list) {
  Words paths;
  for (const std::filesystem::path path : base::pieces(list, ":")) {
    std::error_code absent;
    paths.push_back(exists(path, absent) ? absolute(path) : path);
  }
  return fmt::format("{}", fmt::join(paths, ":"));
}

// Unlike the descriptor, this reaches the children of a program that closes those that it does not know.
std::string path_to(int descriptor) { return fmt::format("/proc/{}/fd/{}", getpid(), descriptor); }

// The others of the CTS may use several devices on purpose.
bool can_be_told_its_device(const ListedTest& test) {
  const std::string name = test.program.filename();
  return test.convention == &cts && name != "test_gl" && name != "test_gles";
}

}  // namespace

runner::Environment listing_environment(const protocol::ProgramHost& worker,
                                        const std::filesystem::path& program) {
  runner::Environment changes = {{"PWD", program.parent_path()}, {protocol::scratch_variable, ""}};
  for (const char* name :
       {"LD_PRELOAD", "OCL_ICD_VENDORS", "OCL_ICD_FILENAMES", "OPENCL_LAYERS", "POCL_CACHE_DIR", "TMPDIR"})
    changes[name] = with_absolute_paths(base::variable_or(name, ""));
  // Dispatch stands in for a loader that the machine lacks.
  changes["LD_LIBRARY_PATH"] =
      with_absolute_paths(runner::before_inherited(worker.private_folder + "dispatch", "LD_LIBRARY_PATH"));
  // With these a program would choose its own tests or device, or report elsewhere.
  for (const char* name : {"GTEST_FILTER", "GTEST_TOTAL_SHARDS", "GTEST_SHARD_INDEX", "GTEST_OUTPUT",
                           "XML_OUTPUT_FILE", "TESTBRIDGE_TEST_ONLY", "BAZEL_TEST",
                           "CL_CONFORMANCE_RESULTS_FILENAME", "PIGLIT_CL_PLATFORM", "PIGLIT_CL_DEVICE"})
    changes[name] = "";
  return changes;
}

runner::Environment running_environment(const protocol::ProgramHost& worker, const ocltst_host& host,
                                        const ListedTest& test, const runner::SessionFolder& session) {
  runner::Environment changes = listing_environment(worker, test.program);
  const bool is_told = can_be_told_its_device(test);
  Words wrappers = worker.configuration->wrappers;
  if (const protocol::DeviceAddress& device = worker.batch->device; !is_told) {
    wrappers.push_back(fmt::format("{}adapters/libonedevice.so:first={},platform={},device={}",
                                   worker.private_folder, host.platform_index, device.platform_key,
                                   device.device_key));
  }
  changes.merge(session.environment(worker.private_folder + "dispatch", wrappers,
                                    fmt::format("{}/{}", worker.batch->files_folder, host.id)));
  changes["CL_PLATFORM_INDEX"] = std::to_string(is_told ? host.platform_index : 0);
  changes["CL_DEVICE_INDEX"] = std::to_string(is_told ? host.device_index : 0);
  changes["CL_DEVICE_TYPE"] = device_type_of(host);

  changes["CL_CONFORMANCE_RESULTS_FILENAME"] = session.path() / cts_report;
  changes["GTEST_OUTPUT"] = fmt::format("xml:{}", (session.path() / googletest_report).string());
  changes["TMPDIR"] = changes["TEST_TMPDIR"] = session.path() / private_tmp;

  changes[api::session::id_variable] = host.id;
  changes[api::session::recorder_variable] = path_to(worker.recorder_fd);
  changes[protocol::progress_variable] = path_to(worker.progress_fd);
  changes["LD_PRELOAD"] += ":libocltst-watch.so";
  // A program that is built with ASan wants no library before it.
  changes["ASAN_OPTIONS"] = runner::before_inherited("verify_asan_link_order=0", "ASAN_OPTIONS");
  return changes;
}

std::string device_type_of(const ocltst_host& host) {
  switch (host.device_type) {
    case CL_DEVICE_TYPE_GPU:
      return "CL_DEVICE_TYPE_GPU";
    case CL_DEVICE_TYPE_CPU:
      return "CL_DEVICE_TYPE_CPU";
    case CL_DEVICE_TYPE_ACCELERATOR:
      return "CL_DEVICE_TYPE_ACCELERATOR";
    default:
      return "CL_DEVICE_TYPE_CUSTOM";
  }
}

}  // namespace ocltst::programs
