// The API's "Compiler Options".
#include <algorithm>

#include "program_test.hpp"

namespace {

struct OptionEffect {
  const char* label;
  const char* options;
  cl_int answer;
};

constexpr OptionEffect kOptionEffects[] = {
    {"define", "-D VALUE", 1},
    {"define_expression", "-D VALUE=(6<<2|1==1)-3", 22},
    {"define_empty", "-D NOTHING= -D VALUE=NOTHING+5", 5},
    {"define_chain", "-D VALUE=A*B -D A=B+1 -D B=4", 8},
    {"spaces", "   -D   A=3    -D VALUE=A  ", 3},
    {"not_relaxed", "-cl-finite-math-only -D VALUE=IS_RELAXED", 0},
    {"relaxed", "-cl-fast-relaxed-math -D VALUE=IS_RELAXED", 1},
    {"single_precision_constant", "-cl-single-precision-constant -D VALUE=sizeof(1.0)", 4},
};

class Options : public ProgramTest {
  Axis<OptionEffect> effect{this, "effect", kOptionEffects};

  void run() override { expect_equal(answer_of(built("macros.cl", effect->options)), effect->answer); }
};
OCLTST_TEST(Options, .rule =
                         "OpenCL API, section 5.8.6: each build option, such as -D, has its specified effect "
                         "on the program's macros and values.");

class ManyOptions : public ProgramTest {
  void run() override {
    std::string options;
    for (int i = 0; i < 500; ++i) options += fmt::format("-D MACRO_{0}={0} ", i);
    expect_equal(answer_of(built("macros.cl", options + "-D VALUE=MACRO_1+MACRO_499")), 500);
  }
};
OCLTST_TEST(ManyOptions, .rule =
                             "OpenCL API, section 5.8.6.1: each -D option defines its macro, and no limit is "
                             "set on the length of the options.");

struct Hint {
  const char* label;
  const char* option;
  int major = 1, minor = 0;
};

constexpr Hint kHints[] = {{"opt_disable", "-cl-opt-disable"},
                           {"denorms_are_zero", "-cl-denorms-are-zero"},
                           {"mad_enable", "-cl-mad-enable"},
                           {"no_signed_zeros", "-cl-no-signed-zeros"},
                           {"unsafe_math", "-cl-unsafe-math-optimizations"},
                           {"correctly_rounded", "-cl-fp32-correctly-rounded-divide-sqrt", 1, 2},
                           {"uniform_work_groups", "-cl-uniform-work-group-size", 2, 0},
                           {"debug", "-g", 2, 0},
                           {"no_subgroup_ifp", "-cl-no-subgroup-ifp", 2, 1}};

class AcceptedOption : public ProgramTest {
  Axis<Hint> hint{this, "option", kHints};

  void run() override {
    require_version(hint->major, hint->minor);
    require(hint.label() != "correctly_rounded" ||
                (device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
            "the device does not round division correctly");
    expect_equal(answer_of(built("answer.cl", hint->option)), 42);
  }
};
OCLTST_TEST(AcceptedOption, .rule =
                                "OpenCL API, section 5.8.6: the compiler accepts each option that the "
                                "device's version specifies, and gives the same exact results with it.");

class LanguageVersion : public ProgramTest {
  Axis<int> version{
      this, "version", {{"default", 0}, {"1.1", 110}, {"1.2", 120}, {"2.0", 200}, {"3.0", 300}}};
  Block newer{this, version.with({{"3.1", 310}})};

  void run() override {
    require_version(1, 2);
    const auto listed = listed_versions();
    const std::string options = "-D VALUE=__OPENCL_C_VERSION__";
    if (*version == 0) {
      const int newest = std::ranges::count(listed, 120) > 0 ? 120 : 110;
      expect_equal(answer_of(built("macros.cl", options)), newest, "__OPENCL_C_VERSION__");
      return;
    }
    const std::string chosen = options + " -cl-std=CL" + version.label();
    if (std::ranges::count(listed, *version) > 0) {
      expect_equal(answer_of(built("macros.cl", chosen)), *version, "__OPENCL_C_VERSION__");
      return;
    }
    // An older specification says nothing of a newer version.
    require_version(*version / 100, *version / 10 % 10);
    set_invalid_use();
    expect_error(
        clBuildProgram(from_file("macros.cl")(), 0, nullptr, chosen.c_str(), nullptr, nullptr),
        {CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS},
        fmt::format("clBuildProgram with -cl-std=CL{}, which the device does not list", version.label()));
  }

  std::vector<int> listed_versions() {
    const int compatible = compatible_c_version();
    std::vector<int> listed = listed_c_versions();
    for (const int older : {110, 120, 200}) {
      if (older <= compatible) listed.push_back(older);
    }
    return listed;
  }
};
OCLTST_TEST(LanguageVersion,
            .rule =
                "OpenCL API, section 5.8.6.5: -cl-std builds exactly the versions of OpenCL C that the "
                "device lists. Without it, the version is the newest 1.x that the device has.",
            .severity = ocltst::Severity::kMajor);

// No warning is required, so first see that this one is given.
class Warnings : public ProgramTest {
  Axis<bool> as_errors{this, "option", {{"inhibited", false}, {"as_errors", true}}};

  void run() override {
    const cl::Program made = from_file("faulty.cl");
    const auto build_with = [&](const char* options) {
      return clBuildProgram(made(), 0, nullptr, options, nullptr, nullptr);
    };
    const auto warned = [&] {
      return made.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device()).find("warned_on_purpose") != std::string::npos;
    };
    const cl_int plain = build_with("-D WARNING");
    if (plain != CL_BUILD_PROGRAM_FAILURE) check(plain, "clBuildProgram");
    require(plain == CL_SUCCESS && warned(), "the compiler gives no warning for #warning");

    if (*as_errors) {
      expect_error(build_with("-D WARNING -Werror"), CL_BUILD_PROGRAM_FAILURE, "clBuildProgram");
    } else {
      check(build_with("-D WARNING -w"), "clBuildProgram");
      expect(!warned(), "the warning is inhibited");
      expect_equal(answer_of(made), 42);
    }
  }
};
OCLTST_TEST(Warnings,
            .rule = "OpenCL API, section 5.8.6.4: -w inhibits all warnings, and -Werror makes them errors.",
            .severity = ocltst::Severity::kMinor);

}  // namespace
