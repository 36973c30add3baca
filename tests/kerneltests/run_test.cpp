// Kernel test files given to -m.
#include <fmt/core.h>

#include <sstream>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class KernelFiles : public Sandbox {
 protected:
  // Tests share this kernel where they can, since each new one takes the driver a second.
  void write_copier(const std::string& name, const std::string& sections) const {
    write(name, "/*!\n[config]\nkernel_name: copy\n" + sections +
                    "\n!*/\nkernel void copy(global int* out, global int* in) { *out = in ? *in : -1; }\n");
  }

  static std::string verdict(const Outcome& run, std::string_view id) {
    const auto result = run.result(id);
    return result.at("status").get<std::string>() + " " + result.value("message", "");
  }

  static constexpr const char* kCopies = "[test]\narg_out: 0 buffer int[1] 7\narg_in: 1 buffer int[1] 7\n";
};

TEST_F(KernelFiles, TheManualsExamplesPass) {
  std::istringstream page(read(source_dir() / "docs/kernel-tests.md"));
  for (std::string line; std::getline(page, line);) {
    if (!line.starts_with("```")) continue;
    const std::string name = line.substr(line.find(' ') + 1);
    std::string text;
    while (std::getline(page, line) && line != "```") text += line + "\n";
    write("manual/" + name, text);
  }
  const auto run = ocltst("-m manual --wrap check");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass", "pass")) << run;
  EXPECT_EQ(ocltst("-m manual/add.cl -t add/add/rounding").exit_code, 0);
}

TEST_F(KernelFiles, WrongFloatsFailAndNearOnesPass) {
  const auto run = ocltst("-m $SOURCE/tests/kerneltests/verdicts");
  ASSERT_EQ(run.results().size(), 9) << run;
  for (const auto& result : run.results()) {
    EXPECT_THAT(result.at("id").get<std::string>(),
                StartsWith("verdicts/" + result.at("status").get<std::string>()));
  }
  EXPECT_EQ(verdict(run, "more_than_2"),
            "fail fail-three-ulp.cl:10: argument 0: 1 of 1 float values differ; first at 0: "
            "expected 1 (0x3f800000) within 2 ulp, got 1.0000004 (0x3f800003)");
}

TEST_F(KernelFiles, AKernelThatEndsInAnErrorFailsWhateverItWrote) {
  write_copier("a.cl", kCopies);
  const auto run =
      ocltst("-m a.cl --wrap fault:call=clWaitForEvents,error=CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.out, HasSubstr("clWaitForEvents returned CL_EXEC_STATUS_ERROR"));
}

TEST_F(KernelFiles, IdsFollowPathsAndNamesAndNeedNoDriver) {
  write_copier("my tests/sub/a.cl", "[test]\nname: z < 1\n[test]\nname: Z<1\n[test]\n[test]\nname: ..");
  write("my tests/plain.CL", "kernel void k() {}");
  write("my tests/source.cl", "kernel void k(T t) {}");
  write("my tests/user.program_test", "[config]\nprogram_source_file: source.cl");
  write("my tests/.hidden.cl", "x");
  write("my tests/notes.txt", "x");
  const auto ids = [&](const std::string& modules) {
    return shell("OCL_ICD_VENDORS=none.icd ocltst -l " + modules + " | cut -d' ' -f1 | xargs").out;
  };
  EXPECT_EQ(ids("-m 'my tests/'"),
            "my_tests/plain/build my_tests/sub.a/z_lt_1 my_tests/sub.a/Z_lt_1-2 my_tests/sub.a/test2 "
            "my_tests/sub.a/test3 my_tests/user/build\n");
  EXPECT_EQ(ids("-m my*/plain.CL -m my*/source.cl"), "plain/plain/build source/source/build\n");
}

TEST_F(KernelFiles, LinkedFoldersAreFollowedButNotInCircles) {
  write("all/a.cl", "kernel void k() {}");
  write("elsewhere/b.cl", "kernel void k() {}");
  shell("ln -s ../elsewhere all/linked; ln -s ../all elsewhere/back; ln -s ../moved all/lost");
  EXPECT_EQ(shell("ocltst -l -m all | cut -d' ' -f1 | xargs").out,
            "all/a/build all/linked.b/build all/lost/malformed\n");
}

TEST_F(KernelFiles, ABadFileFailsAlone) {
  write_copier("all/good.cl", kCopies);
  write_copier("all/typo.cl", "[test]\narg_in: 0 flaot 1");
  write("all/orphan.program_test", "[config]\nprogram_source_file: gone.cl");
  shell("truncate -s 65M all/huge.cl; mkdir empty");
  const auto run = ocltst("-m all");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_EQ(verdict(run, "good/test0"), "pass ");
  EXPECT_THAT(verdict(run, "typo/malformed"), StartsWith("fail typo.cl:5: arg_in: expected a type"));
  EXPECT_THAT(verdict(run, "orphan/malformed"),
              StartsWith("fail orphan.program_test:2: gone.cl: cannot read"));
  EXPECT_EQ(verdict(run, "huge/malformed"), "fail huge.cl: it is over the limit of 64 MiB");

  for (const auto& [path, cause] : {std::pair("all/huge.cl", "64 MiB"), {"empty", "holds no .cl"}}) {
    const auto refused = ocltst(std::string("-m ") + path);
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, AllOf(HasSubstr(path), HasSubstr(cause)));
  }
}

TEST_F(KernelFiles, ArgumentsReachTheKernelOrAreBlamed) {
  const std::string out = "arg_out: 0 buffer int[1] -1\n";
  const std::string null = "arg_in: 1 buffer int[64] NULL\n";
  const std::string seven = "arg_in: 1 buffer int[1] 7\n";
  const std::string expected = "expect_test_fail: true\n";
  const std::pair<std::string, const char*> cases[] = {
      {out + null, "pass"},
      {"arg_in: 0 buffer short[4] repeat 5\narg_out: 0 buffer int[2] 7 0x50005\n" + seven, "pass"},
      {out + "arg_in: 1 buffer int[1] random\n", "values differ"},
      {expected + out + seven, "pass"},
      {expected + out + null, "argument 0: it is as written"},
      {"arg_in: 0 buffer int[1] 0\n" + seven, "checked nothing"},
      {out, "argument 1 is not given"},
      {out + seven + "arg_in: 2 int 1\n", "there is no argument 2"},
      {out + "arg_in: 1 char 1\n", "clSetKernelArg for argument 1 returned CL_INVALID_ARG_SIZE"},
      {"kernel_name: kopy\n", "clCreateKernel for kopy returned CL_INVALID_KERNEL_NAME"},
  };
  std::string sections;
  for (const auto& [lines, outcome] : cases) sections += "[test]\n" + lines;
  write_copier("a.cl", sections);
  const auto run = ocltst("-m a.cl");
  for (size_t i = 0; i < std::size(cases); ++i) {
    EXPECT_THAT(verdict(run, fmt::format("test{}", i)), HasSubstr(cases[i].second));
  }
}

TEST_F(KernelFiles, AFileIsBuiltOnce) {
  write_copier("a.cl", std::string(kCopies) + kCopies + kCopies);
  const auto run = ocltst("-m a.cl", "POCL_DEBUG=all");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass"));
  EXPECT_EQ(shell("grep -c 'building program with options' run/results.jsonl").out, "1\n");
}

TEST_F(KernelFiles, WhatTheDeviceLacksIsASkip) {
  const std::pair<std::string, const char*> cases[] = {
      {"require_device_extensions: cl_khr_fp64 cl_acme\n[test]", "the device lacks cl_acme"},
      {"require_c_features: __opencl_c_int64 __opencl_c_acme\n[test]", "the device lacks __opencl_c_acme"},
      {"require_platform_extensions: cl_khr_icd cl_khr\n[test]", "the platform lacks cl_khr"},
      {"platform_regex: ^Portable\ndevice_regex: ^acme[0-9]+", "the device's name does not match"},
      {"platform_regex: acme", "the platform's name does not match"},
      {"clc_version_min: 90", "needs OpenCL C 9.0"},
      {"[test]\narg_out: 0 buffer int[1000000000000000] repeat 0", "MiB in one object"},
      {"[test]\narg_in: 0 buffer int[1000000000000] NULL", "bytes of local memory"},
      {"[test]\nlocal_size: 1000000", "local_size of 1000000"},
      {"[test]\ndimensions: 3\nlocal_size: 256 256 256", "16777216 work-items"},
      {"[test]\narg_in: 0 image uchar4 random image_type 2d image_width 100000000 image_height 1 "
       "image_channel_order RGBA image_channel_data_type UNORM_INT8",
       "the image is over"},
  };
  for (size_t i = 0; i < std::size(cases); ++i) write_copier(fmt::format("all/{:02}.cl", i), cases[i].first);
  const auto results = ocltst("-m all").results();
  ASSERT_EQ(results.size(), std::size(cases));
  for (size_t i = 0; i < results.size(); ++i) {
    EXPECT_EQ(results[i].at("status"), "skip");
    EXPECT_THAT(results[i].at("message").get<std::string>(), HasSubstr(cases[i].second));
  }
}

TEST_F(KernelFiles, BuildsAreJudgedAndFindTheirIncludes) {
  const auto needing = [](const std::string& config, const std::string& condition) {
    return "/*!\n[config]\n" + config + "\n!*/\n" + condition +
           "\n#error unmet\n#endif\nkernel void k() {}\n";
  };
  write("the root/headers/far.h", "#define FAR 1\n");
  write("the root/t/near.h", "#define NEAR 1\n");
  write("the root/t/includes.cl",
        needing("build_options: -I headers", "#include \"near.h\"\n#include \"far.h\"\n#if !NEAR || !FAR"));
  write("the root/t/lowered.cl", needing("clc_version_max: 11", "#if __OPENCL_C_VERSION__ != 110"));
  write("the root/t/raised.cl", needing("clc_version_min: 30", "#if __OPENCL_C_VERSION__ != 300"));
  write("the root/t/broken.cl", needing("", "#if 1"));
  write("the root/t/must_break.cl", needing("expect_build_fail: true", "#if 1"));
  write_copier("the root/t/unbroken.cl", "expect_build_fail: true");
  const auto run = ocltst("-m 'the root/t'");
  for (const char* id : {"includes/build", "lowered/build", "raised/build", "must_break/build"}) {
    EXPECT_EQ(verdict(run, id), "pass ") << id;
  }
  EXPECT_THAT(verdict(run, "/broken/build"),
              AllOf(StartsWith("fail broken.cl: clBuildProgram"), HasSubstr("unmet")));
  EXPECT_THAT(verdict(run, "unbroken/build"), StartsWith("fail unbroken.cl:2: the program built"));
}

TEST_F(KernelFiles, ImagesAreWrittenInThreeDimensionsFromAnOffset) {
  const std::string shape =
      " image_type 3d image_width 1 image_height 2 image_depth 2 image_channel_order RGBA "
      "image_channel_data_type UNSIGNED_INT8\n";
  write("a.program_test",
        "[config]\nkernel_name: k\ndimensions: 3\nglobal_size: 1 2 2\nglobal_offset: 9 0 0\n"
        "[test]\narg_out: 0 image uchar4 9 0 0 5  9 1 0 5  9 0 1 5  9 1 1 5" +
            shape + "[test]\narg_out: 0 image float4 repeat 0" + shape + R"([program source]
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
kernel void k(write_only image3d_t out) {
  const uint4 id = (uint4)(get_global_id(0), get_global_id(1), get_global_id(2), 5);
  write_imageui(out, (int4)(0, id.y, id.z, 0), id);
})");
  const auto run = ocltst("-m a.program_test");
  EXPECT_EQ(verdict(run, "test0"), "pass ");
  EXPECT_THAT(verdict(run, "test1"), HasSubstr(":9: a pixel of this format has 4 bytes, but float4 has 16"));
}

TEST_F(KernelFiles, ABinaryIsLoaded) {
  write("all/junk.program_test", "[config]\n[program binary]\nno program at all, for any device");
  write("all/refused.program_test",
        "[config]\nexpect_build_fail: true\nprogram_binary_file: junk.program_test");
  write("all/real.program_test",
        std::string("[config]\nkernel_name: copy\nprogram_binary_file: a.bin\n") + kCopies);
  write_copier("a.cl", "");
  ASSERT_EQ(shell("save_binary a.cl >all/a.bin").exit_code, 0);
  const auto run = ocltst("-m all");
  EXPECT_EQ(verdict(run, "real/test0"), "pass ");
  EXPECT_EQ(verdict(run, "refused/build"), "pass ");
  EXPECT_THAT(verdict(run, "junk/build"),
              HasSubstr(":2: clCreateProgramWithBinary returned CL_INVALID_BINARY"));
}

}  // namespace
}  // namespace ocltst::testing
