// Every shipped test has a rule, and real failures on PoCL 3.1 are explained truly.
#include <dlfcn.h>

#include <map>

#include <ocltst/abi/module.h>
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::MatchesRegex;
using RuleByTest = std::map<std::string, std::string>;

constexpr const char* kRuleForm =
    R"re(((OpenCL API|OpenCL C|SPIR-V environment), sections? [0-9A-H][0-9.]*( and [0-9A-H][0-9.]*)?)re"
    R"re(|cl_[a-z_]+, section "[^"]+"): [^ ].{10,}\.)re";

// A folder of kernel test files is listed by its adapter.
RuleByTest rules_in(const fs::path& module) {
  const bool is_folder = fs::is_directory(module);
  const fs::path library = is_folder ? build_dir() / "lib/ocltst/adapters/libkerneltests.so" : module;
  void* const handle = dlopen(library.c_str(), RTLD_NOW);
  if (handle == nullptr) throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe): one thread.
  const auto* entry = static_cast<const ocltst_module*>(dlsym(handle, "ocltst_module_entry"));

  RuleByTest rules;
  const ocltst_listing listing{
      .size = sizeof(listing),
      .host_data = &rules,
      .source_path = is_folder ? module.c_str() : nullptr,
      .param = [](const ocltst_listing*, const char*) -> const char* { return nullptr; },
      .add_test =
          [](const ocltst_listing* to, const ocltst_test_info* test) {
            const char* const rule = test->explanation != nullptr ? test->explanation->rule : nullptr;
            static_cast<RuleByTest*>(to->host_data)->emplace(test->name, rule != nullptr ? rule : "");
          },
      .refuse = [](const ocltst_listing*, const char* why) { ADD_FAILURE() << why; }};
  entry->close(entry->open(&listing));
  return rules;
}

TEST(Rules, EveryShippedTestHasOneWithItsSection) {
  size_t modules = 0;
  for (const fs::path& module : fs::directory_iterator(build_dir() / "lib/ocltst/modules")) {
    const RuleByTest rules = rules_in(module);
    EXPECT_THAT(rules, Not(IsEmpty())) << module;
    for (const auto& [test, rule] : rules)
      EXPECT_THAT(rule, MatchesRegex(kRuleForm)) << module << ": " << test;
    ++modules;
  }
  EXPECT_GT(modules, 20);
}

class Explanations : public Sandbox {
 protected:
  void SetUp() override {
    if (!is_pocl("3.1")) GTEST_SKIP() << "these are the bugs of PoCL 3.1";
  }

  void run(std::initializer_list<std::string> ids, const std::string& options = "") {
    std::string arguments = options;
    for (const std::string& id : ids) arguments += " -m " + id.substr(0, id.find('/')) + " -t " + id;
    outcome_ = ocltst(arguments);
  }

  std::string field(std::string_view id_suffix, const char* name) const {
    return outcome_.result(id_suffix).value(name, "");
  }

  void expect_failure(std::string_view id_suffix, const char* severity, const char* in_rule,
                      const char* in_message = "") const {
    SCOPED_TRACE(outcome_.result(id_suffix).dump());
    EXPECT_EQ(field(id_suffix, "severity"), severity);
    EXPECT_THAT(field(id_suffix, "rule"), AllOf(MatchesRegex(kRuleForm), HasSubstr(in_rule)));
    EXPECT_THAT(field(id_suffix, "message"), HasSubstr(in_message));
  }

 private:
  Outcome outcome_;
};

TEST_F(Explanations, AnErrorTestShowsItsInvalidArgument) {
  run({"errors/clCreateImage/width_zero", "errors/clCreateImage/row_pitch_short",
       "errors/clBuildProgram/null_device", "errors/clEnqueueReadBuffer/src_wrong_kind",
       "commandbuffer/clCreateCommandBufferKHR/null_queue"});
  expect_failure("width_zero", "minor",
                 "section 5.3.1: clCreateImage returns CL_INVALID_IMAGE_SIZE or CL_INVALID_IMAGE_DESCRIPTOR "
                 "if a dimension of the image is 0.",
                 "clCreateImage with image_desc->image_width = 0: expected");
  expect_failure("row_pitch_short", "major", "the row pitch is less than",
                 "image_desc->image_row_pitch = 60");
  expect_failure("src_wrong_kind", "major", "CL_INVALID_MEM_OBJECT",
                 "with buffer = <a CL_MEM_OBJECT_IMAGE2D");
  // These two crash.
  expect_failure("null_device", "major", "section 5.8.4: clBuildProgram returns CL_INVALID_DEVICE",
                 "with device_list = {NULL}");
  expect_failure("null_queue", "major", "section 5.17.3", "with queues = {NULL}");
}

TEST_F(Explanations, ACrashOfTheValidCallIsCritical) {
  run({"errors/clEnqueueWaitForEvents/count_zero"});
  expect_failure("count_zero", "critical", "clEnqueueWaitForEvents succeeds when its arguments are valid.");
}

TEST_F(Explanations, OneConditionIsOneCauseAndTwoAreTwo) {
  run({"errors/clCreateImage/too_wide", "errors/clCreateImage3D/too_deep",
       "errors/clCreateImage/row_pitch_short", "errors/clCreateImage/row_pitch_without_pointer"});
  EXPECT_EQ(field("too_wide", "cause"), field("too_deep", "cause"));
  EXPECT_NE(field("row_pitch_short", "cause"), field("row_pitch_without_pointer", "cause"));
}

TEST_F(Explanations, OnlyAWrongEdgeValueIsMinor) {
  write("planted.cl",
        "#undef floor\n#define floor(x) ((x) == 0 ? 1 : (x) > 100 && (x) < 200 ? 0 : rint(x) - (rint(x) > "
        "(x)))\n");
  run({"accuracy/Scalar/fract-float", "accuracy/Scalar/floor-float"},
      "--param prelude=planted.cl --param inputs=4096");
  expect_failure("fract-float", "minor", "for float, fract is exact or correctly rounded.", "fract(-inf)");
  // Its zeros are wrong too, and by more.
  expect_failure("floor-float", "critical", "for float, floor is exact", "gave 0 for 1");

  run({"builtins/Geometric/normalize_nan-float"});
  expect_failure("normalize_nan-float", "minor", "7.5.1: normalize gives a NaN in every lane");
}

TEST_F(Explanations, AQuerysDetailIsMinorAndWrongDataCritical) {
  run({"events/EventInfo/task", "images/HostPitches/1d_array-slice-read",
       "images/SamplerObject/properties-defaults"});
  expect_failure("task", "minor", "OpenCL API, section 5.11.1");
  expect_failure("1d_array-slice-read", "critical", "OpenCL API, section 5.3.4");
  // A test of queries, whose valid call is refused.
  expect_failure("properties-defaults", "major", "OpenCL API, sections 5.7.1 and 5.7.2");
}

TEST_F(Explanations, AKernelTestFileGivesItsOwn) {
  const std::string test = "kernel_name: k\narg_out: 0 buffer int[1] 2\n";
  write("two.cl",
        "/*!\n[config]\nrule: OpenCL C, section 6.5.1: one and one \\\nmake two, in any type.\n[test]\nname: "
        "plain\n" +
            test +
            "[test]\nname: own\nseverity: Minor\nrule: OpenCL C, section 6.5.15: an assignment stores its "
            "value.\n" +
            test + "!*/\nkernel void k(global int* out) { *out = 3; }\n");
  run({}, "-m two.cl");
  expect_failure("plain", "critical", "one and one");
  expect_failure("own", "minor", "an assignment stores");

  write("bad.cl", "/*!\n[config]\nseverity: awful\n!*/\n");
  const nlohmann::json bad = ocltst("-m bad.cl").result();
  EXPECT_THAT(bad.value("message", ""), HasSubstr("critical, major or minor"));
  EXPECT_FALSE(bad.contains("rule"));
}

}  // namespace
}  // namespace ocltst::testing
