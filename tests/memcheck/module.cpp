// Each sub-test runs one of the scenarios that --param scenarios=A+B names.
#include <ocltst/sdk/test.hpp>

#include "session.hpp"

namespace {

std::vector<std::string> names_in(std::string list) {
  std::vector<std::string> names;
  for (list += '+'; !list.empty(); list.erase(0, list.find('+') + 1))
    names.push_back(list.substr(0, list.find('+')));
  return names;
}

class Scenario : public ocltst::Test {
  ocltst::Param<std::string> scenarios{this, "scenarios", "write_past"};
  ocltst::Axis<int> n{this, "n", ocltst::range(0, static_cast<int>(names_in(*scenarios).size()))};

  void run() override { expect(!run_scenario(names_in(*scenarios)[*n]).empty()); }
};
OCLTST_TEST(Scenario);

}  // namespace
