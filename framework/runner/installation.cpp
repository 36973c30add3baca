#include <ocltst/runner/installation.hpp>

namespace ocltst::runner {

std::string_view version() { return OCLTST_VERSION; }

std::filesystem::path installed(const std::filesystem::path& part) {
  static const auto prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  return prefix / OCLTST_PRIVATE_DIR / part;
}

}  // namespace ocltst::runner
