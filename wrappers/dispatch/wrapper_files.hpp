// Finds and opens wrappers' libraries. Failures throw std::runtime_error for the user.
#pragma once

#include <filesystem>
#include <string>

namespace ocltst::dispatch {

// "trace" for lib/ocltst/wrappers/libtrace.so.
std::string wrapper_name(const std::filesystem::path& file);

std::filesystem::path find_wrapper(const std::string& name_or_path);

// A dlopen handle, with static data of its own even if the file is open already.
void* open_wrapper(const std::filesystem::path& file);

}  // namespace ocltst::dispatch
