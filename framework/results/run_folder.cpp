#include <fmt/chrono.h>

#include <ctime>
#include <stdexcept>

#include <ocltst/results/run_folder.hpp>

namespace ocltst::results {

std::filesystem::path make_run_folder(const std::filesystem::path& wanted) {
  // Says whether the folder is new, which only one of several runners that start at once is told.
  const auto make = [](const std::filesystem::path& folder) {
    std::error_code error;
    const bool is_new = std::filesystem::create_directories(folder, error);
    if (error)
      throw std::runtime_error(
          fmt::format("cannot make the run folder {}: {}", folder.string(), error.message()));
    return is_new;
  };
  if (!wanted.empty()) {
    make(wanted);
    return wanted;
  }
  const auto first = fmt::format("ocltst-results/{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  std::string name = first;
  for (int number = 2; !make(name); ++number) name = fmt::format("{}-{}", first, number);
  return name;
}

}  // namespace ocltst::results
