#include "registered_drivers.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <ocltst/base/text.hpp>

namespace ocltst::runner {
namespace {

// Unlike a list, this is read as a loader reads it: a stray character is part of the name, and the cause.
RegisteredDriver read_icd_file(const std::filesystem::path& path) {
  RegisteredDriver driver{"", path};
  std::ifstream file(path);
  std::getline(file, driver.library);
  return driver;
}

}  // namespace

// As ocl-icd and the Khronos loader find them. OCL_ICD_VENDORS is a folder, an .icd file or a library.
std::vector<RegisteredDriver> registered_drivers() {
  std::vector<RegisteredDriver> drivers;
  const std::string_view named = base::variable_or("OCL_ICD_FILENAMES", "");
  for (const auto library : base::pieces(named, ":"))
    drivers.push_back({std::string(library), "OCL_ICD_FILENAMES"});

  const std::filesystem::path usual = base::variable_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
  const std::filesystem::path vendors = base::variable_or("OCL_ICD_VENDORS", usual.native());
  std::error_code no_folder;
  if (vendors.extension() == ".icd") {
    drivers.push_back(read_icd_file(exists(usual / vendors, no_folder) ? usual / vendors : vendors));
  } else if (vendors != usual && !is_directory(vendors, no_folder)) {
    drivers.push_back({vendors, "OCL_ICD_VENDORS"});
  }
  for (const auto& file : std::filesystem::directory_iterator(vendors, no_folder)) {
    if (file.path().extension() == ".icd") drivers.push_back(read_icd_file(file.path()));
  }
  std::ranges::sort(drivers, {}, &RegisteredDriver::origin);
  return drivers;
}

}  // namespace ocltst::runner
