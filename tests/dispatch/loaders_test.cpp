// What differs between ICD loaders, and between their releases.
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {

using Loaders = Sandbox;

TEST_F(Loaders, AWrapperStartsAndEndsTheNewerWay) {
  const auto run = shell("layer_host $BUILD/lib/ocltst/wrappers/libcheck.so");
  EXPECT_THAT(run.err,
              ContainsRegex("^[^\n]*event#1[^\n]*never released\nclosed\n[^\n]*never released\nclosed\n$"))
      << run;
}

TEST_F(Loaders, AnothersLayerIsStartedAndEndedTheNewerWay) {
  const std::string layer = " --wrap $TEST_LIB/libending_layer.so";
  shell("ocltst exec" + layer + " -- linking_program");
  EXPECT_THAT(read("told"), ::testing::EndsWith("started\nended\n"));
  shell("rm told; ocltst -m trivial -t 0" + layer);
  EXPECT_THAT(read("told"), HasSubstr("ended"));
}

TEST_F(Loaders, ADriverOfIcd2Runs) {
  const auto run = shell("TOY=icd2 ocltst devices --driver $TEST_LIB/libtoy.so");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("-p 0  Toy"), HasSubstr("libtoy.so"), HasSubstr("GPU, OpenCL 1.2 Toy")));
  EXPECT_EQ(shell("TOY=icd2 ocltst exec --driver $TEST_LIB/libtoy.so -- linking_program").out, "Toy\n");
}

TEST_F(Loaders, DevicesGoesByTheRulesOfOclIcd) {
  EXPECT_THAT(shell("OCL_ICD_FILENAMES=$TEST_LIB/libtoy.so ocltst devices").out,
              HasSubstr("libtoy.so: this loader, ocl-icd, ignores that variable"));
}

TEST_F(Loaders, DevicesGoesByTheRulesOfKhronos) {
  const auto run = shell(
      "mkdir other; cp $TEST_LIB/libsmall_loader.so other/libOpenCL.so.1\n"
      "LD_LIBRARY_PATH=other OCL_ICD_FILENAMES=libabsent.so ocltst devices");
  EXPECT_THAT(run.out, AllOf(HasSubstr("OCL_ICD_VENDORS: pocl.icd: this loader takes only a folder"),
                             ContainsRegex("OCL_ICD_FILENAMES: libabsent.so: .*No such file")))
      << run;
}

}  // namespace ocltst::testing
