#include "subject.hpp"

#include <algorithm>
#include <cstring>
#include <sstream>

#include <ocltst/base/version.hpp>

namespace survey {

Subject::Subject(ocltst::Test& running, cl_platform_id its_platform, cl_device_id its_device)
    : test(running), platform(its_platform), device(its_device) {
  if (device ? device == test.host().device : platform == test.host().platform) return;
  prefix_ = device ? fmt::format("device {:?}: ", text(QUERY(CL_DEVICE_NAME)))
                   : fmt::format("platform {:?}: ", text(QUERY(CL_PLATFORM_NAME)));
}

size_t Subject::ask(Query query, void* answer, size_t room) const {
  size_t size = 0;
  const cl_int code = device ? clGetDeviceInfo(device, query.value, room, answer, &size)
                             : clGetPlatformInfo(platform, query.value, room, answer, &size);
  test.check(code, about(fmt::format("clGet{}Info for {}", device ? "Device" : "Platform", query.name)));
  return size;
}

size_t Subject::count_of(Query query, size_t element_size) const {
  const size_t size = ask(query, nullptr, 0);
  expect(size % element_size == 0,
         fmt::format("the {} bytes of {} are a multiple of {}", size, query.name, element_size));
  return size / element_size;
}

void Subject::read(Query query, void* answer, size_t size) const {
  if (size == 0) return;
  test.expect_equal(ask(query, answer, size), size, about(fmt::format("the size of {}", query.name)));
}

bool Subject::flag(Query query) const {
  const auto value = get<cl_bool>(query);
  expect(value <= CL_TRUE, fmt::format("{} is CL_TRUE or CL_FALSE, not {}", query.name, value));
  return value;
}

std::string Subject::text(Query query) const {
  const auto letters = list<char>(query);
  expect(!letters.empty() && letters.back() == '\0', fmt::format("{} ends with a NUL", query.name));
  return letters.data();
}

std::set<std::string> Subject::words(Query query, char separator) const {
  std::set<std::string> found;
  std::istringstream all(text(query));
  for (std::string word; std::getline(all >> std::ws, word, separator);) found.insert(word);
  return found;
}

std::multiset<std::string> Subject::names(Query query) const {
  std::multiset<std::string> found;
  for (const cl_name_version& entry : list<cl_name_version>(query)) {
    expect(std::memchr(entry.name, '\0', sizeof(entry.name)),
           fmt::format("each name in {} ends", query.name));
    found.emplace(entry.name);
  }
  return found;
}

// Lenient, so that a malformed text fails only the rule that is about its form.
int Subject::version() const {
  const std::string said = text(device ? QUERY(CL_DEVICE_VERSION) : QUERY(CL_PLATFORM_VERSION));
  const int number = parse_version(said.substr(0, std::strlen("OpenCL 1.2")) + " ");
  expect(number != 0, fmt::format("{:?} starts with a version", said));
  return number;
}

bool Subject::is_embedded() const { return text(QUERY(CL_DEVICE_PROFILE)) == "EMBEDDED_PROFILE"; }

bool Subject::is_custom() const { return get<cl_device_type>(QUERY(CL_DEVICE_TYPE)) & CL_DEVICE_TYPE_CUSTOM; }

bool Subject::has_extension(const std::string& name) const {
  return words(QUERY(CL_DEVICE_EXTENSIONS)).contains(name);
}

bool Subject::has_feature(const std::string& name) const {
  return names(QUERY(CL_DEVICE_OPENCL_C_FEATURES)).contains(name);
}

std::vector<cl_device_id> Subject::devices(cl_device_type type) const {
  cl_uint count = 0;
  const cl_int code = clGetDeviceIDs(platform, type, 0, nullptr, &count);
  if (code == CL_DEVICE_NOT_FOUND) return {};
  test.check(code, about("clGetDeviceIDs"));
  expect(count > 0, "clGetDeviceIDs finds a device, or returns CL_DEVICE_NOT_FOUND");
  std::vector<cl_device_id> found(count);
  test.check(clGetDeviceIDs(platform, type, count, found.data(), nullptr), about("clGetDeviceIDs"));
  expect(std::ranges::count(found, nullptr) == 0, "clGetDeviceIDs gives as many devices as it counts");
  return found;
}

std::string in_section(std::string_view number, std::string_view requirement) {
  return fmt::format("OpenCL API, section {}: {}.", number, requirement);
}

int parse_version(const std::string& text, std::string_view prefix) {
  const auto version = ocltst::base::version_after(prefix, text);
  if (!version || version->text().size() != std::strlen("1.2")) return 0;
  return text.starts_with(fmt::format("{}{} ", prefix, version->text())) ? version->number() / 10 : 0;
}

}  // namespace survey
