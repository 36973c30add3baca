/* Builds the OpenCL C file that it is given, and prints the first device's binary of it. */
#include <CL/cl.h>
#include <stdio.h>

int main(int argc, char** argv) {
  static char source[1 << 16];
  static unsigned char binary[1 << 22];
  FILE* file = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (!file) return 2;
  const size_t length = fread(source, 1, sizeof(source), file);
  fclose(file);

  const char* text = source;
  cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_DEFAULT, NULL, NULL, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &text, &length, NULL);
  size_t size = 0;
  unsigned char* into = binary;
  if (clBuildProgram(program, 0, NULL, "", NULL, NULL) ||
      clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof(size), &size, NULL) ||
      size > sizeof(binary) || clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(into), &into, NULL)) {
    return 1;
  }
  return fwrite(binary, size, 1, stdout) != 1;
}
