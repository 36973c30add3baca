#include "taint.hpp"

#include "kernels.hpp"

namespace ocltst::replay {
namespace {

// The least range of one object that has all of its undefined bytes.
struct Stain {
  uint64_t begin;
  uint64_t end;
  Index mark;
};

bool holds(const Access& access, uint64_t begin, uint64_t end) {
  return access.is_exact && access.begin <= begin && end <= access.end;
}

}  // namespace

std::vector<Index> spread(const Script& script, std::vector<Index> marks) {
  std::map<Index, Stain> stains;
  Kernels kernels(script);
  for (const Step& step : script.steps) {
    kernels.follow(step);
    Index& mark = marks[step.origin];
    if (step.kind == Step::Kind::expect && step.leader != none) mark = std::min(mark, marks[step.leader]);
    for (const Access& access : step.accesses) {
      const auto stain = stains.find(access.root);
      if (access.reads && stain != stains.end() && access.begin < stain->second.end &&
          stain->second.begin < access.end)
        mark = std::min(mark, stain->second.mark);
    }
    for (const Access& access : step.accesses) {
      if (!access.writes) continue;
      if (mark == none) {
        // The host need not write all that it maps.
        const auto stain = stains.find(access.root);
        if (stain != stains.end() && !step.does(Effect::maps) && !step.does(Effect::unmaps) &&
            holds(access, stain->second.begin, stain->second.end))
          stains.erase(stain);
      } else if (!step.does(Effect::launches) || !kernels.parameter(access.argument).is_read_only) {
        Stain& stain = stains.try_emplace(access.root, Stain{access.begin, access.end, mark}).first->second;
        stain = {std::min(stain.begin, access.begin), std::max(stain.end, access.end), stain.mark};
      }
    }
  }
  return marks;
}

bool is_from_host(const Script& script, Index comparison, uint64_t offset) {
  const Step& compared = script.steps[comparison];
  const Step& read = compared.leader == none ? compared : script.steps[compared.leader];
  if (read.accesses.empty()) return true;
  Access wanted = read.accesses[0];
  if (wanted.is_exact && script.variables[wanted.object].image_type == 0)
    wanted.end = (wanted.begin += offset) + 1;
  return std::ranges::any_of(std::span(script.steps).first(read.origin), [&](const Step& step) {
    return std::ranges::none_of(step.accesses, &Access::reads) &&
           std::ranges::any_of(step.accesses, [&](const Access& access) {
             return access.writes && access.root == wanted.root && holds(access, wanted.begin, wanted.end);
           });
  });
}

}  // namespace ocltst::replay
