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

constexpr const char* usual_folder = "/etc/OpenCL/vendors";

void add_folder(const std::filesystem::path& folder, std::vector<RegisteredDriver>& drivers) {
  std::error_code no_folder;
  for (const auto& file : std::filesystem::directory_iterator(folder, no_folder)) {
    if (file.path().extension() == ".icd") drivers.push_back(read_icd_file(file.path()));
  }
}

// OCL_ICD_VENDORS is a folder, an .icd file or a library.
void add_as_ocl_icd_does(std::vector<RegisteredDriver>& drivers) {
  const std::filesystem::path usual = base::variable_or("OPENCL_VENDOR_PATH", usual_folder);
  const std::filesystem::path vendors = base::variable_or("OCL_ICD_VENDORS", usual.native());
  std::error_code absent;
  if (vendors == usual || is_directory(vendors, absent)) {
    add_folder(vendors, drivers);
  } else if (vendors.extension() == ".icd") {
    const bool is_in_usual = !vendors.has_parent_path() && exists(usual / vendors, absent);
    drivers.push_back(read_icd_file(is_in_usual ? usual / vendors : vendors));
  } else {
    drivers.push_back({vendors, "OCL_ICD_VENDORS"});
  }
}

void add_as_khronos_does(std::vector<RegisteredDriver>& drivers) {
  const char* vendors = std::getenv("OCL_ICD_VENDORS");
  add_folder(vendors ? vendors : usual_folder, drivers);
  std::error_code absent;
  if (vendors && *vendors != '\0' && !std::filesystem::is_directory(vendors, absent)) {
    drivers.push_back({vendors, "OCL_ICD_VENDORS",
                       "this loader takes only a folder there; name a library in OCL_ICD_FILENAMES"});
  }
}

}  // namespace

std::vector<RegisteredDriver> registered_drivers(LoaderKind loader) {
  std::vector<RegisteredDriver> drivers;
  const bool is_ocl_icd = loader == LoaderKind::ocl_icd;
  for (const auto library : base::pieces(base::variable_or("OCL_ICD_FILENAMES", ""), ":")) {
    drivers.push_back({std::string(library), "OCL_ICD_FILENAMES",
                       is_ocl_icd ? "this loader, ocl-icd, ignores that variable; use OCL_ICD_VENDORS" : ""});
  }
  is_ocl_icd ? add_as_ocl_icd_does(drivers) : add_as_khronos_does(drivers);
  std::ranges::stable_sort(drivers, {}, &RegisteredDriver::origin);
  return drivers;
}

}  // namespace ocltst::runner
