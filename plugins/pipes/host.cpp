// The API's "Pipes".
#include <ocltst/hostapi/answers.hpp>

#include "pipe_test.hpp"

namespace ocltst::pipes {
namespace {

class PipeInfo : public PipeTest {
  Axis<cl_uint> size{this, "packet", {1, 12, 1024}};
  Axis<cl_uint> capacity{this, "capacity", {1, 1000}};

  void run() override {
    const cl::Pipe pipe = make_pipe(*capacity, *size);
    const auto about = [&](cl_uint name) { return std::bind_front(clGetPipeInfo, pipe(), name); };
    hostapi::expect_answer<cl_uint>(*this, "CL_PIPE_PACKET_SIZE", about(CL_PIPE_PACKET_SIZE), {*size});
    hostapi::expect_answer<cl_uint>(*this, "CL_PIPE_MAX_PACKETS", about(CL_PIPE_MAX_PACKETS), {*capacity});
    if (has_version(3, 0))
      hostapi::expect_answer<cl_pipe_properties>(*this, "CL_PIPE_PROPERTIES", about(CL_PIPE_PROPERTIES), {});
  }
};
OCLTST_TEST(PipeInfo,
            .rule =
                "OpenCL API, section 5.4.2: clGetPipeInfo gives the packet size and the capacity that a pipe "
                "was made with, and from OpenCL 3.0 an empty list of properties.",
            .severity = Severity::kMinor);

class MemoryInfo : public PipeTest {
  static constexpr cl_mem_flags kDefault = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;

  Axis<cl_mem_flags> flags{this,
                           "flags",
                           {{"none", 0},
                            {"read_write", CL_MEM_READ_WRITE},
                            {"host_no_access", CL_MEM_HOST_NO_ACCESS},
                            {"both", kDefault}}};

  void run() override {
    const cl::Pipe pipe = make_pipe(3, sizeof(cl_uint), *flags);
    const cl::Memory& object = pipe;
    set_severity(Severity::kMinor);
    expect_constant("mem_object_type", object.getInfo<CL_MEM_TYPE>(), CL_MEM_OBJECT_PIPE);
    expect_equal(object.getInfo<CL_MEM_CONTEXT>()(), context()(), "CL_MEM_CONTEXT");
    expect_equal(object.getInfo<CL_MEM_REFERENCE_COUNT>(), 1, "CL_MEM_REFERENCE_COUNT");
    expect_equal(object.getInfo<CL_MEM_HOST_PTR>(), nullptr, "CL_MEM_HOST_PTR");
    expect_equal(object.getInfo<CL_MEM_OFFSET>(), 0, "CL_MEM_OFFSET");
    const cl_mem_flags told = object.getInfo<CL_MEM_FLAGS>();
    expect((told & *flags) == *flags && (told & ~kDefault) == 0,
           fmt::format("CL_MEM_FLAGS is {:#x}, and should be {:#x} with at most the defaults", told, *flags));
    set_severity(Severity::kDefault);
    put(pipe, counting(3));
    expect_contents(pipe, counting(3));
  }
};
OCLTST_TEST(
    MemoryInfo,
    .rule =
        "OpenCL API, sections 5.4.1 and 5.5.6: a pipe may have the flags CL_MEM_READ_WRITE and "
        "CL_MEM_HOST_NO_ACCESS. clGetMemObjectInfo gives them, its context and the type CL_MEM_OBJECT_PIPE.");

class ArgumentInfo : public PipeTest {
  Axis<cl_uint> index{this, "parameter", {{"read_only", 0}, {"write_only", 1}, {"unqualified", 2}}};

  void run() override {
    const cl::Kernel described =
        kernel("restrictions.cl", "ends", fmt::format("{} -cl-kernel-arg-info", newest_c_option()));
    expect_equal(described.getArgInfo<CL_KERNEL_ARG_TYPE_QUALIFIER>(*index), CL_KERNEL_ARG_TYPE_PIPE,
                 "CL_KERNEL_ARG_TYPE_QUALIFIER");
    expect_constant("kernel_arg_access_qualifier",
                    described.getArgInfo<CL_KERNEL_ARG_ACCESS_QUALIFIER>(*index),
                    *index == 1 ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY : CL_KERNEL_ARG_ACCESS_READ_ONLY);
  }
};
OCLTST_TEST(ArgumentInfo,
            .rule =
                "OpenCL API, section 5.9.4: a pipe parameter has the type qualifier CL_KERNEL_ARG_TYPE_PIPE "
                "and its access qualifier, by default read-only.",
            .severity = Severity::kMinor);

}  // namespace
}  // namespace ocltst::pipes
