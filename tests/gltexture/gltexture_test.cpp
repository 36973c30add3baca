#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using GlTextureModule = Sandbox;

const nlohmann::json emulated = nlohmann::json::array({"cl_khr_gl_sharing"});

TEST_F(GlTextureModule, KeepsItsIdsAndNumbers) {
  EXPECT_EQ(shell("ocltst -l -m gltexture").out, read(source_dir() / "tests/gltexture/listing.txt"));
}

TEST_F(GlTextureModule, PassesWithNoDisplayAndIsLabelledEmulated) {
  const auto run = ocltst("-m libgltexture.so");
  ASSERT_EQ(run.exit_code, 0) << run;
  EXPECT_EQ(run.result("gltexture/OCLGLTexture/rgba32f-copy")["index"], 3);
  for (const auto& result : run.results()) {
    if (result["status"] == "skip" && result["index"] >= 8) {
      EXPECT_THAT(result.value("message", ""), ContainsRegex("format|cl_khr_srgb_image_writes"));
      continue;
    }
    EXPECT_EQ(result["status"], "pass") << result;
    EXPECT_EQ(result.value("emulated", nlohmann::json()), emulated) << result;
  }
}

TEST_F(GlTextureModule, PassesOverGlx) {
  const auto run = ocltst("-m gltexture -t 0-7 --gl glx", "xvfb-run -a");
  EXPECT_EQ(run.statuses(), std::vector<std::string>(8, "pass")) << run;
  EXPECT_THAT(run.out, HasSubstr("emulated by glshare over GLX"));
}

TEST_F(GlTextureModule, SkipsGlxWithNoDisplay) {
  const auto result = ocltst("-m gltexture -t 3 --gl glx").result();
  EXPECT_EQ(result["status"], "skip");
  EXPECT_THAT(result.value("message", ""), HasSubstr("DISPLAY is not set"));
}

TEST_F(GlTextureModule, FailsWithTheAcquireLeftOut) {
  const auto run = ocltst("-m gltexture -t 1 -t 7 --wrap $TEST_LIB/libbad_sharing.so:flaw=no_acquire");
  EXPECT_THAT(run.statuses(), ElementsAre("fail", "fail")) << run;
  EXPECT_THAT(run.result("rgba32f-render").value("message", ""), HasSubstr("texels differ"));
}

TEST_F(GlTextureModule, FailsWithTheReleaseLeftOutAndAttachesPictures) {
  const auto run = ocltst("-m gltexture -t 1 --wrap $TEST_LIB/libbad_sharing.so:flaw=no_release");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(
      run.result().value("message", ""),
      AllOf(HasSubstr("262144 of 262144 texels differ; first at (0, 0)"), HasSubstr("never written")));
  EXPECT_EQ(shell("find run -name '*.png' -printf '%f\\n' | sort").out,
            "actual.png\ndifference.png\nexpected.png\n");
}

// Layers of the loader are below everything that ocltst knows of, so it takes them for the driver.
class GlSharingChoice : public Sandbox {
 protected:
  nlohmann::json on_driver_with(const std::string& flaw, const std::string& launcher = "") const {
    const std::string layers =
        "OPENCL_LAYERS=$BUILD/lib/ocltst/wrappers/libglshare.so:$TEST_LIB/libbad_sharing.so";
    const std::string settings = flaw.empty() ? "" : "flaw=" + flaw;
    return ocltst("-m gltexture -t 1", layers + " OCLTST_BAD_SHARING=" + settings + " " + launcher).result();
  }

  static void expect_native(const nlohmann::json& result, const std::string& status) {
    EXPECT_EQ(result["status"], status) << result;
    EXPECT_FALSE(result.contains("emulated")) << result;
  }
};

TEST_F(GlSharingChoice, ADriverThatSharesRunsNatively) { expect_native(on_driver_with(""), "pass"); }

TEST_F(GlSharingChoice, SoDoesOneThatDoesNotListTheExtension) {
  expect_native(on_driver_with("unlisted"), "pass");
}

TEST_F(GlSharingChoice, GlxIsTakenWhenOnlyItShares) {
  expect_native(on_driver_with("no_egl", "xvfb-run -a"), "pass");
}

TEST_F(GlSharingChoice, ADriverWithNoDeviceForGlSkips) {
  const auto result = on_driver_with("no_device");
  expect_native(result, "skip");
  EXPECT_THAT(result.value("message", ""), HasSubstr("cl_khr_gl_sharing"));
}

TEST_F(GlSharingChoice, ADriverThatGetsItWrongFails) {
  const auto result = on_driver_with("no_textures");
  expect_native(result, "fail");
  EXPECT_THAT(result.value("message", ""), HasSubstr("CL_INVALID_GL_OBJECT"));
}

TEST_F(GlSharingChoice, NativeSkipsInPlaceOfEmulating) {
  expect_native(ocltst("-m gltexture -t 1 --gl-sharing native").result(), "skip");
}

}  // namespace
}  // namespace ocltst::testing
