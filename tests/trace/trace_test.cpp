// The trace wrapper and `ocltst trace`, as a user runs them.
#include <sstream>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using nlohmann::json;

class Tracing : public Sandbox {
 protected:
  Outcome record(const std::string& scenario, const std::string& out = "run",
                 const std::string& wrappers = "--wrap trace") const {
    return shell("ocltst exec " + wrappers + " --out " + out + " -- traced_program " + scenario);
  }

  Outcome print(const std::string& arguments) const { return shell("ocltst trace " + arguments); }

  // One member of each line of the given type.
  std::vector<json> column(const std::string& arguments, const char* member,
                           const char* type = "call") const {
    const Outcome printed = print(arguments + " --format jsonl");
    EXPECT_EQ(printed.exit_code, 0) << printed;
    std::vector<json> values;
    std::istringstream text(printed.out);
    for (std::string line; std::getline(text, line);) {
      json parsed = json::parse(line);
      EXPECT_TRUE(parsed.contains("function") && parsed.contains("thread") && parsed.contains("result"))
          << line;
      if (parsed["type"] == type) values.push_back(parsed[member]);
    }
    return values;
  }
};

TEST_F(Tracing, NamesConstantsObjectsAndKernels) {
  EXPECT_EQ(record("compute").out, "6 8\n");
  const Outcome text = print("run");
  EXPECT_EQ(text.err, "");
  for (const char* expected :
       {"param_name=CL_DEVICE_TYPE,", "param_value=CL_DEVICE_TYPE_CPU",
        "properties={CL_CONTEXT_PLATFORM=platform#1}", "| kernel void add(",
        "flags=CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size=64", "arg_value=buffer#2)",
        "arg_value=0x00000005)",
        "kernel=kernel#1 \"add\", work_dim=1, global_work_offset=NULL, global_work_size=[16]",
        "on queue#1: add waited", "size=0, host_ptr=NULL) = NULL, CL_INVALID_BUFFER_SIZE"}) {
    EXPECT_THAT(text.out, HasSubstr(expected));
  }
  EXPECT_THAT(print("run --format summary").out,
              AllOf(ContainsRegex("\nclCreateBuffer +3 +1 "), ContainsRegex("\nadd +1 +0 +[0-9]")));
}

TEST_F(Tracing, Filters) {
  record("compute");
  EXPECT_THAT(column("run --failed", "result"), ElementsAre("CL_INVALID_BUFFER_SIZE"));
  EXPECT_THAT(column("run --handle Buffer#1", "function"),
              ElementsAre("clCreateBuffer", "clReleaseMemObject"));
  EXPECT_THAT(column("run --handle add --function 'clenqueue*, clFlush'", "kernel", "execution"),
              ElementsAre("add"));
  EXPECT_THAT(column("run --function 'clEnqueue*' --ignore '*Kernel'", "function"),
              ElementsAre("clEnqueueReadBuffer"));
  record("race 0", "threads");
  EXPECT_THAT(column("threads --thread t3", "function"), ElementsAre("clCreateBuffer", "clReleaseMemObject"));
}

TEST_F(Tracing, TheTimelineLinksAnEnqueueToItsExecution) {
  record("compute");
  std::map<std::string, json> found;
  for (const json& event :
       json(json::parse(print("run --format chrome --function '*RangeKernel'").out)["traceEvents"])) {
    found[event["ph"].get<std::string>() + event["cat"].get<std::string>()] = event;
  }
  const json call = found["Xcall"];
  const json execution = found["Xdevice"];
  EXPECT_EQ(execution.at("name"), "add");
  EXPECT_NE(execution["tid"], call["tid"]);
  EXPECT_GE(execution["ts"], call["ts"]);
  const double next_call = column("run --failed", "start_ns").at(0);
  EXPECT_LT(execution["ts"].get<double>() + execution["dur"].get<double>(), next_call / 1000);
  EXPECT_EQ(found["sflow"].at("id"), found["fflow"].at("id"));
  for (const char* member : {"tid", "ts"}) {
    EXPECT_EQ(found["sflow"][member], call[member]);
    EXPECT_EQ(found["fflow"][member], execution[member]);
  }
}

TEST_F(Tracing, TheProgramSeesNoChange) {
  for (const std::string scenario : {"look", "misuse"}) {
    const Outcome bare = shell("traced_program " + scenario);
    ASSERT_EQ(bare.exit_code, 0) << bare;
    EXPECT_EQ(record(scenario, scenario).out, bare.out);
  }
  EXPECT_EQ(column("look", "duration_ns", "execution").size(), 4U);
  record("compute", "off", "--wrap trace:profiling=off");
  EXPECT_THAT(column("off", "of_call", "execution"), IsEmpty());
}

TEST_F(Tracing, TextStaysText) {
  record("misuse");
  EXPECT_THAT(print("run").out, HasSubstr("options=\"\\x1b[2J \\\"\\xff\\xc2\\x9b \xc3\xa9\""));
  EXPECT_THAT(column("run --function clBuildProgram", "arguments").at(1)["options"].get<std::string>(),
              StartsWith("\x1b[2J \"\xef\xbf\xbd"));
}

TEST_F(Tracing, RecordsCallbacksAndTheCallsInside) {
  EXPECT_EQ(record("callbacks").out, "destroyed\n");
  const json callback = column("run --function event_callback", "call", "callback").at(0);
  EXPECT_THAT(column("run --function clReleaseMemObject", "inside"), ElementsAre(callback));
  EXPECT_EQ(column("run --function event_callback", "registered_by", "callback"),
            column("run --function clSetEventCallback", "call"));
}

TEST_F(Tracing, ADeadProcessLeavesItsLastCall) {
  for (const std::string signal : {"9", "11"}) {
    record("die " + signal, signal);
    EXPECT_THAT(column(signal + " --failed", "function"), ElementsAre("clReleaseMemObject"));
    EXPECT_THAT(print(signal).err, HasSubstr("its process died"));
  }
}

TEST_F(Tracing, AForkedChildHasItsOwnFile) {
  record("fork");
  EXPECT_THAT(column("run/calls.trace --function clFlush,clRetainDevice", "function"),
              ElementsAre("clFlush"));
  EXPECT_THAT(column("run/calls-*.trace", "function"), ElementsAre("clRetainDevice"));
}

TEST_F(Tracing, KeepsASourceOnce) {
  record("programs");
  EXPECT_LT(std::filesystem::file_size(folder / "run/calls.trace"), 16000U);
  EXPECT_EQ(shell("ocltst trace run | grep -c 'kernel void'").out, "1\n");
}

TEST_F(Tracing, LosesNoCallOfManyThreads) {
  record("calls 40000 4");
  EXPECT_THAT(print("run --format summary").out, ContainsRegex("\nclSetKernelArg +40000 +0 "));
}

TEST_F(Tracing, ReadsAVendorsFunctionWithoutItsRow) {
  write("acme.rows",
        "clChainACME(mem first, struct:link_acme link) -> status; INVALID_MEM_OBJECT\n"
        "struct cl_link_acme(uint count, uint values[count], mem buffer, struct:link_acme next)\n");
  shell(
      "OCLTST_FUNCTIONS=acme.rows ocltst exec --wrap trace --wrap $TEST_LIB/libcheck_vendor.so --out run -- "
      "traced_program vendor");
  EXPECT_THAT(
      print("run --function clChainACME").out,
      AllOf(HasSubstr("clChainACME(first=buffer#1, link={count=2, values=[7, 8], buffer=buffer#2, next={"),
            HasSubstr("}) = CL_SUCCESS")));
}

TEST_F(Tracing, PrintsLiveUnderOpenclLayers) {
  const Outcome run =
      shell("OPENCL_LAYERS=$BUILD/lib/ocltst/wrappers/libtrace.so OCLTST_TRACE=live traced_program compute");
  EXPECT_EQ(run.out, "6 8\n");
  EXPECT_THAT(run.err, AllOf(HasSubstr("| kernel void add("), HasSubstr("on queue#1: add waited")));
  EXPECT_THAT(column("calls.trace --failed", "function"), ElementsAre("clCreateBuffer"));
}

// The layer beneath would see the calls that timing adds. The loader puts the last layer on top.
TEST_F(Tracing, TimesNoCommandAboveAnotherLayer) {
  shell(
      "from=$BUILD/lib/ocltst/wrappers; OPENCL_LAYERS=$from/libcheck.so:$from/libtrace.so traced_program "
      "compute");
  EXPECT_THAT(column("calls.trace --failed", "function"), ElementsAre("clCreateBuffer"));
  EXPECT_THAT(column("calls.trace", "of_call", "execution"), IsEmpty());
}

TEST_F(Tracing, SeesAFaultOnlyFromAbove) {
  const std::string fault = " --wrap fault:call=clSetKernelArg,nth=2,error=CL_OUT_OF_RESOURCES";
  record("compute", "above", "--wrap trace" + fault);
  record("compute", "beneath", fault + " --wrap trace");
  EXPECT_THAT(column("above --function clSetKernelArg", "result"),
              ElementsAre("CL_SUCCESS", "CL_OUT_OF_RESOURCES"));
  EXPECT_THAT(column("beneath --function clSetKernelArg", "result"), ElementsAre("CL_SUCCESS"));
}

TEST_F(Tracing, StacksWithFaultAndCheckInAnyOrder) {
  std::array<std::string, 3> order{"check", "fault", "trace"};
  const std::string drop = "call=clEnqueueNDRangeKernel,action=drop";
  do {
    std::string wraps;
    std::string layers;
    for (const std::string& name : order) {
      wraps += " --wrap " + (name == "fault" ? "fault:" + drop : name);
      layers += (layers.empty() ? "" : ":") + ("$BUILD/lib/ocltst/wrappers/lib" + name + ".so");
    }
    const std::string as_layers = "OCLTST_OUT=run OCLTST_FAULT=" + drop + " OPENCL_LAYERS=";
    for (const std::string& prefix : {"ocltst exec --out run" + wraps + " --", as_layers + layers}) {
      SCOPED_TRACE(prefix);
      const Outcome run = shell("rm -rf run; " + prefix + " traced_program stale");
      EXPECT_EQ(run.out, "1 3\n-58\n") << run;
      EXPECT_THAT(run.err, AllOf(HasSubstr("injected at call"), HasSubstr("use after release"),
                                 Not(HasSubstr("leak"))));
      EXPECT_THAT(column("run --function clEnqueueReadBuffer", "result"), ElementsAre("CL_SUCCESS"));
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST_F(Tracing, ClinfoSaysTheSameUnderTraceAndCheck) {
  // Otherwise PoCL's limits follow the machine's memory, which may change.
  const std::string steady = "POCL_MEMORY_LIMIT=1 ";
  const Outcome bare = shell(steady + "clinfo");
  ASSERT_THAT(bare.out, HasSubstr("Device Name"));
  EXPECT_EQ(shell(steady + "ocltst exec --wrap trace --wrap check --out run -- clinfo").out, bare.out);
  EXPECT_THAT(print("run").out, HasSubstr("param_value=\"Portable Computing Language\""));
}

TEST_F(Tracing, EachSubtestHasAFileWithItsSteps) {
  const Outcome run = ocltst("-m gltexture -t 0-1 --wrap trace");
  ASSERT_EQ(run.exit_code, 0) << run;
  for (const json& result : run.results()) {
    const std::string file = "run/" + result.at("attachments").at(0).get<std::string>();
    EXPECT_THAT(column(file + " --function clCreateFromGLTexture", "id"), ::testing::Contains(result["id"]));
    EXPECT_THAT(column(file, "name", "step"), ::testing::Contains("closing"));
  }
  EXPECT_EQ(shell("ocltst trace run | grep -c '^# gltexture/'").out, "2\n");
}

TEST_F(Tracing, DiffShowsWhereRunsPart) {
  record("compute 5", "a");
  record("compute 5", "same");
  record("compute 6", "other");
  EXPECT_EQ(print("--diff a same").exit_code, 0);
  const Outcome diff = print("--diff a other");
  EXPECT_EQ(diff.exit_code, 1);
  EXPECT_THAT(
      diff.out,
      ContainsRegex("\n< [^\n]*0x00000005[^\n]*\n> [^\n]*0x00000006[^\n]*\n  differs in: arg_value\n"));
  EXPECT_EQ(print("--diff a other --ignore clSetKernelArg").exit_code, 0);
}

TEST_F(Tracing, DiffIgnoresWhichThreadCameFirst) {
  record("race 0", "a");
  record("race 1", "b");
  record("race 2", "neither");
  EXPECT_EQ(print("--diff a b").exit_code, 0);
  EXPECT_THAT(print("--diff a neither").out, ContainsRegex("\n< [^\n]*clRetainMemObject"));
}

TEST_F(Tracing, AFileThatCannotGrowStopsOnlyTheTrace) {
  record("calls 1 1", "warm");
  const Outcome run =
      shell("ulimit -f 2000; ocltst exec --wrap trace --out run -- traced_program calls 200000 1");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.err, HasSubstr("the trace stops here: cannot write"));
  const Outcome summary = print("run --format summary");
  EXPECT_THAT(summary.out, HasSubstr("clSetKernelArg"));
  EXPECT_THAT(summary.err, HasSubstr("there was no room for more"));
}

TEST_F(Tracing, ACutTracePrintsWhatIsWhole) {
  record("compute");
  const Outcome cut = shell("head -c 1000 run/calls.trace >cut; ocltst trace cut");
  EXPECT_EQ(cut.exit_code, 2);
  EXPECT_THAT(cut.out, HasSubstr("clGetDeviceIDs("));
  EXPECT_THAT(cut.err, ContainsRegex("cut is cut short at byte 1000, .* ends after [1-9] calls"));
}

TEST_F(Tracing, BadInputNamesItsCause) {
  record("programs");
  write("empty/notes.txt", "not a trace");
  write("newer.trace", read("run/calls.trace").replace(8, 1, "\3"));
  const std::pair<const char*, const char*> cases[] = {
      {"trace run --function clFinsh", "nearest: clFinish"},
      {"trace run --handle buffer#9", "no call names 'buffer#9'"},
      {"trace run --thread 7", "no thread 7"},
      {"trace run --format xml", "one of text, jsonl"},
      {"trace run >/dev/full", "cannot write the output"},
      {"trace --diff run", "two traces"},
      {"trace absent", "absent cannot be read"},
      {"trace empty", "holds no trace"},
      {"trace empty/notes.txt", "is not a trace"},
      {"trace newer.trace", "format version 3"},
      {"exec --wrap trace:lve -- traced_program fork", "nearest: live"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Outcome refused = shell(std::string("ocltst ") + arguments);
    EXPECT_EQ(refused.exit_code, 2) << arguments;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace ocltst::testing
