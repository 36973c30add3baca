// Tells one build of a library or a file from another.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace ocltst::identity {

struct Library {
  std::filesystem::path path;
  std::string build_id;  // Empty if it was linked with none.
};

// Of those in this process. Empty if there is none.
Library library_at(const void* address);

// The builds of a loaded driver, as "driver", and of the loaded libraries in and below its folder, by their
// names. Those beside the C library are the system's, and are left out.
std::map<std::string, std::string> parts_of_driver(const Library& driver);

// The same on every machine and in every release. Empty if the file cannot be read.
std::string digest_of_file(const std::filesystem::path& file);

}  // namespace ocltst::identity
