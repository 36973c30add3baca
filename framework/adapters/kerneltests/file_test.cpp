#include "file_test.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>

#include <ocltst/base/text.hpp>
#include <ocltst/sdk/kept.hpp>
#include <ocltst/sdk/record.hpp>

namespace ocltst::kerneltests {
namespace {

namespace fs = std::filesystem;

std::string version_text(uint64_t version) { return fmt::format("{}.{}", version / 10, version % 10); }

// Drivers do not agree on quoting, and PoCL 3 has none. So a folder whose path would need it is held open,
// and named by its descriptor.
std::string include_option(const fs::path& folder) {
  if (folder.string().find_first_of(" \t\n\"'\\") == std::string::npos) return " -I " + folder.string();
  static std::mutex mutex;
  static std::map<fs::path, int> held;
  const std::lock_guard lock(mutex);
  if (!held.contains(folder)) held[folder] = ::open(folder.c_str(), O_PATH | O_CLOEXEC);
  return fmt::format(" -I /proc/{}/fd/{}", getpid(), held[folder]);
}

// A file's relative -I means a folder from the root of its collection, which is the test's folder or one
// above it. Naming that in full lets the test run from anywhere.
std::string include_options(const fs::path& home, std::string_view own_options) {
  std::string options = include_option(home);
  const auto words = base::pieces(own_options, " \t");
  for (size_t i = 0; i < words.size(); ++i) {
    if (!words[i].starts_with("-I")) continue;
    const fs::path wanted = words[i] == "-I" && i + 1 < words.size() ? words[i + 1] : words[i].substr(2);
    std::error_code unreadable;
    for (fs::path root = home; wanted.is_relative() && root.has_relative_path(); root = root.parent_path()) {
      if (!fs::is_directory(root / wanted, unreadable)) continue;
      options += include_option((root / wanted).lexically_normal());
      break;
    }
  }
  return options;
}

}  // namespace

void FileTest::fail_at(size_t line, std::string_view why, Severity severity) {
  set_severity(severity);
  const std::string place = line == 0 ? listed_.shown_path : fmt::format("{}:{}", listed_.shown_path, line);
  detail::Record::of(this).report(OCLTST_FAIL, fmt::format("{}: {}", place, why));
  throw detail::Stop{};
}

void FileTest::check_at(size_t line, cl_int code, std::string_view call) {
  if (code != CL_SUCCESS) fail_at(line, fmt::format("{} returned {}", call, error_name(code)));
}

void FileTest::open() {
  if (listed_.problem) fail_at(listed_.problem->line, listed_.problem->what());

  const auto require_name = [&](const char* whose, const std::string& pattern, const std::string& name) {
    require(pattern_finds(pattern, name), fmt::format("the {}'s name does not match {}", whose, pattern));
  };
  if (!file().platform_pattern.empty()) {
    require_name("platform", file().platform_pattern, platform().getInfo<CL_PLATFORM_NAME>());
  }
  if (!file().device_pattern.empty()) {
    require_name("device", file().device_pattern, device().getInfo<CL_DEVICE_NAME>());
  }
  for (const std::string& name : file().platform_extensions) {
    const std::string listed = platform().getInfo<CL_PLATFORM_EXTENSIONS>();
    require(base::has_word(listed, name), "the platform lacks " + name);
  }
  for (const std::string& name : file().device_extensions) require_extension(name);
  for (const std::string& name : file().c_features) require(has_feature(name), "the device lacks " + name);
  if (file().needs_images) require_images();
  c_version_ = choose_c_version();
}

uint64_t FileTest::choose_c_version() {
  const uint64_t usual = compatible_c_version() / 10;
  const uint64_t least = file().c_version_min;
  // No newer than the file needs, so that a capture of it builds on other devices. 2.1 and 2.2 have no
  // language.
  const uint64_t enough = least <= 12 ? 12 : least <= 20 ? 20 : std::max<uint64_t>(least, 30);
  if (usual >= least) return std::min({enough, usual, file().c_version_max});
  // An OpenCL 3.0 device names only its newest fully backward compatible version above.
  for (const uint64_t listed : listed_c_versions()) {
    if (listed / 10 == least) return least;
  }
  skip(fmt::format("needs OpenCL C {}; the device has {}", version_text(least), version_text(usual)));
}

std::string FileTest::build_options() const {
  const ProgramText& text = *file().program;
  std::string options = file().build_options;
  if (c_version_ > 10 && options.find("-cl-std") == std::string::npos) {
    options += " -cl-std=CL" + version_text(c_version_);
  }
  if (!text.binary && has_includes(text.bytes)) {
    options += include_options((listed_.path.parent_path() / text.file).parent_path(), file().build_options);
  }
  return options;
}

Build FileTest::build_afresh() {
  step("building");
  const ProgramText& text = *file().program;
  const char* source = text.bytes.c_str();
  const auto* binary = reinterpret_cast<const unsigned char*>(source);
  const size_t size = text.bytes.size();
  Build made;
  if (text.binary) {
    made.program() =
        clCreateProgramWithBinary(context()(), 1, &host().device, &size, &binary, nullptr, &made.error);
    if (made.error != CL_SUCCESS) return made;
  } else {
    require_compiler();
    made.program() = OCLTST_CREATE(clCreateProgramWithSource, context()(), 1, &source, &size);
  }
  made.error = clBuildProgram(made.program(), 1, &host().device, build_options().c_str(), nullptr, nullptr);
  if (made.error != CL_SUCCESS) {
    error_of([&] { made.log = made.program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device()); });
  }
  return made;
}

// Kept under the file's name. The SDK's try_build() would hash the whole file for each of its tests.
Build FileTest::try_to_build() {
  const std::string key = fmt::format("file {} {}", static_cast<void*>(context()()), listed_.test_name);
  return borrow_or_make<Build>(host(), key, [&] { return build_afresh(); });
}

cl::Program FileTest::built_program() {
  const Build made = try_to_build();
  if (made.error == CL_SUCCESS) return made.program;
  if (!made.program()) check_at(file().program->line, made.error, "clCreateProgramWithBinary");
  const std::string call = fmt::format("clBuildProgram with \"{}\"", base::trimmed(build_options()));
  fail_at(file().program->line, detail::Record::of(this).describe_build(call, made.error, made.log));
}

cl::Kernel FileTest::kernel_named(const cl::Program& built, const std::string& name, size_t line) {
  cl_int code = CL_SUCCESS;
  cl::Kernel made(clCreateKernel(built(), name.c_str(), &code));
  check_at(line, code, "clCreateKernel for " + name);
  return made;
}

void FileTest::run() {
  const Case& config = file().defaults;
  if (file().expect_build_failure) {
    const cl_int error = try_to_build().error;
    if (error == CL_SUCCESS)
      fail_at(config.line, "the program built, but expect_build_fail says that it must not");
    // Running out of memory, say, is no verdict on the program.
    expect_error(error, {CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS, CL_INVALID_BINARY}, "the build");
    return;
  }
  const cl::Program built = built_program();
  if (!config.kernel.empty()) kernel_named(built, config.kernel, config.line);
  expect_equal(built.getBuildInfo<CL_PROGRAM_BUILD_STATUS>(device()), CL_BUILD_SUCCESS, "the build's status");
}

}  // namespace ocltst::kerneltests
