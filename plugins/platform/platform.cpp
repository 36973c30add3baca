// The tests. Each rule is a sub-test for the selected device, and Others applies them all to the rest, so
// that one driver's bug does not hide another's.
#include <algorithm>

#include "subject.hpp"

namespace survey {
namespace {

std::vector<cl_platform_id> all_platforms(ocltst::Test& test) {
  cl_uint count = 0;
  test.OCLTST_CHECK(clGetPlatformIDs(0, nullptr, &count));
  test.expect(count > 0, "there is a platform");
  std::vector<cl_platform_id> found(count);
  test.OCLTST_CHECK(clGetPlatformIDs(count, found.data(), nullptr));
  return found;
}

class Platforms : public ocltst::Test {
  void run() override {
    const auto platforms = all_platforms(*this);
    expect_equal(std::ranges::count(platforms, host().platform), 1, "how often the selected one is listed");
    expect_equal(std::ranges::count(platforms, nullptr), 0, "entries that were counted and not given");

    cl_platform_id first[] = {nullptr, nullptr};
    cl_uint count = 0;
    OCLTST_CHECK(clGetPlatformIDs(1, first, &count));
    expect_equal(first[0], platforms[0], "the first entry of a list of one");
    expect_equal(first[1], nullptr, "what follows a list of one");
    expect_equal(count, platforms.size(), "the number of platforms");
  }
};
OCLTST_TEST(Platforms,
            .rule =
                "OpenCL API, section 4.1: clGetPlatformIDs counts all platforms, and gives as many of them "
                "as there is room for, and no more.",
            .severity = ocltst::Severity::kMinor);

// Logs what a bug report needs.
class Description : public ocltst::Test {
  // cl_loader_info, which ocl-icd had before it got that name.
  void describe_loader() {
    using Ask = cl_int (*)(cl_uint, size_t, void*, size_t*);
    const auto ask = reinterpret_cast<Ask>(clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD"));
    if (!ask) return log("loader: does not describe itself");
    const auto answer = [&](cl_uint name) {
      char text[256] = {};
      return ask(name, sizeof(text) - 1, text, nullptr) == CL_SUCCESS ? std::string(text) : "?";
    };
    enum : cl_uint { kOpenClVersion = 1, kVersion, kName, kVendor };
    log(fmt::format("loader: {} {}, by {}, for {}", answer(kName), answer(kVersion), answer(kVendor),
                    answer(kOpenClVersion)));
  }

  void describe_device(const Subject& d) {
    log(fmt::format("  device: {}, by {}", d.text(QUERY(CL_DEVICE_NAME)), d.text(QUERY(CL_DEVICE_VENDOR))));
    log(fmt::format("    {}, {}, driver {}", d.text(QUERY(CL_DEVICE_VERSION)),
                    d.text(QUERY(CL_DEVICE_PROFILE)), d.text(QUERY(CL_DRIVER_VERSION))));
    log(fmt::format(
        "    {} compute units at {} MHz, {} address bits, {} MiB global, {} KiB constant, {} KiB local",
        d.get<cl_uint>(QUERY(CL_DEVICE_MAX_COMPUTE_UNITS)),
        d.get<cl_uint>(QUERY(CL_DEVICE_MAX_CLOCK_FREQUENCY)), d.get<cl_uint>(QUERY(CL_DEVICE_ADDRESS_BITS)),
        d.get<cl_ulong>(QUERY(CL_DEVICE_GLOBAL_MEM_SIZE)) >> 20,
        d.get<cl_ulong>(QUERY(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)) >> 10,
        d.get<cl_ulong>(QUERY(CL_DEVICE_LOCAL_MEM_SIZE)) >> 10));
    log("    extensions: " + d.text(QUERY(CL_DEVICE_EXTENSIONS)));
  }

  void run() override {
    describe_loader();
    for (cl_platform_id id : all_platforms(*this)) {
      const Subject p(*this, id);
      log(fmt::format("platform: {}, by {}, {}", p.text(QUERY(CL_PLATFORM_NAME)),
                      p.text(QUERY(CL_PLATFORM_VENDOR)), p.text(QUERY(CL_PLATFORM_VERSION))));
      for (cl_device_id one : p.devices()) describe_device(p.with(one));
    }
  }
};
OCLTST_TEST(Description,
            .rule =
                "OpenCL API, sections 4.1 and 4.2: every platform and device answers the queries for its "
                "name, vendor, version, profile, extensions and sizes.",
            .severity = ocltst::Severity::kMinor);

struct RuleSet {
  const char* label;
  std::vector<Rule> (*rules)();
  bool of_devices;
};

constexpr RuleSet kRuleSets[] = {{"platform", platform_rules, false}, {"contexts", context_rules, false},
                                 {"strings", string_rules, true},     {"limits", limit_rules, true},
                                 {"features", feature_rules, true},   {"extensions", extension_rules, true}};

template <size_t kSet>
class Selected : public ocltst::Test {
  Axis<Rule> rule{this, "rule", kRuleSets[kSet].rules()};

  void run() override {
    const Subject subject(*this, host().platform, kRuleSets[kSet].of_devices ? host().device : nullptr);
    require(subject.version() >= rule->since,
            fmt::format("needs OpenCL {}.{}", rule->since / 10, rule->since % 10));
    if (rule->extension) require_extension(rule->extension);
    set_rule(rule->text);
    if (kRuleSets[kSet].rules != context_rules)
      set_cause(fmt::format("{} {}", kRuleSets[kSet].label, rule->label));
    rule->check(subject);
  }
};
ocltst::Traits of_queries(std::string_view section, std::string_view requirement, double timeout = 0) {
  return {.timeout = timeout, .rule = in_section(section, requirement), .severity = ocltst::Severity::kMinor};
}

const ocltst::Register<Selected<0>> platform_info(
    "PlatformInfo", of_queries("4.1", "a platform answers each query in the specified size and form"));
const ocltst::Register<Selected<1>> contexts(
    "Contexts",
    of_queries("4.4", "a context can be made of any available devices, or of a type of device", 10));
const ocltst::Register<Selected<2>> device_strings(
    "DeviceStrings",
    of_queries("4.2", "a device's texts and lists have the specified form, and agree with each other"));
const ocltst::Register<Selected<3>> device_limits(
    "DeviceLimits",
    of_queries("4.2", "each limit of a device is at least what its version and profile require"));
const ocltst::Register<Selected<4>> device_features(
    "DeviceFeatures", of_queries("4.2",
                                 "a device's queries, extensions and features of OpenCL C agree with each "
                                 "other and with its profile"));
const ocltst::Register<Selected<5>> device_extensions(
    "DeviceExtensions", of_queries("4.2", "a device answers the queries of each extension that it lists"));

class Others : public ocltst::Test {
  Axis<RuleSet> set{this, "rules", kRuleSets};

  void run() override {
    std::vector<Subject> others;
    for (cl_platform_id id : all_platforms(*this)) {
      const Subject whole(*this, id);
      if (!set->of_devices && id != host().platform) others.push_back(whole);
      if (!set->of_devices) continue;
      for (cl_device_id one : whole.devices()) {
        if (one != host().device) others.push_back(whole.with(one));
      }
    }
    require(!others.empty(), set->of_devices ? "there is no other device" : "there is no other platform");

    for (const Subject& other : others) {
      for (const Rule& rule : set->rules()) {
        step(other.about(rule.label));
        set_rule(rule.text);
        if (other.version() >= rule.since && (!rule.extension || other.has_extension(rule.extension)))
          rule.check(other);
      }
    }
  }
};
const ocltst::Register<Others> others_test(
    "Others",
    of_queries("4", "every platform and device answers its queries as specified, and takes contexts", 30));

}  // namespace
}  // namespace survey
