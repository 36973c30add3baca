#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <ocltst/results/records.hpp>

namespace ocltst::results {

// The lines by which TeamCity, or Jenkins, follows a run. Suites and tests are named as AMD's ocltst names
// them, so that a server keeps their history.
class ServiceMessages {
 public:
  ServiceMessages(const std::string& service, bool names_devices)
      : prefix_("##" + service), names_devices_(names_devices) {}

  std::string about(const Result& result);
  std::string about(const Problem& problem) const;
  std::string end_suite();

  // A server finds a message anywhere in a line, so one in a test's text must be broken up.
  std::string defused(std::string text) const;

 private:
  using Attribute = std::pair<std::string_view, std::string_view>;
  std::string message(std::string_view kind, std::initializer_list<Attribute> attributes) const;

  std::string prefix_;
  bool names_devices_;
  std::string suite_;
};

}  // namespace ocltst::results
