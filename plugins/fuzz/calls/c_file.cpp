// Prints a script as a C program for people.
#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "bytes.hpp"
#include "program.hpp"
#include "script.hpp"

namespace ocltst::fuzz::calls {
namespace {

constexpr std::string_view kHead =
    R"(// cc FILE.c -lOpenCL && ./a.out [PLATFORM [DEVICE]]; exits 0 when right and 1 when wrong.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_platform_id platform;
static cl_device_id device;
static cl_int error;
static int wrong;

#define OK(call) \
  if ((error = (call))) printf("line %d: expected CL_SUCCESS, got %d\n", __LINE__, error), fflush(stdout), _Exit(1)
)";

// Each is printed if the calls contain its key.
constexpr std::pair<std::string_view, std::string_view> kHelpers[] = {
    {"XYZ(", "#define XYZ(x, y, z) (size_t[]){x, y, z}\n"},
    {"store(", R"(
// Byte i is (first + i % period) % 251.
static void store(cl_uchar* bytes, size_t size, int first, size_t period) {
  for (size_t i = 0; i < size; ++i) bytes[i] = (first + i % period) % 251;
}
)"},
    {"EXPECT(", R"(
// Byte i must be (first + i % period) % 251.
#define EXPECT(bytes, size, first, period) expect(__LINE__, bytes, size, first, period)
static void expect(int line, const cl_uchar* bytes, size_t size, int first, size_t period) {
  for (size_t i = 0; i < size && !wrong; ++i) {
    const int expected = (first + i % period) % 251;
    if (bytes[i] != expected) wrong = printf("line %d, byte %zu: expected %d, got %d\n", line, i, expected, bytes[i]);
  }
}
)"},
    {"EXPECT_STATUS(", R"(
#define EXPECT_STATUS(event, condition)                                                         \
  do {                                                                                          \
    cl_int status;                                                                              \
    OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL)); \
    if (!(status condition))                                                                    \
      wrong = printf("line %d: expected a status " #condition ", got %d\n", __LINE__, status);  \
  } while (0)
)"},
    {"CALL(", R"(
// The headers may have another version of cl_khr_command_buffer than the driver. Its recording functions take
// properties from 0.9.5 on, and that for a kernel always did.
#define ADDRESS(name) clGetExtensionFunctionAddressForPlatform(platform, #name)
#define CALL(result, name, ...) ((result (*)(name##_TAKES))ADDRESS(name))(__VA_ARGS__)
#define RECORD(name, commands, ...)                                                                        \
  (takes_properties(#name)                                                                                 \
       ? ((cl_int (*)(void*, void*, void*, name##_TAKES))ADDRESS(name))(commands, NULL, NULL, __VA_ARGS__) \
       : ((cl_int (*)(void*, void*, name##_TAKES))ADDRESS(name))(commands, NULL, __VA_ARGS__))
static int takes_properties(const char* name) {
  static cl_name_version listed[512];
  OK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof listed, listed, NULL));
  for (int i = 0; i < 512; ++i)
    if (!strcmp(listed[i].name, "cl_khr_command_buffer") && listed[i].version >= CL_MAKE_VERSION(0, 9, 5)) return 1;
  return !strcmp(name, "clCommandNDRangeKernelKHR");
}
)"},
};

constexpr std::string_view kMain = R"(
int main(int argc, char** argv) {
  cl_platform_id platforms[64] = {0};
  cl_device_id devices[64] = {0};
  setvbuf(stdout, NULL, _IONBF, 0);
  OK(clGetPlatformIDs(64, platforms, NULL));
  platform = platforms[argc > 1 ? atoi(argv[1]) & 63 : 0];
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 64, devices, NULL));
  device = devices[argc > 2 ? atoi(argv[2]) & 63 : 0];
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &error); OK(error);
)";

constexpr std::string_view kBuild =
    R"(  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &error); OK(error);
  OK(clBuildProgram(program, 1, &device, "", NULL, NULL));
)";

// The longest stretch from the start that ramp() can make.
struct Stretch {
  size_t size = 1;
  size_t period = kModulus;
};

Stretch first_stretch(std::span<const uint8_t> bytes) {
  const auto size_with = [&](size_t period) {
    size_t size = 1;
    while (size < bytes.size() && bytes[size] == (bytes[0] + size % period) % kModulus) ++size;
    return size;
  };
  const size_t rising = size_with(kModulus);
  const size_t repeating = size_with(rising);
  return repeating > rising ? Stretch{repeating, rising} : Stretch{rising, kModulus};
}

class Printer {
 public:
  explicit Printer(const Script& script) : script_(script) {}

  Reproducer print() {
    for (const Statement& statement : script_.statements) add(statement);
    std::string text(kHead);
    for (const auto& [key, helper] : kHelpers) {
      if (calls_.find(key) != std::string::npos) text += helper;
    }
    for (const auto& [function, types] : prototypes_)
      text += fmt::format("#define {}_TAKES {}\n", function, types);
    const bool builds = !script_.kernels.empty();
    if (builds) text += quoted_source();
    text += fmt::format("{}{}\n{}\n{}{}  OK(clReleaseContext(context));\n", kMain, builds ? kBuild : "",
                        declarations(), calls_, builds ? "  OK(clReleaseProgram(program));\n" : "");
    text += "  if (!wrong) puts(\"right\");\n  return wrong != 0;\n}\n";
    return {text, lines_};
  }

 private:
  std::string quoted_source() const {
    std::string text = "\nstatic const char* source =";
    std::istringstream source(source_of(script_.kernels));
    for (std::string line; std::getline(source, line);) text += fmt::format("\n    \"{}\\n\"", line);
    return text + ";\n";
  }

  // Of the variables that are no call's result.
  std::string declarations() const {
    std::map<std::string, std::vector<std::string>> by_type;
    for (const std::string& name : script_.declared) {
      const Variable& what = script_.variables.at(name);
      if (what.array_size != 0) {
        by_type[fmt::format("static _Alignas({}) {}", what.aligned ? kHostAlignment : 16, what.type)]
            .push_back(fmt::format("{}[{}]", name, what.array_size));
      } else if (!results_.contains(name)) {
        by_type[what.type].push_back(what.type == "size_t" ? name + " = 0" : name);
      }
    }
    std::string text;
    for (const auto& [type, names] : by_type)
      text += wrapped(fmt::format("{} {};", type, fmt::join(names, ", ")));
    return text;
  }

  // Breaks a long line at commas, outside brackets where it can.
  static std::string wrapped(std::string_view line) {
    constexpr size_t kWidth = 110;
    std::string text = "  ";
    while (line.size() > kWidth) {
      size_t cut = line.rfind(", ", kWidth);
      const size_t opening = std::min(line.rfind(", XYZ(", cut), line.size());
      if (opening < cut && line.find(')', opening) > cut) cut = opening;
      if (cut == std::string_view::npos) break;
      text += fmt::format("{},\n      ", line.substr(0, cut));
      line.remove_prefix(cut + 2);
    }
    return fmt::format("{}{}\n", text, line);
  }

  void add_line(const std::string& line) {
    calls_ += wrapped(line);
    ++lines_;
  }

  void add(const Statement& statement) {
    const std::string& first = statement.arguments[0].text;
    if (statement.kind <= Statement::kRecord) return add_call(statement);
    if (statement.kind == Statement::kExpectComplete)
      return add_line("EXPECT_STATUS(" + first + ", == CL_COMPLETE);");
    if (statement.kind == Statement::kExpectPending)
      return add_line("EXPECT_STATUS(" + first + ", > CL_COMPLETE);");
    for (size_t done = 0; done < statement.bytes.size();) {
      const Stretch stretch = first_stretch(std::span(statement.bytes).subspan(done));
      add_line(fmt::format("{}({}, {}, {}, {});", statement.kind == Statement::kStore ? "store" : "EXPECT",
                           moved_by(statement.arguments[0], done).text, stretch.size, statement.bytes[done],
                           stretch.period));
      done += stretch.size;
    }
  }

  void add_call(const Statement& statement) {
    std::vector<std::string> texts;
    std::vector<std::string> types;
    for (const Argument& argument : statement.arguments) {
      texts.push_back(argument.text);
      types.emplace_back(argument.kind == Argument::kNumber ? "size_t" : "void*");
    }
    const bool creates = !statement.result.empty();
    const bool allocates = statement.function == "clSVMAlloc";
    if (creates && !allocates) {
      texts.emplace_back("&error");
      types.emplace_back("void*");
    }
    std::string opening = statement.function + "(";
    if (statement.kind != Statement::kCall) {
      const bool records = statement.kind == Statement::kRecord;
      prototypes_[statement.function] =
          fmt::format("{}", fmt::join(types.begin() + (records ? 1 : 0), types.end(), ", "));
      opening = (records   ? "RECORD("
                 : creates ? "CALL(void*, "
                           : "CALL(cl_int, ") +
                statement.function + ", ";
    }
    const std::string call = fmt::format("{}{})", opening, fmt::join(texts, ", "));
    if (!creates) return add_line(statement.function == "clSVMFree" ? call + ";" : "OK(" + call + ");");
    results_.insert(statement.result);
    add_line(fmt::format("{} {} = {}; OK({});", script_.variables.at(statement.result).type, statement.result,
                         call,
                         allocates ? statement.result + " ? 0 : CL_MEM_OBJECT_ALLOCATION_FAILURE" : "error"));
  }

  const Script& script_;
  std::string calls_;
  size_t lines_ = 0;
  std::set<std::string> results_;
  std::map<std::string, std::string> prototypes_;
};

}  // namespace

Reproducer write_c_file(const Script& script) { return Printer(script).print(); }

}  // namespace ocltst::fuzz::calls
