#include "temporary_folder.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include <ocltst/base/text.hpp>
#include <ocltst/protocol/posix.hpp>

namespace ocltst::runner {

std::filesystem::path temporary_root() {
  return std::filesystem::absolute(base::variable_or("TMPDIR", "/tmp"));
}

TemporaryFolder::TemporaryFolder(Unmade) {
  uint64_t random = 0;
  protocol::checked(getentropy(&random, sizeof random), "cannot name a folder");
  path_ = temporary_root() / fmt::format("ocltst-{:016x}", random);
}

TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::string name = parent / "ocltst-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) protocol::checked(-1, "cannot make a folder in " + parent.string());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace ocltst::runner
