#include "installation.hpp"

namespace ocltst::runner {

std::string_view version() { return OCLTST_VERSION; }

std::filesystem::path installation_prefix() {
  static const auto prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  return prefix;
}

std::filesystem::path installed(const std::filesystem::path& part) {
  return installation_prefix() / OCLTST_PRIVATE_DIR / part;
}

}  // namespace ocltst::runner
