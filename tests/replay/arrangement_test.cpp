// The waits that a part of a capture gets in the place of the calls that are out.
#include <ocltst/replay/script/arrangement.hpp>

#include "capturing.hpp"

namespace ocltst::testing {
namespace {

class Arranging : public Capturing {
 protected:
  // The names of the calls that are made, with spaces between.
  std::string calls_without(std::string_view function) const {
    replay::Script script = replay::load_capture(folder / "run/capture.trace");
    replay::Selection wanted;
    for (const replay::Step& step : script.steps)
      wanted.push_back(step.kind != replay::Step::Kind::call || step.function->name != function);
    const replay::Selection closed = replay::Selector(script).closed(wanted).value();
    replay::arrange(script, {}, {closed});
    std::string names;
    for (const replay::Step& step : script.steps) {
      if (step.kind == replay::Step::Kind::call) names += step.function->name + " ";
    }
    return names;
  }
};

TEST_F(Arranging, CommandsThatAUserEventKeptInOrderStayInOrder) {
  capture("gated");
  EXPECT_THAT(calls_without("clCreateUserEvent"),
              HasSubstr("clEnqueueFillBuffer clWaitForEvents clEnqueueReadBuffer"));
  EXPECT_THAT(calls_without("clFinish"),
              HasSubstr("clEnqueueReadBuffer clWaitForEvents clSetUserEventStatus"));
}

}  // namespace
}  // namespace ocltst::testing
