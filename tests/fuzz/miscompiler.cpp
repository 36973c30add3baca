// A compiler with bugs. Each setting is a word, and says what happens to a source that has it.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include <ocltst/api/wrapper.hpp>
#include <ocltst/base/text.hpp>

namespace {

using namespace ocltst;

class Miscompiler : public api::Wrapper {
 public:
  explicit Miscompiler(api::Settings& settings)
      : wrong_(settings.text("wrong").value_or("")),
        asserts_(settings.text("asserts").value_or("")),
        refuses_(settings.text("refuses").value_or("")),
        hangs_(settings.text("hangs").value_or("")) {
    replace<&Miscompiler::create_program>(&cl_icd_dispatch::clCreateProgramWithSource);
    replace<&Miscompiler::build>(&cl_icd_dispatch::clBuildProgram);
  }

 private:
  cl_program create_program(cl_context context, cl_uint /*count*/, const char** texts, const size_t* sizes,
                            cl_int* code) {
    const std::string source = spoilt(sizes != nullptr && *sizes > 0 ? std::string(*texts, *sizes) : *texts);
    const char* text = source.c_str();
    return next().clCreateProgramWithSource(context, 1, &text, nullptr, code);
  }

  cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
               void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
    if (fatal_size_ == 0) return next().clBuildProgram(program, count, devices, options, notify, data);
    std::fprintf(stderr, "worker: pass.cpp:7: Assertion `size < %zu /*! */' failed.\n", fatal_size_);
    std::abort();
  }

  std::string spoilt(std::string source) {
    const auto calls = [&](const std::string& name) {
      return !name.empty() && source.find(name + "(") != std::string::npos;
    };
    if (calls(asserts_)) fatal_size_ = source.size();
    while (calls(hangs_)) pause();
    if (calls(refuses_)) source += "\n#error cannot select " + std::to_string(source.size()) + "\n";
    for (const std::string_view name : base::pieces(wrong_, "+"))
      source = base::replaced(source, std::string(name) + "(", "~" + std::string(name) + "(");
    return source;
  }

  std::string wrong_;
  std::string asserts_;
  std::string refuses_;
  std::string hangs_;
  size_t fatal_size_ = 0;
};

}  // namespace

OCLTST_WRAPPER("miscompiler", Miscompiler);
