#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {

class Dispatch : public Sandbox {
 protected:
  Outcome host(const std::string& arguments, const std::string& environment = "") const {
    return shell("OCLTST_WRAPPER_PATH=$TEST_LIB " + environment + " dispatch_host " + arguments);
  }

  void expect_refusal(const Outcome& run, const std::string& message) const {
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
};

TEST_F(Dispatch, ExportsWhatTheSystemsLoaderDoes) {
  const auto run = shell(R"sh(
    exports() { nm -D --defined-only "$1" | grep -o ' cl.*' | grep -v OPENCL_3.1 | sort; }
    exports "$(ldd $TEST_LIB/libdispatch_scenarios.so | awk '/libOpenCL/ { print $3 }')" >system
    exports $BUILD/lib/ocltst/dispatch/libOpenCL.so | diff - system)sh");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(read("system"), HasSubstr("clCreateBufferWithProperties@@OPENCL_3.0"));
}

TEST_F(Dispatch, RecordsCallsAndHowTheyFailed) {
  EXPECT_EQ(host("buffers").out,
            "alone\nbuffer made, error 0\nrecorded: clGetPlatformIDs; clGetDeviceIDs; clCreateContext; "
            "clCreateBuffer; "
            "clCreateBuffer -> CL_INVALID_BUFFER_SIZE; clCreateBuffer -> NULL; clReleaseContext;\n");
}

TEST_F(Dispatch, AKillLeavesTheCallInFlight) {
  EXPECT_THAT(host("killed_in_callback").out,
              HasSubstr("clFlush -> CL_INVALID_COMMAND_QUEUE; in clReleaseMemObject\n"));
}

TEST_F(Dispatch, EndedThreadsGiveUpTheirSlots) {
  EXPECT_THAT(host("many_threads").out, ContainsRegex("^recorded:( clFlush[^;]*;){7} clFinish[^;]*;\n$"));
}

TEST_F(Dispatch, AForkedChildIsNotRecorded) {
  EXPECT_EQ(host("forks").out, "alone\nrecorded: clFinish -> CL_INVALID_COMMAND_QUEUE;\n");
}

TEST_F(Dispatch, StartsWithNoDriver) { EXPECT_EQ(host("nothing", "OCL_ICD_VENDORS=$PWD").out, "alone\n"); }

TEST_F(Dispatch, ChainsInOrderAndRepeats) {
  const auto run = host("buffers spy:label=a SPY:label=b,fail=clCreateBuffer $TEST_LIB/libspy.so:label=c");
  EXPECT_THAT(run.out, HasSubstr("spy: a clCreateContext\nspy: b clCreateContext\nspy: c clCreateContext\n"
                                 "spy: a clCreateBuffer\nspy: b clCreateBuffer\nbuffer null, error -34\n"));
}

TEST_F(Dispatch, OwnCallsSkipWatchersButNotPartsOfTheDriver) {
  EXPECT_EQ(host("nothing spy:label=a spy:label=b standin").out,
            "watched\nspy: b begin id in folder\nspy: a begin id in folder\n"
            "spy: a step\nstandin: unload 1\nspy: b step\nstandin: unload 2\nspy: a end\nspy: b end\n");
  EXPECT_EQ(host("nothing standin").out, "alone\n");
}

TEST_F(Dispatch, AnOfferedFunctionPassesEveryLayer) {
  const auto run = host("offered spy plain_layer standin");
  EXPECT_THAT(run.out, HasSubstr("spy: saw clGetGLObjectInfo\nplain layer\noffered gave -42\n"));
  EXPECT_THAT(run.out, HasSubstr("clGetGLObjectInfo -> CL_INVALID_BINARY;"));
  EXPECT_EQ(host("nothing plain_layer").out, "watched\n");
}

TEST_F(Dispatch, AVendorsFunctionIsSeenOnceDescribed) {
  EXPECT_THAT(host("vendor spy standin").out,
              HasSubstr("calls of clAddACME are unseen; describe it in OCLTST_FUNCTIONS\nsum 5\n"));
  write("rows",
        "\xEF\xBB\xBF# ACME\r\n\r\n clAddACME(int left, int right, out int sum) -> status; -9000 \r\n");
  EXPECT_THAT(host("vendor spy standin", "OCLTST_FUNCTIONS=rows").out,
              HasSubstr("spy: saw clAddACME\nsum 5\n"));
  EXPECT_THAT(host("vendor spy:fail=clAddACME standin", "OCLTST_FUNCTIONS=rows").out,
              AllOf(HasSubstr("sum 0\n"), HasSubstr("clAddACME -> -9000;")));
}

TEST_F(Dispatch, RowsReadAsPeopleSaveThem) {
  write("rows", "# ACME\rclAddACME(int\u00A0left, int right, out int sum) -> status; -9000;\r");
  EXPECT_THAT(host("vendor spy standin", "OCLTST_FUNCTIONS=rows").out, HasSubstr("spy: saw clAddACME\n"));
}

TEST_F(Dispatch, RefusesBadInput) {
  expect_refusal(host("nothing spi"), "wrapper 'spi': no such wrapper; nearest: spy");
  expect_refusal(host("nothing spy:lable=a"), "wrapper 'spy': unknown setting 'lable'; nearest: label");
  expect_refusal(host("nothing plain_layer:a=1"), "a plain layer takes no settings");
  expect_refusal(host("nothing small_loader"), "not a layer");
  expect_refusal(host("nothing ./missing.so"), "No such file");
  expect_refusal(host("nothing", "OCLTST_FUNCTIONS=missing"), "cannot read missing");
  write("rows", "\nclAddACME(itn left) -> status\n");
  expect_refusal(host("nothing", "OCLTST_FUNCTIONS=rows"), "rows:2: unknown type 'itn'");
  shell("seq -f 'f%g() -> void' 4097 >rows");
  expect_refusal(host("nothing", "OCLTST_FUNCTIONS=rows"), "rows:4097: over the limit of 4096 rows");
  expect_refusal(host("nothing", "OCLTST_FUNCTIONS=<(yes)"), "over the limit of 16 MiB");
}

TEST_F(Dispatch, AWrapperRefusesALoadersTableThatIsTooShort) {
  EXPECT_THAT(host("short_table").out, HasSubstr("clInitLayer gave -30\n"));
}

TEST_F(Dispatch, CopesWithALoaderThatLacksExports) {
  shell("cp $TEST_LIB/libsmall_loader.so libOpenCL.so.1");
  EXPECT_THAT(host("unexported", "LD_LIBRARY_PATH=$PWD").out, HasSubstr("gave -77 and -59\n"));
}

TEST_F(Dispatch, PassesOnTheFunctionOfOpenCl31) {
  shell("cp $TEST_LIB/libsmall_loader.so libOpenCL.so.1");
  EXPECT_THAT(host("suggested_size spy plain_layer", "LD_LIBRARY_PATH=$PWD").out,
              AllOf(HasSubstr("spy: saw clGetKernelSuggestedLocalWorkSize\ngave 0 and 32\n"),
                    HasSubstr("recorded: clGetKernelSuggestedLocalWorkSize;")));
}

TEST_F(Dispatch, StartsItselfInAForeignProgram) {
  const std::string first = "LD_LIBRARY_PATH=$BUILD/lib/ocltst/dispatch ";
  const auto run = host("buffers --foreign",
                        first + "OCLTST_OUT=out OCLTST_WRAP=$'spy:label=a\\nspy:fail=clCreateBuffer'");
  EXPECT_EQ(run.out, "buffer null, error -34\n");
  EXPECT_THAT(run.err,
              AllOf(HasSubstr("ocltst: spy: note: a begin dispatch_host in out\n"), HasSubstr("a end\n")));
  expect_refusal(host("buffers --foreign", first + "OCLTST_WRAP=spi"), "no such wrapper");
}

TEST_F(Dispatch, WrappersWorkUnderOpenclLayers) {
  const std::string layers = "OPENCL_LAYERS=$TEST_LIB/libspy.so ";
  const auto run = host("buffers --foreign", layers + "OCLTST_SPY=fail=clCreateBuffer");
  EXPECT_EQ(run.out, "buffer null, error -34\n");
  EXPECT_THAT(run.err, AllOf(HasSubstr("saw begin dispatch_host in .\n"), HasSubstr("saw end\n")));
  expect_refusal(host("buffers --foreign", layers + "OCLTST_SPY=oops"), "OCLTST_SPY: unknown setting 'oops'");

  const auto both = host("buffers spy", layers);
  EXPECT_THAT(both.out, HasSubstr("spy: saw clCreateBuffer\n"));
  EXPECT_THAT(both.err, HasSubstr("spy: note: saw clCreateBuffer\n"));
}

}  // namespace ocltst::testing
