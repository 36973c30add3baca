// One thread is easier to read and to debug than several, and a fixed order than a race.
#include <ocltst/replay/script/threads.hpp>

#include "passes.hpp"

namespace ocltst::reduce {

void give_up_threads(Search& search) {
  if (count_threads(search.script(), search.current()) == 1) return;
  std::vector<replay::Candidate> plainer;
  for (const auto threading : {replay::Threading::one, replay::Threading::ordered}) {
    if (threading < search.current().threading) plainer.emplace_back(search.current()).threading = threading;
  }
  search.offer(std::move(plainer));
}

}  // namespace ocltst::reduce
