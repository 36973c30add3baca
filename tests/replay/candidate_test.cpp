// Scripts that come from no file, and patches.
#include <ocltst/base/files.hpp>
#include <ocltst/replay/emit/c_source.hpp>
#include <ocltst/replay/judge/replay_rig.hpp>
#include <ocltst/replay/script/analysis.hpp>
#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/demand.hpp>
#include <ocltst/runner/run/plan.hpp>

#include "capturing.hpp"

namespace ocltst::testing {
namespace {

using namespace replay;

// Writes "abcd" to a buffer of eight bytes, and expects to read it back.
class HandMadeScript : public Capturing {
 protected:
  HandMadeScript() {
    const Operand null = number_operand(0, "NULL");
    const Operand device = variable_operand(device_variable);
    const Operand context = make("clCreateContext", {"context", api::Type::context},
                                 {null, number_operand(1), array_operand("cl_device_id[]", {device})});
    const Operand queue = make("clCreateCommandQueue", {"queue", api::Type::queue}, {context, device, {}});
    const Operand buffer =
        make("clCreateBuffer", {"buffer", api::Type::mem, 8}, {context, {}, number_operand(8)});
    const auto transfer = [&](const char* function, const Operand& block) {
      return call(function, {queue, buffer, number_operand(CL_TRUE), {}, number_operand(4), block});
    };
    transfer("clEnqueueWriteBuffer",
             variable_operand(script.add_variable({"input", api::Type::host, 4, input})));
    const Operand output = variable_operand(script.add_variable({"output", api::Type::host, 4}));
    const Index read = transfer("clEnqueueReadBuffer", output);
    script.add_step({.kind = Step::Kind::expect,
                     .function = script.steps[read].function,
                     .leader = read,
                     .pointer = output,
                     .data = script.add_data("abcd"),
                     .rows = {4}});
    analyse(script);
  }

  Outcome run_as(const Candidate& candidate) {
    arrange(script, {}, decoded_candidate(encoded(candidate)));
    base::write_file(folder / "out.c", c_source(script, {.platform = "Portable Computing Language"}));
    return run_c();
  }

  Script script;
  Index input = script.add_data("abcd");
  static constexpr Index creation = 2;

 private:
  Index call(const char* function, std::vector<Operand> operands, Index result = none) {
    return script.add_step({.function = api::find_function(function),
                            .operands = std::move(operands),
                            .result = result,
                            .status = CL_SUCCESS});
  }

  Operand make(const char* function, Variable made, std::vector<Operand> operands) {
    const Index result = script.add_variable(std::move(made));
    call(function, std::move(operands), result);
    return variable_operand(result);
  }
};

TEST_F(HandMadeScript, RunsAsC) {
  EXPECT_FALSE(find_demand(script));
  EXPECT_EQ(Selector(script).needed_by(4), Selection({true, true, true, true, true, false}));
  EXPECT_EQ(run_as({}).out, "passed\n");
}

TEST_F(HandMadeScript, TakesOtherData) {
  EXPECT_THAT(run_as({.patches = {other_data(input, "ab")}}).out,
              HasSubstr("byte 2 of output: expected 0x63, got 0x61"));
}

TEST_F(HandMadeScript, TakesAnotherNumber) {
  EXPECT_EQ(run_as({.patches = {other_number(creation, 2, 4)}}).out, "passed\n");
  EXPECT_THAT(read("out.c"), HasSubstr("clCreateBuffer(context, 0, 4, "));
  EXPECT_EQ(script.variables[script.steps[creation].result].size, 4);
}

TEST_F(HandMadeScript, RefusesWhatDoesNotFit) {
  for (const Patch& patch :
       {other_data(9, "a"), other_data(input, ""), other_number(9, 0, 1), other_number(creation, 9, 1),
        other_number(creation, 0, 1), other_number(creation, 2, 1, 0), other_text(creation, 2, "a")})
    EXPECT_THROW(apply_patches(script, {patch}), std::invalid_argument);
  EXPECT_THAT([&] { arrange(script, {}, {Selection(1)}); },
              ::testing::ThrowsMessage<std::runtime_error>("the script has changed"));
}

class Patching : public Capturing {};

TEST_F(Patching, ReachesThePlayer) {
  capture("floats");
  const auto path = folder / "run/capture.trace";
  const Script script = load_capture(path);
  const auto with_part = [&](api::Part part) {
    const Step& step =
        *std::ranges::find_if(script.steps, [&](const Step& one) { return one.operand(part); });
    return std::pair(step.origin, step.function->position_of(part).value());
  };
  const ReplaySide side(runner::configuration_of({}), {.platform = "portable"});
  ReplayRig rig(1);
  const auto symptom_with = [&](std::vector<Patch> patches) {
    const ReplayOutcome outcome = rig.run({path, &side, {}, {.patches = std::move(patches)}}, 120);
    return outcome.is_same() ? "same" : outcome.symptom();
  };
  const auto [creation, source] = with_part(api::Part::source);
  const auto [build, options] = with_part(api::Part::options);
  const auto [launch, global_size] = with_part(api::Part::global_size);
  const Patch shorter =
      other_text(creation, source,
                 "kernel void scale(global float* p) { p[get_global_id(0)] = get_global_id(0) * BY; }");
  EXPECT_EQ(symptom_with({shorter, other_text(build, options, "-DBY=1")}), "same");
  EXPECT_THAT(symptom_with({shorter, other_text(build, options, "-DBY=2")}), HasSubstr("bytes differ"));
  EXPECT_THAT(symptom_with({other_number(launch, global_size, 32, 0)}), HasSubstr("bytes differ"));
}

}  // namespace
}  // namespace ocltst::testing
