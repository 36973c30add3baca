#include "loader.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <stdexcept>
#include <vector>

#include <ocltst/api/call.hpp>
#include <ocltst/api/function_id.hpp>
#include <ocltst/api/layer.hpp>
#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/host/dispatch_control.hpp>

namespace ocltst::dispatch {
namespace {

// dlopen would answer this name with the dispatch library, so its search is repeated here.
constexpr const char* loader_name = "libOpenCL.so.1";
using Paths = std::vector<std::filesystem::path>;

Paths in_library_path() {
  Paths paths;
  for (const std::string_view folder : base::pieces(base::variable_or("LD_LIBRARY_PATH", ""), ":;")) {
    paths.push_back(std::filesystem::path(folder) / loader_name);
  }
  return paths;
}

// glibc has no call that reads its cache. Strings in it are offsets from the header.
Paths in_linker_cache() {
  struct Header {
    char magic[20];
    uint32_t count;
    uint32_t unused[6];
  } header{};
  struct Entry {
    uint32_t flags, name, path, unused[3];
  } entry{};

  const std::filesystem::path file = "/etc/ld.so.cache";
  if (access(file.c_str(), R_OK) != 0) return {};
  std::string cache = base::read_file(file);
  cache.erase(0, cache.find("glibc-ld.so.cache1.1"));
  if (cache.size() < sizeof header) return {};
  std::memcpy(&header, cache.data(), sizeof header);

  Paths paths;
  for (size_t i = 0; i < std::min<size_t>(header.count, (cache.size() - sizeof header) / sizeof entry); ++i) {
    std::memcpy(&entry, &cache[sizeof header + i * sizeof entry], sizeof entry);
    if (std::max(entry.name, entry.path) < cache.size() &&
        std::strcmp(&cache[entry.name], loader_name) == 0) {
      paths.emplace_back(&cache[entry.path]);
    }
  }
  return paths;
}

// The program's run path, and the system's folders.
Paths in_default_folders() {
  void* program = dlopen(nullptr, RTLD_LAZY);
  Dl_serinfo sizes{};
  if (dlinfo(program, RTLD_DI_SERINFOSIZE, &sizes) != 0) return {};
  std::vector<Dl_serinfo> storage(sizes.dls_size / sizeof sizes + 1, sizes);
  if (dlinfo(program, RTLD_DI_SERINFO, storage.data()) != 0) return {};
  const Dl_serpath* folders = storage[0].dls_serpath;
  Paths paths;
  for (size_t i = 0; i < sizes.dls_cnt; ++i)
    paths.push_back(std::filesystem::path(folders[i].dls_name) / loader_name);
  return paths;
}

decltype(&clGetExtensionFunctionAddress) ask_loader;

// Some loaders give extension functions only by address. Asking loads the drivers, so it waits for a call.
void call_unexported(api::Call& call) {
  call.target = ask_loader(call.function.name.c_str());
  if (call.target) {
    call.proceed();
  } else {
    call.fail(CL_INVALID_OPERATION);
  }
}

api::DispatchTable table_of(void* library) {
  struct Export {
    const char* name;
    api::FunctionId id;
    size_t slot;
  };
  static constexpr Export exports[] = {
#define OCLTST_EXPORTED(name, ...) {#name, api::FunctionId::name, OCLTST_SLOT(name)},
#include <ocltst/api/functions.inc>
  };
  api::DispatchTable table{};
  for (const auto& [name, id, slot] : exports) {
    void* address = dlsym(library, name);
    api::slots(table)[slot] =
        address ? address
                : api::make_thunk(api::functions()[static_cast<size_t>(id)], nullptr, call_unexported);
  }
  ask_loader = table.clGetExtensionFunctionAddress;
  return table;
}

}  // namespace

Loader open_loader() {
  std::string failures;
  for (const auto search : {in_library_path, in_linker_cache, in_default_folders}) {
    for (const std::filesystem::path& found : search()) {
      std::error_code ignored;
      if (!exists(found, ignored)) continue;
      const std::string path = absolute(found);
      void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
      if (!library) {
        failures.append("; ").append(dlerror());
      } else if (!dlsym(library, api::dispatch_control_symbol) &&
                 dlsym(library, "clGetExtensionFunctionAddress")) {
        return {path, table_of(library)};
      }
    }
  }
  throw std::runtime_error(std::string("no OpenCL ICD loader: ") + loader_name +
                           " is not in LD_LIBRARY_PATH or the system's folders" + failures);
}

}  // namespace ocltst::dispatch
