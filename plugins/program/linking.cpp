// The API's "Separate Compilation and Linking of Programs" and "Linker Options".
#include "program_test.hpp"

namespace {

// Two units of units.cl, of which the first needs the second.
struct UnitPair {
  const char* label;
  const char* user;
  const char* provider;
};

constexpr UnitPair kFunctionUnits{"function", "CALLER", "CALLEE"};
constexpr UnitPair kConstantUnits{"constant", "READER", "TABLE"};
constexpr UnitPair kKernelUnits{"kernel", "KERNEL_CALLER", "KERNEL_CALLEE"};

enum class Route { kDirect, kReversed, kLibrary, kNestedLibrary, kOneLibrary };

class LinkTest : public ProgramTest {
 protected:
  void open() override {
    ProgramTest::open();
    require_linker();
  }

  // The units are released before the result is used.
  cl::Program link_by(Route route, const char* user, const char* provider) {
    const auto library = [&](const std::vector<cl::Program>& inputs) {
      return linked(inputs, "-create-library");
    };
    const cl::Program first = unit(user), second = unit(provider);
    if (route == Route::kDirect) return linked({first, second});
    if (route == Route::kReversed) return linked({second, first});
    if (route == Route::kLibrary) return linked({first, library({second})});
    if (route == Route::kNestedLibrary) return linked({first, library({library({second})})});
    return linked({library({first, second})});
  }
};

class Link : public LinkTest {
  Axis<UnitPair> units{this, "symbol", {kFunctionUnits, kConstantUnits, kKernelUnits}};
  Axis<Route> route{this, "route", {{"direct", Route::kDirect}}};
  Block routes{this, units.with({kFunctionUnits}),
               route.with({{"reversed", Route::kReversed},
                           {"library", Route::kLibrary},
                           {"nested_library", Route::kNestedLibrary},
                           {"one_library", Route::kOneLibrary}})};

  void run() override { expect_equal(answer_of(link_by(*route, units->user, units->provider)), 1234); }
};
OCLTST_TEST(Link, .rule =
                      "OpenCL API, section 5.8.5: a link gives each unit the functions and variables that "
                      "another defines, in any order and through libraries.");

class LinkTwice : public LinkTest {
  void run() override {
    const cl::Program caller = unit("CALLER");
    const cl::Program first = linked({caller, unit("CALLEE")}),
                      second = linked({caller, unit("OTHER_CALLEE")});
    expect_equal(answer_of(first), 1234, "the first link");
    expect_equal(answer_of(second), 1434, "the second link");
    expect_binary_type(caller, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  }
};
OCLTST_TEST(LinkTwice, .rule =
                           "OpenCL API, section 5.8.5: a link makes a new program and leaves its inputs as "
                           "they were, so they can be linked again.");

class LinkInfo : public LinkTest {
  Axis<std::string> options{this, "result", {{"executable", ""}, {"library", "-create-library"}}};

  void run() override {
    const cl::Program result = linked({unit("CALLER"), unit("CALLEE")}, *options);
    expect_status(result, CL_BUILD_SUCCESS);
    expect_binary_type(result,
                       options->empty() ? CL_PROGRAM_BINARY_TYPE_EXECUTABLE : CL_PROGRAM_BINARY_TYPE_LIBRARY);
    expect_equal(value_from<cl_device_id>(about(result, CL_PROGRAM_DEVICES)), device()(),
                 "CL_PROGRAM_DEVICES");
    expect_equal(text_from(about_build(result, CL_PROGRAM_BUILD_OPTIONS)), *options,
                 "CL_PROGRAM_BUILD_OPTIONS");
    if (options->empty()) expect_equal(text_from(about(result, CL_PROGRAM_KERNEL_NAMES)), "answer");
  }
};
OCLTST_TEST(LinkInfo,
            .rule =
                "OpenCL API, section 5.8.9: a linked program tells its status, binary type, devices and "
                "kernels, and in CL_PROGRAM_BUILD_OPTIONS the options of the link.",
            .severity = ocltst::Severity::kMinor);

class LinkOptions : public LinkTest {
  Axis<std::string> option{this,
                           "option",
                           {{"denorms_are_zero", "-cl-denorms-are-zero"},
                            {"no_signed_zeros", "-cl-no-signed-zeros"},
                            {"unsafe_math", "-cl-unsafe-math-optimizations"},
                            {"finite_math", "-cl-finite-math-only"},
                            {"relaxed", "-cl-fast-relaxed-math"}}};

  void run() override {
    const std::vector inputs{unit("CALLER"),
                             linked({unit("CALLEE")}, "-create-library -enable-link-options")};
    std::string spelling = *option;
    if (option.label() == "no_signed_zeros" &&
        try_link(inputs, spelling).error == CL_INVALID_LINKER_OPTIONS) {
      warn("the linker refuses " + spelling + ", which older specifications spell with \"zeroes\"");
      spelling = "-cl-no-signed-zeroes";
    }
    expect_equal(answer_of(linked(inputs, spelling)), 1234);
  }
};
OCLTST_TEST(LinkOptions, .rule =
                             "OpenCL API, section 5.8.7.2: clLinkProgram accepts the math options, such as "
                             "-cl-denorms-are-zero and -cl-fast-relaxed-math, when it links an executable.");

// The text has been disputed, and the conformance tests read it so.
class LinkFailure : public LinkTest {
  Axis<std::vector<std::string>> units{this,
                                       "mistake",
                                       {{"undefined_function", {"OTHER_CALLER"}},
                                        {"undefined_constant", {"READER"}},
                                        {"defined_twice", {"OTHER_CALLER", "OTHER_CALLEE", "OTHER_CALLEE"}}}};

  void run() override {
    std::vector<cl::Program> inputs(units->size());
    for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = unit(units->at(i));

    const ocltst::Build link = try_link(inputs);

    // C99, 6.9 asks for no diagnostic, and the conformance tests ask for one only for a function.
    require(link.error != CL_SUCCESS || units.label() == "undefined_function", "the linker accepts this");
    expect_error(link.error, CL_LINK_PROGRAM_FAILURE, "clLinkProgram");
    expect_not_null(link.program(), "the program of a failed link, whose log can be read");
    expect_status(link.program, CL_BUILD_ERROR);
    if (link.program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device()).empty()) warn("the log is empty");
  }
};
OCLTST_TEST(
    LinkFailure,
    .rule =
        "OpenCL API, section 5.8.5: if a link can begin, clLinkProgram returns a program even when it fails "
        "with CL_LINK_PROGRAM_FAILURE. That program has the status CL_BUILD_ERROR and the linker's log.",
    .severity = ocltst::Severity::kMajor);

class LinkPrintf : public LinkTest {
  Axis<bool> second_kernel{this, "printers", {{"function", false}}};
  Axis<Route> route{
      this,
      "route",
      {{"direct", Route::kDirect}, {"reversed", Route::kReversed}, {"library", Route::kLibrary}}};
  Block kernels{this, second_kernel.with({{"kernels", true}}), route.with({{"direct", Route::kDirect}})};

  void run() override {
    const cl::Program result =
        *second_kernel ? linked({unit("PRINTING_KERNEL"), unit("PRINTING_CALLER"), unit("PRINTING_CALLEE")})
                       : link_by(*route, "PRINTING_CALLER", "PRINTING_CALLEE");

    expect_equal(printed_by(result, "greet"),
                 "first unit 30 before\nsecond unit 1f between\nafter, first unit\n");
    if (*second_kernel) expect_equal(printed_by(result, "part"), "kernel of another unit 30\n");
  }

  std::string printed_by(const cl::Program& result, const char* name) {
    const cl::Kernel printer = kernel(result, name);
    return ocltst::printed_by([&] {
      launch(printer, 1, 30);
      queue().finish();
    });
  }
};
OCLTST_TEST(LinkPrintf, .rule =
                            "OpenCL API, section 5.8.5: printf works in each of several linked units, with "
                            "that unit's own strings.");

}  // namespace
