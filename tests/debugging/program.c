// Prints the first platform's name and unloads its compiler. With an argument, it builds that source instead,
// and leaks the program.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>

#ifdef OPENS_LOADER
#define CL(name) ((__typeof__(&(name)))dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))
#else
#define CL(name) name
#endif

int main(int count, const char** arguments) {
  cl_platform_id platform = NULL;
  char name[256] = "";
  CL(clGetPlatformIDs)(1, &platform, NULL);
  CL(clGetPlatformInfo)(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
  puts(name);
  if (count < 2) return CL(clUnloadPlatformCompiler)(platform) == CL_SUCCESS ? 0 : 5;
  cl_context context = CL(clCreateContextFromType)(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);
  cl_program program = CL(clCreateProgramWithSource)(context, 1, arguments + 1, NULL, NULL);
  return CL(clBuildProgram)(program, 0, NULL, "-DOWN", NULL, NULL) == CL_SUCCESS ? 0 : 5;
}
