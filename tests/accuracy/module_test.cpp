#include <fmt/core.h>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class AccuracyModule : public Sandbox {
 protected:
  // In the kernels, `function` of `type` then gives `value` where `condition` holds.
  void plant(std::string_view type, std::string_view function, std::string_view condition,
             std::string_view value) const {
    write("planted.cl", fmt::format("{0} planted({0} x) {{ return {2} ? {3} : {1}(x); }}\n"
                                    "#undef {1}\n#define {1} planted\n",
                                    type, function, condition, value));
  }

  Outcome run_planted(const std::string& arguments) const {
    return ocltst("-m accuracy --param prelude=planted.cl " + arguments);
  }

  // The sine of so small an x is a hair nearer to zero than x. So x moved four steps toward zero is a hair
  // inside the limit of 4 ulp, and moved four steps away a hair past it. Only MPFR can tell.
  nlohmann::json sine_moved(const std::string& type, int steps) const {
    const std::string bits = type == "float" ? "uint" : "ulong";
    plant(type, "sin",
          fmt::format("fabs(x) > 0x1p-120f && fabs(x) < 0x1p-30f && as_{}(x) % 64 / 16 == 1", bits),
          fmt::format("as_{}(as_{}(x) + {})", type, bits, steps));
    return run_planted("-t accuracy/Scalar/sin-" + type + " --param inputs=4096").result();
  }
};

TEST_F(AccuracyModule, PassesAnErrorJustInsideTheLimitAndFailsOneJustPast) {
  for (const std::string type : {"float", "double"}) {
    const auto inside = sine_moved(type, -4);
    EXPECT_EQ(inside["status"], "pass") << inside;
    EXPECT_NEAR(inside["measurements"].at(0)["value"].get<double>(), 4, 0.001);
    EXPECT_THAT(inside.value("output", ""), ContainsRegex(R"(sin\(-?0x1\..*p-[0-9]+ .* gave .*: 4 ulp)"));

    const auto past = sine_moved(type, 4);
    EXPECT_EQ(past["status"], "fail") << past;
    EXPECT_THAT(past.value("message", ""),
                ContainsRegex(R"(the limit is 4 ulp.*the worst: sin\(.*: 4\.?0* ulp)"));
  }
}

TEST_F(AccuracyModule, FindsTheOneWrongFloatOfAllAndPlotsIt) {
  plant("float", "fabs", "as_uint(x) == 0x4abcdef1", "x + 1");
  const auto run = run_planted("-t accuracy/Scalar/fabs-float-part4 --param inputs=all");
  EXPECT_THAT(run.result().value("message", ""),
              ContainsRegex(R"( 1 of 268435[0-9]{3} results .* fabs\(0x1\.79bde2p\+22 )"))
      << run;
  // The red bar stands at 2^22.
  EXPECT_THAT(read("run/files/accuracy/Scalar/fabs-float-part4/error.svg"),
              ContainsRegex(R"(<path d="M453 146V26" stroke="#c53030")"));
  EXPECT_THAT(shell("ocltst report run --format html").out, HasSubstr("image/svg+xml"));
}

TEST_F(AccuracyModule, SplitsAllFloatsIntoPartsThatShard) {
  const std::string list = "ocltst -l -m accuracy --param inputs=all -t 'accuracy/Scalar/sin-*' ";
  EXPECT_EQ(shell(list + "| grep -c sin-float-part").out, "16\n");
  EXPECT_EQ(shell("for k in 1 2 3; do " + list + "--shard $k/3; done | sort").out,
            shell(list + "| sort").out);
}

TEST_F(AccuracyModule, ChecksTheLastLaneOfAVectorAndTheSignOfZero) {
  plant("float3", "trunc", "x.z < 0 && x.z > -1", "(float3)(trunc(x.xy), 0)");
  const auto run = run_planted("-t accuracy/OtherVectors/trunc-float3 --param inputs=300");
  EXPECT_THAT(run.result().value("message", ""), HasSubstr("gave 0 for -0")) << run;
}

TEST_F(AccuracyModule, GivesAnEmbeddedDeviceItsOwnLimitsAndLetsItFlush) {
  plant("float", "sqrt", "x == 9 || x == 0x1p-149f", "(x == 9 ? as_float(as_uint(3.0f) + 4) : 0)");
  const std::string square_root = "-t accuracy/Scalar/sqrt-float --param inputs=256";
  EXPECT_THAT(run_planted(square_root).result().value("message", ""), HasSubstr(" 2 of "));

  const auto run =
      run_planted(square_root + " -t accuracy/Scalar/mad-float --wrap $TEST_LIB/libembedded_profile.so");
  EXPECT_EQ(run.result("sqrt-float")["status"], "pass") << run;
  EXPECT_EQ(run.result("mad-float")["status"], "skip") << run;
}

TEST_F(AccuracyModule, DoesNotBlameADriverForWhatBuildOptionsAllow) {
  plant("float", "sqrt", "as_uint(x) == 1", "0");
  const std::string square_root = "-t accuracy/Scalar/sqrt-float --param inputs=256 --build-options=";
  EXPECT_EQ(run_planted(square_root + "-cl-fast-relaxed-math").result()["status"], "skip");
  const auto run = run_planted(square_root + "-cl-denorms-are-zero");
  EXPECT_EQ(run.result()["status"], "pass") << run;
}

TEST_F(AccuracyModule, FailsOnlyTheFunctionThatDoesNotBuild) {
  write("planted.cl", "#undef cbrt\n#define cbrt absent\n");
  const auto run = run_planted("-t accuracy/Scalar/cbrt-float -t accuracy/Scalar/ceil-float");
  EXPECT_THAT(run.result("cbrt-float").value("message", ""), HasSubstr("CL_BUILD_PROGRAM_FAILURE")) << run;
  EXPECT_EQ(run.result("ceil-float")["status"], "pass") << run;
}

TEST_F(AccuracyModule, HoldsRelaxedMathToItsOwnLimits) {
  const std::string sine = "-t accuracy/FastRelaxed/sin-float --param inputs=1000";
  plant("float", "sin", "fabs(x) < 3", "sin(x) + 0x1p-12f");
  EXPECT_EQ(run_planted(sine).result()["status"], "pass");
  plant("float", "sin", "fabs(x) < 3", "sin(x) + 0x1p-10f");
  EXPECT_THAT(run_planted(sine).result().value("message", ""), HasSubstr("or 2^-11, from -pi to pi"));
}

TEST_F(AccuracyModule, OnlyWarnsOfAPoorNativeFunction) {
  plant("float", "native_sqrt", "x > 1", "x");
  const auto result = run_planted("-t accuracy/Native/native_sqrt-float --param inputs=1000").result();
  EXPECT_EQ(result["status"], "pass");
  EXPECT_THAT(result.dump(), HasSubstr("far off, though no limit is specified"));
}

TEST_F(AccuracyModule, RefusesBadParameters) {
  for (const std::string parameter : {"inputs=0", "inputs=many", "inputs=4294967297", "prelude=absent.cl",
                                      "prelude=/dev/null", "prelude=/dev/zero"}) {
    const auto run = ocltst("-m accuracy --param " + parameter);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr(parameter));
  }
}

}  // namespace
}  // namespace ocltst::testing
