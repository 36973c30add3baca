#include "../build_options.hpp"
#include "launch_passes.hpp"

namespace ocltst::reduce {

void take_out_options(LaunchSearch& search, Source& /*source*/) {
  std::vector<LaunchSearch::Change> changes;
  for (const std::string& option : split_options(search.current().launch.options)) {
    // Some drivers take a later language unasked, and others do not.
    if (option.starts_with("-cl-std=") && !option.starts_with("-cl-std=CL1.")) continue;
    changes.emplace_back([option](Launch& launch) {
      std::vector<std::string> options = split_options(launch.options);
      std::erase(options, option);
      launch.options = joined_options(options);
    });
  }
  search.take_all(changes);
}

}  // namespace ocltst::reduce
