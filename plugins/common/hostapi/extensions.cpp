#include "extensions.hpp"

#include <ocltst/api/versions.hpp>

namespace ocltst::hostapi {
namespace {

cl_icd_dispatch version_queries() {
  cl_icd_dispatch calls{};
  calls.clGetDeviceIDs = clGetDeviceIDs;
  calls.clGetDeviceInfo = clGetDeviceInfo;
  return calls;
}

}  // namespace

std::optional<cl_version> extension_version(Requirements& test, std::string_view extension) {
  return api::listed_version(extension, test.host().platform, version_queries());
}

bool has_earlier_prototype(Requirements& test, std::string_view function) {
  const api::Function* const row = api::find_function(function);
  return row != nullptr &&
         api::version_for(*row, test.host().platform, version_queries()).effects.before != 0;
}

}  // namespace ocltst::hostapi
