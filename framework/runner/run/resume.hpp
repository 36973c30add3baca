#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace ocltst::runner {

// What a resumed run may do differently.
struct ResumeChanges {
  std::optional<uint32_t> workers;
  std::optional<std::string> recover;
};

// Finishes the run in `folder` with the options that it was started with. Ends as `run` does.
int resume(const std::filesystem::path& folder, const ResumeChanges& changes);

}  // namespace ocltst::runner
