#include "build_options.hpp"

#include <cstdlib>
#include <cstring>
#include <string>

namespace ocltst::dispatch {
namespace {

const char* added_options;
cl_icd_dispatch without_options;

// Ours come last, where they win.
template <auto entry, typename... Rest>
cl_int with_options(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                    Rest... rest) {
  const std::string all = options && *options ? std::string(options) + " " + added_options : added_options;
  return (without_options.*entry)(program, count, devices, all.c_str(), rest...);
}

}  // namespace

void add_build_options(cl_icd_dispatch& table) {
  const char* options = std::getenv("OCLTST_BUILD_OPTIONS");
  if (!options || !*options) return;
  added_options = strdup(options);
  without_options = table;
  table.clBuildProgram = with_options<&cl_icd_dispatch::clBuildProgram>;
  table.clCompileProgram = with_options<&cl_icd_dispatch::clCompileProgram>;
}

}  // namespace ocltst::dispatch
