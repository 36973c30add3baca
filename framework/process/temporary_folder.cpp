#include "temporary_folder.hpp"

#include <cstdlib>

#include <ocltst/base/text.hpp>
#include <ocltst/protocol/posix.hpp>

namespace ocltst::runner {

TemporaryFolder::TemporaryFolder() {
  const auto parent = std::filesystem::absolute(base::variable_or("TMPDIR", "/tmp"));
  std::string name = parent / "ocltst-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) protocol::checked(-1, "cannot make a folder in " + parent.string());
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace ocltst::runner
