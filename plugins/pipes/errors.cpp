// The error conditions of pipes that the module `errors` does not have, in its form.
#include <ocltst/errors/conditions.hpp>

namespace ocltst::errors {
namespace {

constexpr Feature kWithPipes{"pipes", [](Objects& t) { return t.has_feature("__opencl_c_pipes"); }};

cl_mem small_pipe(Objects& t) {
  return t.trial.named(t.own(t.OCLTST_CREATE(clCreatePipe, t.context()(), 0, 4, 1024, nullptr)), "a pipe");
}

ENTRY_POINT(clCreatePipe,
            (a.context, a.flags, a.value_size, a.entries, static_cast<cl_pipe_properties*>(a.user_data),
             &a.code),
            .since = 20, .needs = kWithPipes,
            .own = {{"read_only",
                     "the flags have one that a pipe cannot have",
                     {CL_INVALID_VALUE},
                     WITH(a.flags = CL_MEM_READ_ONLY)},
                    {"write_only",
                     "the flags have one that a pipe cannot have",
                     {CL_INVALID_VALUE},
                     WITH(a.flags = CL_MEM_WRITE_ONLY)},
                    {"host_read_only",
                     "the flags have one that a pipe cannot have",
                     {CL_INVALID_VALUE},
                     WITH(a.flags = CL_MEM_HOST_READ_ONLY)},
                    {"properties",
                     "properties is not NULL",
                     {CL_INVALID_VALUE},
                     WITH(a.user_data = a.pointer_properties.data())}});

// "Pipe objects are not accessible from the host", and are no buffers.
constexpr Conditions kPipeAsBuffer{{"pipe",
                                    "a pipe is given for a buffer",
                                    {CL_INVALID_MEM_OBJECT, CL_INVALID_OPERATION},
                                    WITH(a.src.memory = small_pipe(t))}};

ENTRY_POINT(clEnqueueReadBuffer, (a.queue, a.src.memory, CL_TRUE, 0, a.size, a.dst.pointer, WAITS),
            .since = 20, .needs = kWithPipes, .prepare = WITH(a.src.memory = t.buffer()),
            .shared = {kPipeAsBuffer});

ENTRY_POINT(clEnqueueFillBuffer, (a.queue, a.src.memory, a.value, a.value_size, 0, a.size, WAITS),
            .since = 20, .needs = kWithPipes, .prepare = WITH(a.src.memory = t.buffer()),
            .shared = {kPipeAsBuffer});

void pipe_argument(Arguments& a, Objects& t) {
  a.kernel = t.hold(t.kernel("restrictions.cl", "ends", t.newest_c_option()))();
  a.objects.item = small_pipe(t);
  a.value_size = sizeof(cl_mem);
}

ENTRY_POINT(clSetKernelArg, (a.kernel, 0, a.value_size, a.objects.items), .since = 20, .needs = kWithPipes,
            .prepare = pipe_argument,
            .own = {{"buffer_as_pipe",
                     "a pipe parameter is given a buffer",
                     {CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE},
                     WITH(a.objects.item = t.buffer())},
                    {"wrong_size",
                     "arg_size is not the size of the parameter",
                     {CL_INVALID_ARG_SIZE},
                     WITH(a.value_size = 2)}});

}  // namespace
}  // namespace ocltst::errors
