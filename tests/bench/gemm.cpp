// gemm N REPEATS: CLBlast's SGEMM. Prints a sum of the result, and the seconds that all but the first product
// took. It opens the library itself, so that the tests build without it.
#include <CL/cl.h>
#include <dlfcn.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Sgemm = int(int layout, int transpose_a, int transpose_b, size_t m, size_t n, size_t k, float alpha,
                  cl_mem a, size_t a_offset, size_t a_stride, cl_mem b, size_t b_offset, size_t b_stride,
                  float beta, cl_mem c, size_t c_offset, size_t c_stride, cl_command_queue* queue,
                  cl_event* event);

int main(int count, char** arguments) {
  constexpr int row_major = 101, not_transposed = 111;
  void* const library = dlopen("libclblast.so.1", RTLD_NOW);
  if (!library || count != 3) {
    std::fprintf(stderr, "%s\n", library ? "usage: gemm N REPEATS" : dlerror());
    return 2;
  }
  auto* const sgemm = reinterpret_cast<Sgemm*>(dlsym(library, "CLBlastSgemm"));
  const size_t n = std::strtoul(arguments[1], nullptr, 10);
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  std::vector<float> numbers(n * n);
  const auto matrix = [&](size_t period) {
    for (size_t index = 0; index < numbers.size(); ++index)
      numbers[index] = static_cast<float>(index * 7 % period) - 5;
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * n * sizeof(float), numbers.data(), nullptr);
  };
  cl_mem a = matrix(13), b = matrix(11), c = matrix(5);
  const auto multiply = [&](int times) {
    for (int turn = 0; turn < times; ++turn) {
      if (sgemm(row_major, not_transposed, not_transposed, n, n, n, 1, a, 0, n, b, 0, n, 0, c, 0, n, &queue,
                nullptr) != 0)
        std::exit(1);
    }
    clFinish(queue);
  };
  multiply(1);
  const auto start = std::chrono::steady_clock::now();
  multiply(std::atoi(arguments[2]));
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

  clEnqueueReadBuffer(queue, c, CL_TRUE, 0, n * n * sizeof(float), numbers.data(), 0, nullptr, nullptr);
  double sum = 0;
  for (size_t index = 0; index < numbers.size(); ++index)
    sum += numbers[index] * static_cast<double>(index % 17);
  std::printf("%.1f %f\n", sum, seconds.count());
}
