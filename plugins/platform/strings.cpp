// The texts and lists in "Querying Platform Info" and "Querying Devices".
#include <algorithm>

#include "subject.hpp"

namespace survey {
namespace {

using Check = std::function<void(const Subject&)>;

Check is_present(Query query) {
  return [=](const Subject& s) {
    const std::string text = s.text(query);
    s.expect(text.find_first_not_of(' ') != std::string::npos, fmt::format("{} is not empty", query.name));
    if (s.list<char>(query).size() > text.size() + 1)
      s.test.warn(s.about(query.name) + " goes on after its NUL");
  };
}

Check is_profile(Query query) {
  return [=](const Subject& s) {
    const std::string text = s.text(query);
    s.expect(text == "FULL_PROFILE" || text == "EMBEDDED_PROFILE", fmt::format("{:?} is a profile", text));
  };
}

Check is_version(Query query) {
  return [=](const Subject& s) {
    const std::string text = s.text(query);
    const int version = parse_version(text);
    s.expect(version != 0, fmt::format("{:?} has the form \"OpenCL <major>.<minor> <anything>\"", text));
    const bool released = std::set{10, 11, 12, 20, 21, 22, 30, 31}.contains(version);
    s.expect(released || version > 31, fmt::format("{:?} names a version that exists", text));
  };
}

int short_version(cl_version version) { return CL_VERSION_MAJOR(version) * 10 + CL_VERSION_MINOR(version); }

Check matches_version(Query numeric) {
  return [=](const Subject& s) {
    s.test.expect_equal(short_version(s.get<cl_version>(numeric)), s.version(), s.about(numeric.name));
  };
}

Check is_list_of_names(Query query) {
  return [=](const Subject& s) {
    for (const std::string& name : s.words(query)) {
      s.expect(std::ranges::all_of(name, [](char letter) { return letter > ' ' && letter <= '~'; }),
               fmt::format("{:?} in {} is one name", name, query.name));
    }
  };
}

Check lists_the_same(Query text, Query array, char separator = ' ') {
  return [=](const Subject& s) {
    const auto words = s.words(text, separator);
    const auto names = s.names(array);
    for (const std::string& word : words) {
      s.test.expect_equal(names.count(word), 1,
                          s.about(fmt::format("how often {} has {:?}", array.name, word)));
    }
    for (const std::string& name : names)
      s.expect(words.contains(name), fmt::format("{} has {:?}", text.name, name));
  };
}

void check_common_extensions(const Subject& p) {
  const auto devices = p.devices();
  if (devices.empty()) return;
  const auto listed = p.words(QUERY(CL_PLATFORM_EXTENSIONS));
  for (const std::string& name : p.with(devices[0]).words(QUERY(CL_DEVICE_EXTENSIONS))) {
    if (!std::ranges::all_of(devices, [&](cl_device_id one) { return p.with(one).has_extension(name); }))
      continue;
    // A driver may have other kinds of device, which this machine lacks.
    if (!listed.contains(name))
      return p.test.warn(p.about("the platform omits " + name + ", which all its devices have"));
  }
}

void check_devices(const Subject& p) {
  const auto devices = p.devices();
  p.test.expect_equal(p.devices(CL_DEVICE_TYPE_DEFAULT).size(), devices.empty() ? 0 : 1,
                      p.about("default devices"));
  for (cl_device_id one : devices) {
    p.test.expect_equal(std::ranges::count(devices, one), 1, p.about("how often a device is listed"));
    p.test.expect_equal(p.with(one).get<cl_platform_id>(QUERY(CL_DEVICE_PLATFORM)), p.platform,
                        p.about("CL_DEVICE_PLATFORM"));
  }
}

void check_host_timer(const Subject& p) {
  const auto resolution = p.get<cl_ulong>(QUERY(CL_PLATFORM_HOST_TIMER_RESOLUTION));
  p.expect(resolution != 0 || p.version() >= 30, "OpenCL 2.1 and 2.2 have a host timer");
  for (cl_device_id one : p.devices()) {
    cl_ulong time = 0;
    p.test.expect_error(clGetHostTimer(one, &time), resolution != 0 ? CL_SUCCESS : CL_INVALID_OPERATION,
                        p.about(fmt::format("clGetHostTimer, with a resolution of {}", resolution)));
  }
}

void check_c_version(const Subject& d) {
  const std::string text = d.text(QUERY(CL_DEVICE_OPENCL_C_VERSION));
  if (text.empty() && !d.has_compiler()) return;
  const int version = parse_version(text, "OpenCL C ");
  d.expect(version != 0, fmt::format("{:?} has the form \"OpenCL C <major>.<minor> <anything>\"", text));
  const int least = d.version() >= 30 ? 12 : std::min(d.version(), 20);
  d.expect(version >= least, fmt::format("{:?} is at least {}.{}", text, least / 10, least % 10));
}

void check_all_c_versions(const Subject& d) {
  std::set<int> listed;
  for (const cl_name_version& entry : d.list<cl_name_version>(QUERY(CL_DEVICE_OPENCL_C_ALL_VERSIONS))) {
    listed.insert(short_version(entry.version));
  }
  for (const std::string& name : d.names(QUERY(CL_DEVICE_OPENCL_C_ALL_VERSIONS))) {
    d.test.expect_equal(name, "OpenCL C", d.about("a name in CL_DEVICE_OPENCL_C_ALL_VERSIONS"));
  }
  if (!d.has_compiler()) return;
  const int newest_compatible = parse_version(d.text(QUERY(CL_DEVICE_OPENCL_C_VERSION)) + " ", "OpenCL C ");
  for (const int needed : {10, 11, 12, 30, std::min(d.version(), 31), newest_compatible}) {
    d.expect(listed.contains(needed),
             fmt::format("CL_DEVICE_OPENCL_C_ALL_VERSIONS has {}.{}", needed / 10, needed % 10));
  }
}

void check_il_versions(const Subject& d) {
  const auto words = d.words(QUERY(CL_DEVICE_IL_VERSION));
  const int newest_needed = d.version() == 21 ? 0 : d.version() == 22 ? 2 : d.version() == 30 ? -1 : 4;
  for (int minor = 0; minor <= newest_needed && d.has_compiler(); ++minor) {
    d.expect(words.contains(fmt::format("SPIR-V_1.{}", minor)),
             fmt::format("the device takes SPIR-V 1.{}", minor));
  }
  if (d.version() < 30) return;
  std::set<std::string> listed;
  for (const cl_name_version& il : d.list<cl_name_version>(QUERY(CL_DEVICE_ILS_WITH_VERSION))) {
    listed.insert(
        fmt::format("{:.63}_{}.{}", il.name, CL_VERSION_MAJOR(il.version), CL_VERSION_MINOR(il.version)));
  }
  d.expect(listed == words,
           fmt::format("CL_DEVICE_ILS_WITH_VERSION matches {:?}", d.text(QUERY(CL_DEVICE_IL_VERSION))));
}

}  // namespace

std::vector<Rule> platform_rules() {
  return {
      {"name", 10, in_section("4.1", "CL_PLATFORM_NAME is a text that ends with a NUL and is not empty"),
       is_present(QUERY(CL_PLATFORM_NAME))},
      {"vendor", 10, in_section("4.1", "CL_PLATFORM_VENDOR is a text that ends with a NUL and is not empty"),
       is_present(QUERY(CL_PLATFORM_VENDOR))},
      {"profile", 10, in_section("4.1", "CL_PLATFORM_PROFILE is FULL_PROFILE or EMBEDDED_PROFILE"),
       is_profile(QUERY(CL_PLATFORM_PROFILE))},
      {"version", 10,
       in_section(
           "4.1",
           "CL_PLATFORM_VERSION is OpenCL, a space, a major.minor version that exists, a space and any text"),
       is_version(QUERY(CL_PLATFORM_VERSION))},
      {"numeric_version", 30,
       in_section("4.1", "CL_PLATFORM_NUMERIC_VERSION has the version of CL_PLATFORM_VERSION"),
       matches_version(QUERY(CL_PLATFORM_NUMERIC_VERSION))},
      {"extensions", 10,
       in_section("4.1", "CL_PLATFORM_EXTENSIONS is a list of names with spaces between them"),
       [](const Subject& p) {
         is_list_of_names(QUERY(CL_PLATFORM_EXTENSIONS))(p);
         check_common_extensions(p);
       }},
      {"extensions_with_version", 30,
       in_section(
           "4.1",
           "CL_PLATFORM_EXTENSIONS_WITH_VERSION has each name of CL_PLATFORM_EXTENSIONS once, and no other"),
       lists_the_same(QUERY(CL_PLATFORM_EXTENSIONS), QUERY(CL_PLATFORM_EXTENSIONS_WITH_VERSION))},
      {"devices", 10,
       in_section("4.2",
                  "clGetDeviceIDs lists each device of the platform once, and one of them is the default"),
       check_devices},
      {"host_timer", 21,
       in_section("4.1",
                  "CL_PLATFORM_HOST_TIMER_RESOLUTION is 0 just if clGetHostTimer returns "
                  "CL_INVALID_OPERATION, which OpenCL 2.1 and 2.2 do not allow"),
       check_host_timer},
  };
}

std::vector<Rule> string_rules() {
  return {
      {"name", 10, in_section("4.2", "CL_DEVICE_NAME is a text that ends with a NUL and is not empty"),
       is_present(QUERY(CL_DEVICE_NAME))},
      {"vendor", 10, in_section("4.2", "CL_DEVICE_VENDOR is a text that ends with a NUL and is not empty"),
       is_present(QUERY(CL_DEVICE_VENDOR))},
      {"driver_version", 10,
       in_section("4.2", "CL_DRIVER_VERSION is a text that ends with a NUL and is not empty"),
       is_present(QUERY(CL_DRIVER_VERSION))},
      {"profile", 10, in_section("4.2", "CL_DEVICE_PROFILE is FULL_PROFILE or EMBEDDED_PROFILE"),
       is_profile(QUERY(CL_DEVICE_PROFILE))},
      {"version", 10,
       in_section(
           "4.2",
           "CL_DEVICE_VERSION is OpenCL, a space, a major.minor version that exists, a space and any text"),
       is_version(QUERY(CL_DEVICE_VERSION))},
      {"numeric_version", 30,
       in_section("4.2", "CL_DEVICE_NUMERIC_VERSION has the version of CL_DEVICE_VERSION"),
       matches_version(QUERY(CL_DEVICE_NUMERIC_VERSION))},
      {"c_version", 11,
       in_section("4.2",
                  "CL_DEVICE_OPENCL_C_VERSION is OpenCL C, a space, at least the major.minor version that "
                  "the device's own requires, a space and any text"),
       check_c_version},
      {"all_c_versions", 30,
       in_section("4.2",
                  "CL_DEVICE_OPENCL_C_ALL_VERSIONS has 1.0, 1.1, 1.2, 3.0, the device's own version and that "
                  "of CL_DEVICE_OPENCL_C_VERSION, each named OpenCL C"),
       check_all_c_versions},
      {"extensions", 10,
       in_section("4.2", "CL_DEVICE_EXTENSIONS is a list of names with spaces between them"),
       is_list_of_names(QUERY(CL_DEVICE_EXTENSIONS))},
      {"extensions_with_version", 30,
       in_section(
           "4.2",
           "CL_DEVICE_EXTENSIONS_WITH_VERSION has each name of CL_DEVICE_EXTENSIONS once, and no other"),
       lists_the_same(QUERY(CL_DEVICE_EXTENSIONS), QUERY(CL_DEVICE_EXTENSIONS_WITH_VERSION))},
      {"built_in_kernels", 30,
       in_section("4.2",
                  "CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION has each name of CL_DEVICE_BUILT_IN_KERNELS once, "
                  "and no other"),
       lists_the_same(QUERY(CL_DEVICE_BUILT_IN_KERNELS), QUERY(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION),
                      ';')},
      {"il_versions", 21,
       in_section("4.2",
                  "CL_DEVICE_IL_VERSION has each version of SPIR-V that the device's version requires, and "
                  "CL_DEVICE_ILS_WITH_VERSION has the same"),
       check_il_versions},
  };
}

}  // namespace survey
