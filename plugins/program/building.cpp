// The API's "Building Program Executables", and the build queries of "Program Object Queries".
#include <atomic>
#include <chrono>
#include <thread>

#include "program_test.hpp"

namespace {

class BuildInfo : public ProgramTest {
  Axis<std::string> state{this, "state", {"new", "built", "compiled"}};

  void run() override {
    const cl::Program made = from_file("answer.cl");
    const std::string options = *state == "new" ? "" : "-D VALUE=7";
    cl_program_binary_type type = CL_PROGRAM_BINARY_TYPE_NONE;
    if (*state == "built") {
      build(made, options);
      type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    } else if (*state == "compiled") {
      require_linker();
      compiled(made, options);
      type = CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT;
    }

    expect_status(made, *state == "new" ? CL_BUILD_NONE : CL_BUILD_SUCCESS);
    expect_binary_type(made, type);
    if (*state == "new") {
      expect_equal(text_from(about_build(made, CL_PROGRAM_BUILD_OPTIONS)), "", "CL_PROGRAM_BUILD_OPTIONS");
      expect_equal(text_from(about_build(made, CL_PROGRAM_BUILD_LOG)), "", "CL_PROGRAM_BUILD_LOG");
    } else {
      expect_build_options(made, options);
      text_from(about_build(made, CL_PROGRAM_BUILD_LOG));  // Any text is right.
    }
  }
};
OCLTST_TEST(BuildInfo,
            .rule =
                "OpenCL API, section 5.8.9: clGetProgramBuildInfo gives a program's status, binary type, "
                "options and log, also before its first build.",
            .severity = ocltst::Severity::kMinor);

struct Mistake {
  const char* label;
  const char* option;
  const char* named_in_log;
};

constexpr Mistake kMistakes[] = {{"syntax", "-D SYNTAX", ""},
                                 {"undeclared", "-D UNDECLARED", "not_declared_anywhere"},
                                 {"directive", "-D DIRECTIVE", "stopped_on_purpose"},
                                 {"no_header", "-D NO_HEADER", "not_found_anywhere"}};

// What the log says is up to the driver, so a useless one is only a warning.
class BuildFailure : public ProgramTest {
  Axis<bool> only_compiles{this, "call", {{"build", false}, {"compile", true}}};
  Axis<Mistake> mistake{this, "mistake", kMistakes};
  Block at_link{this, only_compiles.with({{"build", false}}),
                mistake.with({Mistake{"undefined", "-D UNDEFINED", "not_defined_anywhere"}})};

  void run() override {
    const cl::Program made = from_file("faulty.cl");
    if (*only_compiles) {
      require_linker();
      expect_error(
          clCompileProgram(made(), 0, nullptr, mistake->option, 0, nullptr, nullptr, nullptr, nullptr),
          CL_COMPILE_PROGRAM_FAILURE, "clCompileProgram");
    } else {
      expect_error(clBuildProgram(made(), 0, nullptr, mistake->option, nullptr, nullptr),
                   CL_BUILD_PROGRAM_FAILURE, "clBuildProgram");
    }

    expect_status(made, CL_BUILD_ERROR);
    const std::string build_log = text_from(about_build(made, CL_PROGRAM_BUILD_LOG));
    if (build_log.empty() || build_log.find(mistake->named_in_log) == std::string::npos) {
      warn("the log does not name the mistake: " + build_log);
    }
    cl_int code = CL_SUCCESS;
    const cl::Kernel refused(clCreateKernel(made(), "answer", &code));
    expect_error(code, {CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_KERNEL_NAME}, "clCreateKernel");
  }
};
OCLTST_TEST(BuildFailure,
            .rule =
                "OpenCL API, sections 5.8.4 and 5.8.5: a build or a compile of a source with a mistake "
                "returns CL_BUILD_PROGRAM_FAILURE or CL_COMPILE_PROGRAM_FAILURE. The status is then "
                "CL_BUILD_ERROR, and no kernel can be made.",
            .severity = ocltst::Severity::kMinor);

class Rebuild : public ProgramTest {
  Axis<std::string> after{this, "after", {"other_options", "failure", "unloaded_compiler"}};

  void run() override {
    const cl::Program made = from_file("answer.cl");
    build(made, "-D VALUE=7");
    expect_equal(answer_of(made), 7, "the first build");
    // The launch holds its kernel for a while, and a program that has kernels cannot be built.
    queue().finish();
    if (*after == "failure") {
      expect_error(build_when_free(made, "-D VALUE=not_declared_anywhere"), CL_BUILD_PROGRAM_FAILURE);
      expect_status(made, CL_BUILD_ERROR);
    } else if (*after == "unloaded_compiler") {
      require_version(1, 2);
      OCLTST_CHECK(clUnloadPlatformCompiler(host().platform));
    }

    const cl_int code = build_when_free(made, nullptr);

    if (code == CL_BUILD_PROGRAM_FAILURE) log(made.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device()));
    check(code, "clBuildProgram");
    expect_status(made, CL_BUILD_SUCCESS);
    expect_equal(answer_of(made), 42, "the last build");
    expect_build_options(made, "");
    expect(
        text_from(about_build(made, CL_PROGRAM_BUILD_LOG)).find("not_declared_anywhere") == std::string::npos,
        "the log is that of the last build");
  }

  static cl_int build_when_free(const cl::Program& made, const char* options) {
    for (int tries = 0;; ++tries) {
      const cl_int code = clBuildProgram(made(), 0, nullptr, options, nullptr, nullptr);
      if (code != CL_INVALID_OPERATION || tries == 20) return code;
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
  }
};
OCLTST_TEST(Rebuild,
            .rule =
                "OpenCL API, section 5.8.4: a program that has no kernel objects may be built again, and "
                "then has the executable, status, options and log of the last build alone.");

class BuildCallback : public ProgramTest {
  Axis<std::string> call{this, "call", {"build", "compile", "link"}};
  Axis<bool> succeeds{this, "outcome", {{"success", true}, {"failure", false}}};

  struct Notice {
    cl_device_id device = nullptr;
    cl_program program = nullptr;
    cl_build_status status = CL_BUILD_NONE;
    std::atomic<int> calls = 0;
  };

  static void CL_CALLBACK note(cl_program finished, void* user_data) {
    auto& notice = *static_cast<Notice*>(user_data);
    notice.program = finished;
    if (finished) {
      clGetProgramBuildInfo(finished, notice.device, CL_PROGRAM_BUILD_STATUS, sizeof(notice.status),
                            &notice.status, nullptr);
    }
    ++notice.calls;
  }

  void run() override {
    if (*call != "build") require_linker();
    Notice& notice = *hold(std::make_shared<Notice>());
    notice.device = host().device;

    const ocltst::Build started = start(notice);

    if (*succeeds) check(started.error, *call);
    expect_error(started.error,
                 {CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_LINK_PROGRAM_FAILURE});
    expect_not_null(started.program(), "the program");
    wait_for(notice, started.program);
    expect_equal(notice.calls.load(), 1, "the number of callbacks");
    expect_equal(notice.program, started.program(), "the callback's program");
    expect_constant("build_status", notice.status, *succeeds ? CL_BUILD_SUCCESS : CL_BUILD_ERROR,
                    "the status in the callback");
  }

  ocltst::Build start(Notice& notice) {
    if (*call == "link") {
      std::vector inputs{unit("CALLER")};
      if (*succeeds) inputs.push_back(unit("CALLEE"));
      return try_link(hold(std::move(inputs)), "", note, &notice);
    }
    const cl::Program made = from_file(*succeeds ? "answer.cl" : "faulty.cl");
    const char* options = *succeeds ? "" : "-D SYNTAX";
    return {made,
            *call == "build"
                ? clBuildProgram(made(), 0, nullptr, options, note, &notice)
                : clCompileProgram(made(), 0, nullptr, options, 0, nullptr, nullptr, note, &notice),
            ""};
  }

  // For as long as the work takes, and then five seconds.
  void wait_for(const Notice& notice, const cl::Program& working) {
    for (int idle = 0; notice.calls == 0 && idle < 100;) {
      if (working.getBuildInfo<CL_PROGRAM_BUILD_STATUS>(device()) != CL_BUILD_IN_PROGRESS) ++idle;
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  }
};
OCLTST_TEST(BuildCallback,
            .rule =
                "OpenCL API, sections 5.8.4 and 5.8.5: the callback of a build, compile or link is called "
                "once with the program, whether the work succeeds or not, and can see the outcome.",
            .severity = ocltst::Severity::kMajor);

// Two of them are alike.
class ConcurrentBuilds : public ProgramTest {
  void run() override {
    require_version(1, 1);
    const std::vector values{7, 42, 7, 8};
    std::vector<cl::Program> programs(values.size());
    for (cl::Program& made : programs) made = from_file("answer.cl");
    std::vector<cl_int> codes(values.size());
    std::vector<std::jthread> threads(values.size());
    for (size_t i = 0; i < values.size(); ++i) {
      threads[i] = std::jthread([&, i] {
        const std::string options = fmt::format("-D VALUE={}", values[i]);
        codes[i] = clBuildProgram(programs[i](), 0, nullptr, options.c_str(), nullptr, nullptr);
      });
    }
    threads.clear();

    for (size_t i = 0; i < values.size(); ++i) {
      check(codes[i], "clBuildProgram");
      expect_equal(answer_of(programs[i]), values[i]);
    }
  }
};
OCLTST_TEST(ConcurrentBuilds, .rule =
                                  "OpenCL API, section A.2: calls are thread-safe, so threads may build "
                                  "programs of one context at the same time.");

}  // namespace
