#include "session.hpp"

#include <memory>
#include <numeric>
#include <ranges>
#include <stdexcept>

void ok(cl_int status, std::source_location where) {
  if (status == CL_SUCCESS) return;
  throw std::runtime_error(std::string(where.file_name()) + ":" + std::to_string(where.line()) + ": error " +
                           std::to_string(status));
}

Session::Session(bool mistaken, size_t its_count) : is_mistaken(mistaken), count(its_count), host(count) {
  std::iota(host.begin(), host.end(), 0);
  std::vector<cl_platform_id> platforms(16);
  cl_uint found = 0;
  ok(clGetPlatformIDs(platforms.size(), platforms.data(), &found));
  platform = platforms[0];
  for (cl_uint index = 0; index < found; ++index) {
    if (clGetDeviceIDs(platforms[index], CL_DEVICE_TYPE_GPU, 1, &device, nullptr) == CL_SUCCESS)
      platform = platforms[index];
  }
  ok(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  queue = new_queue();
}

Session::~Session() {
  for (cl_command_queue one : queues_) clFinish(one);
  for (const auto& ending : std::views::reverse(endings)) ending();
  for (cl_command_queue one : queues_) clReleaseCommandQueue(one);
  clReleaseContext(context);
}

cl_command_queue Session::new_queue(cl_command_queue_properties properties) {
  cl_int status = CL_SUCCESS;
  cl_command_queue made = clCreateCommandQueue(context, device, properties, &status);
  if (status == CL_INVALID_QUEUE_PROPERTIES) throw Lacking{"such a queue"};
  ok(status);
  return queues_.emplace_back(made);
}

cl_event* Session::event() {
  const auto place = std::make_shared<cl_event>();
  endings.emplace_back([place] { *place ? clReleaseEvent(*place) : 0; });
  return place.get();
}

cl_event Session::gate() { return *event() = clCreateUserEvent(context, nullptr); }

cl_mem Session::keep(cl_mem memory, cl_int status) {
  ok(status);
  endings.emplace_back([memory] { clReleaseMemObject(memory); });
  return memory;
}

cl_mem Session::numbers(cl_mem_flags flags) { return unwritten(flags | CL_MEM_COPY_HOST_PTR, host.data()); }

cl_mem Session::unwritten(cl_mem_flags flags, void* given) {
  cl_int status = CL_SUCCESS;
  cl_mem made = clCreateBuffer(context, flags, size, given, &status);
  return keep(made, status);
}

cl_mem Session::part(cl_mem buffer, size_t offset, size_t its_size) {
  const cl_buffer_region region{offset, its_size};
  cl_int status = CL_SUCCESS;
  cl_mem made = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  return keep(made, status);
}

cl_mem Session::image(cl_mem buffer) {
  const cl_image_format format{CL_R, CL_FLOAT};
  cl_image_desc description{CL_MEM_OBJECT_IMAGE2D, 16, 4};
  if (buffer) description = {CL_MEM_OBJECT_IMAGE1D_BUFFER, count};
  description.buffer = buffer;
  cl_int status = CL_SUCCESS;
  cl_mem made = clCreateImage(context, CL_MEM_READ_WRITE, &format, &description, nullptr, &status);
  return keep(made, status);
}

Pointer Session::svm(cl_svm_mem_flags flags) {
  cl_device_svm_capabilities capabilities = 0;
  clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof capabilities, &capabilities, nullptr);
  void* const made = capabilities != 0 ? clSVMAlloc(context, CL_MEM_READ_WRITE | flags, size, 0) : nullptr;
  if (!made) throw Lacking{"such SVM"};
  endings.emplace_back([this, made] { clSVMFree(context, made); });
  return {static_cast<int*>(made)};
}

Pointer Session::usm() {
  void* const made =
      extension<void*>("clDeviceMemAllocINTEL", context, device, nullptr, size, cl_uint{0}, nullptr);
  endings.emplace_back([this, made] { extension<cl_int>("clMemFreeINTEL", context, made); });
  return {static_cast<int*>(made), true};
}

bool Session::has_extension(const std::string& name) const {
  std::string names(1 << 14, '\0');
  ok(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, names.size(), names.data(), nullptr));
  return names.find(name) != std::string::npos;
}

cl_program Session::reloaded(cl_program built) const {
  size_t length = 0;
  ok(clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, nullptr));
  std::vector<unsigned char> binary(length);
  const unsigned char* bytes = binary.data();
  ok(clGetProgramInfo(built, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr));
  ok(clReleaseProgram(built));
  cl_program program = clCreateProgramWithBinary(context, 1, &device, &length, &bytes, nullptr, nullptr);
  ok(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));
  return program;
}

cl_kernel Session::build(const std::string& source) {
  const char* texts[] = {"#define I ((int)get_global_id(0))\n", source.c_str()};
  cl_program program = clCreateProgramWithSource(context, 2, texts, nullptr, nullptr);
  ok(clBuildProgram(program, 0, nullptr, "", nullptr, nullptr));
  if (loads_binaries) program = reloaded(program);
  cl_kernel made = clCreateKernel(program, "k", nullptr);
  ok(clReleaseProgram(program));
  endings.emplace_back([made] { clReleaseKernel(made); });
  return made;
}

void Session::set(cl_kernel kernel, cl_uint index, const Pointer& pointer) const {
  ok(pointer.is_usm ? extension<cl_int>("clSetKernelArgMemPointerINTEL", kernel, index, pointer.address)
                    : clSetKernelArgSVMPointer(kernel, index, pointer.address));
}

// PoCL compiles a kernel for each size of group.
void Session::launch(cl_kernel kernel, const Where& where) {
  const size_t items = where.items != 0 ? where.items : count;
  const size_t group = where.group != 0 ? where.group : 1;
  ok(clEnqueueNDRangeKernel(where.queue ? where.queue : queue, kernel, 1, &where.first, &items, &group,
                            where.after ? 1 : 0, where.after ? &where.after : nullptr, where.event));
}

void Session::fill(cl_mem buffer, int value, const Where& where) {
  ok(clEnqueueFillBuffer(where.queue ? where.queue : queue, buffer, &value, sizeof value,
                         where.first * sizeof value, (where.items != 0 ? where.items : count) * sizeof value,
                         where.after ? 1 : 0, where.after ? &where.after : nullptr, where.event));
}

void Session::fill(Pointer pointer, int value) {
  ok(pointer.is_usm
         ? extension<cl_int>("clEnqueueMemFillINTEL", queue, pointer.address, &value, sizeof value, size,
                             cl_uint{0}, nullptr, nullptr)
         : clEnqueueSVMMemFill(queue, pointer.address, &value, sizeof value, size, 0, nullptr, nullptr));
}

std::vector<int> Session::read(cl_mem buffer) {
  for (cl_command_queue one : queues_) ok(clFinish(one));
  std::vector<int> values(count);
  ok(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, values.data(), 0, nullptr, nullptr));
  return values;
}

namespace {

long long digest_of(const std::vector<int>& values) {
  unsigned digest = 0;
  for (const int value : values) digest = digest * 31 + value;
  return digest;
}

}  // namespace

void Session::show(long long value) { output.append(" ").append(std::to_string(value)); }

void Session::show(cl_mem buffer) { show(digest_of(read(buffer))); }

void Session::show(Pointer pointer) {
  std::vector<int> values(count);
  ok(pointer.is_usm
         ? extension<cl_int>("clEnqueueMemcpyINTEL", queue, cl_bool{CL_TRUE}, values.data(), pointer.address,
                             size, cl_uint{0}, nullptr, nullptr)
         : clEnqueueSVMMemcpy(queue, CL_TRUE, values.data(), pointer.address, size, 0, nullptr, nullptr));
  show(digest_of(values));
}

std::string run_scenario(std::string name, size_t count) {
  Scenarios all;
  for (const auto some : {scenarios_of_writes, scenarios_of_reads, scenarios_of_races, scenarios_of_host,
                          scenarios_of_results, harmless_scenarios})
    all.merge(some());
  Session session(name.ends_with('!'), count);
  if (session.is_mistaken) name.pop_back();
  try {
    all.at(name)(session);
  } catch (const Lacking& lacking) {
    return " lacks " + lacking.feature;
  }
  return session.output;
}
