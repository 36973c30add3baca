#include "wrapper_files.hpp"

#include <dlfcn.h>
#include <sys/mman.h>

#include <stdexcept>
#include <system_error>

#include <ocltst/base/files.hpp>
#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>

namespace ocltst::dispatch {
namespace {

namespace fs = std::filesystem;

fs::path find_installed_wrappers() {
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&find_wrapper), &self);
  std::error_code ignored;
  return fs::canonical(self.dli_fname, ignored).parent_path().parent_path() / "wrappers";
}

std::vector<fs::path> wrapper_folders() {
  std::vector<fs::path> folders;
  for (const auto name : base::pieces(base::variable_or("OCLTST_WRAPPER_PATH", ""), ":"))
    folders.push_back(base::as_typed(name));
  folders.push_back(find_installed_wrappers());
  return folders;
}

// The loader opens these later, and would get the library that we have chained.
bool is_in_opencl_layers(const fs::path& file) {
  return std::ranges::any_of(base::pieces(base::variable_or("OPENCL_LAYERS", ""), ":"),
                             [&](const fs::path& layer) {
                               std::error_code ignored;
                               return layer == file.filename() || fs::equivalent(layer, file, ignored);
                             });
}

// The file stays open, so that no later copy gets the same path.
fs::path copy_to_memory(const fs::path& file) {
  const int fd = memfd_create(file.filename().c_str(), MFD_CLOEXEC);
  fs::path copy = "/proc/self/fd/" + std::to_string(fd);
  if (fd < 0) throw std::system_error(errno, std::generic_category(), "cannot copy " + file.string());
  base::write_file(copy, base::read_file(file));
  return copy;
}

}  // namespace

std::string wrapper_name(const fs::path& file) {
  std::string name = file.filename();
  if (const size_t suffix = name.rfind(".so"); suffix != std::string::npos) {
    name.erase(suffix);
    if (name.starts_with("lib")) name.erase(0, 3);
  }
  return name;
}

fs::path find_wrapper(const std::string& name_or_path) {
  std::error_code ignored;
  const bool is_path = name_or_path.find('/') != std::string::npos;
  if (is_path || (name_or_path.ends_with(".so") && fs::exists(base::as_typed(name_or_path), ignored)))
    return fs::absolute(base::as_typed(name_or_path));

  const std::string wanted = base::upper_case(wrapper_name(name_or_path));
  std::vector<std::string> known;
  for (const fs::path& folder : wrapper_folders()) {
    for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
      if (file.extension() != ".so") continue;
      known.push_back(wrapper_name(file));
      if (base::upper_case(known.back()) == wanted) return fs::absolute(file);
    }
  }
  std::ranges::sort(known);
  throw std::runtime_error("no such wrapper" + base::did_you_mean(wanted, known));
}

void* open_wrapper(const fs::path& file) {
  // A layer keeps its next table in a static, so the same library twice in a chain calls itself.
  const bool is_repeat = dlopen(file.c_str(), RTLD_LAZY | RTLD_NOLOAD) || is_in_opencl_layers(file);
  void* library = dlopen((is_repeat ? copy_to_memory(file) : file).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (!library) throw std::runtime_error(dlerror());
  return library;
}

}  // namespace ocltst::dispatch
