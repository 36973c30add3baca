// The rules of this module hold for every platform or device, not only for the one that a run selected.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include <ocltst/sdk/test.hpp>

namespace survey {

struct Query {
  cl_uint value;
  const char* name;
};
#define QUERY(name) \
  survey::Query { name, #name }

// A device, or with no device a platform. Each query checks the size of its answer.
class Subject {
 public:
  Subject(ocltst::Test& running, cl_platform_id its_platform, cl_device_id its_device = nullptr);

  template <class T>
  std::vector<T> list(Query query) const {
    auto values = ocltst::poisoned<T>(count_of(query, sizeof(T)));
    read(query, values.data(), values.size() * sizeof(T));
    return values;
  }
  template <class T>
  T get(Query query) const {
    auto value = ocltst::poisoned<T>(1);
    read(query, value.data(), sizeof(T));
    return value[0];
  }
  bool flag(Query query) const;
  std::string text(Query query) const;
  std::set<std::string> words(Query query, char separator = ' ') const;
  // Of an array of cl_name_version.
  std::multiset<std::string> names(Query query) const;

  // 12 is OpenCL 1.2.
  int version() const;
  bool is_embedded() const;
  bool is_custom() const;
  bool has_compiler() const { return flag(QUERY(CL_DEVICE_COMPILER_AVAILABLE)); }
  bool has_extension(const std::string& name) const;
  bool has_feature(const std::string& name) const;
  bool has_int64() const { return !is_embedded() || has_extension("cles_khr_int64"); }

  // Of the platform. None is legal.
  std::vector<cl_device_id> devices(cl_device_type type = CL_DEVICE_TYPE_ALL) const;
  Subject with(cl_device_id other) const { return {test, platform, other}; }

  // Failures name the subject, unless it is the selected one.
  std::string about(std::string_view what) const { return prefix_ + std::string(what); }
  void expect(bool holds, std::string_view what, ocltst::Where where = ocltst::Where::current()) const {
    test.expect(holds, about(what), where);
  }

  ocltst::Test& test;
  cl_platform_id platform;
  cl_device_id device;

 private:
  size_t ask(Query query, void* answer, size_t room) const;
  size_t count_of(Query query, size_t element_size) const;
  void read(Query query, void* answer, size_t size) const;

  std::string prefix_;
};

// The version in "OpenCL 1.2 ...", as 12, if the text has the specified form; else 0.
int parse_version(const std::string& text, std::string_view prefix = "OpenCL ");

struct Rule {
  std::string label;
  int since;
  std::string text;  // The requirement, with its section.
  std::function<void(const Subject&)> check;
  const char* extension = nullptr;  // Without it the rule does not apply.
};

// "OpenCL API, section 4.2: REQUIREMENT."
std::string in_section(std::string_view number, std::string_view requirement);

// A rule's place is its sub-test's number, so new ones go last.
std::vector<Rule> platform_rules();
std::vector<Rule> context_rules();
std::vector<Rule> string_rules();
std::vector<Rule> limit_rules();
std::vector<Rule> feature_rules();
std::vector<Rule> extension_rules();

}  // namespace survey
