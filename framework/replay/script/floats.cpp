#include "floats.hpp"

#include "kernels.hpp"
#include "recordings.hpp"

namespace ocltst::replay {
namespace {

using kernel_source::Element;

// What each byte of one memory object holds.
class Layout {
 public:
  struct Run {
    uint64_t begin;
    uint64_t end;
    Element element;
  };

  void set(const Run& run) {
    if (run.begin >= run.end) return;
    const Element after = std::prev(starts_.upper_bound(run.end))->second;
    starts_.erase(starts_.lower_bound(run.begin), starts_.upper_bound(run.end));
    if (run.begin == 0 || std::prev(starts_.lower_bound(run.begin))->second != run.element)
      starts_[run.begin] = run.element;
    if (after != run.element) starts_[run.end] = after;
  }

  std::vector<Run> runs_of(const Access& access) const {
    std::vector<Run> runs;
    for (auto at = std::prev(starts_.upper_bound(access.begin));
         at != starts_.end() && at->first < access.end; ++at) {
      if (!runs.empty()) runs.back().end = at->first;
      runs.push_back({std::max(at->first, access.begin), access.end, at->second});
    }
    return runs;
  }

 private:
  std::map<uint64_t, Element> starts_ = {{0, Element::unknown}};
};

class FloatFinder {
 public:
  FloatFinder(const Script& script, const Tolerance& tolerance) : tolerance_(tolerance), kernels_(script) {}

  void add(Step& step) {
    if (kernels_.follow(step)) return add_launch(step);
    if (step.kind == Step::Kind::expect && !step.query && !step.needs_no_map)
      step.floats = std::move(received_[step.leader]);
    if (step.kind == Step::Kind::expect && !step.accesses.empty()) step.floats = floats_in(step.accesses[0]);
    if (const Operand* format = step.operand(Part::format); format && format->row) {
      const cl_channel_type type = format->as<cl_image_format>().image_channel_data_type;
      images_[step.result] = type == CL_FLOAT        ? Element::single
                             : type == CL_HALF_FLOAT ? Element::half
                                                     : Element::integer;
    }
    if (step.does(Effect::runs_recorded) || (!step.is_command() && !step.does(Effect::records))) return;
    const auto from = std::ranges::find(step.accesses, true, &Access::reads);
    const auto to = std::ranges::find(step.accesses, false, &Access::reads);
    if (from != step.accesses.end() && to != step.accesses.end()) {
      add_copy(*from, *to);
    } else if (from != step.accesses.end()) {
      received_[step.origin] = floats_in(*from);
    } else if (to != step.accesses.end() && to->writes && is_linear(*to)) {
      layouts_[to->root].set({to->begin, to->end, Element::unknown});
    }
  }

 private:
  bool is_linear(const Access& access) const { return access.is_exact && !images_.contains(access.object); }

  // Memory of mixed types is compared as integers are.
  Element element_of(const Access& access) {
    if (images_.contains(access.object)) return images_[access.object];
    const auto runs = layouts_[access.root].runs_of(access);
    return runs.size() == 1 ? runs[0].element : Element::integer;
  }

  void add_launch(const Step& step) {
    std::vector<std::pair<Index, Layout::Run>> written;
    for (const Access& access : step.accesses) {
      const kernel_source::Parameter parameter = kernels_.parameter(access.argument);
      if (!access.writes || parameter.is_read_only) continue;
      Layout::Run run{access.begin, access.end,
                      images_.contains(access.object) ? images_[access.object] : parameter.element};
      for (const auto& [root, other] : written) {
        if (root == access.root && other.begin < run.end && run.begin < other.end &&
            other.element != run.element)
          run.element = Element::integer;
      }
      layouts_[access.root].set(run);
      written.emplace_back(access.root, run);
    }
  }

  void add_copy(const Access& from, const Access& to) {
    Layout& layout = layouts_[to.root];
    if (is_linear(from) && is_linear(to)) {
      for (const auto& [begin, end, element] : layouts_[from.root].runs_of(from))
        layout.set({begin - from.begin + to.begin, end - from.begin + to.begin, element});
      return;
    }
    const Element brought = element_of(from);
    const Element held = element_of(to);
    layout.set({to.begin, to.end, held == Element::unknown || held == brought ? brought : Element::integer});
  }

  // 0 for what is no float.
  uint8_t width_of(Element element) const {
    if (element == Element::unknown) return tolerance_.assumed_width;
    if (element == Element::half) return sizeof(cl_half);
    if (element == Element::single) return sizeof(cl_float);
    return element == Element::double_precision ? sizeof(cl_double) : 0;
  }

  std::vector<FloatRun> floats_in(const Access& access) {
    const uint64_t start = is_linear(access) ? access.begin : 0;
    std::vector<FloatRun> floats;
    for (const auto& [begin, end, element] :
         is_linear(access) ? layouts_[access.root].runs_of(access)
                           : std::vector<Layout::Run>{{0, UINT64_MAX, element_of(access)}}) {
      const uint8_t width = width_of(element);
      if (width == 0) continue;
      const uint64_t aligned = begin + (width - begin % width) % width;
      if (aligned < end) floats.push_back({aligned - start, end - start, width, element == Element::unknown});
    }
    return floats;
  }

  Tolerance tolerance_;
  Kernels kernels_;
  std::map<Index, Element> images_;
  std::map<Index, Layout> layouts_;                  // By root.
  std::map<Index, std::vector<FloatRun>> received_;  // By the step of the read or map.
};

}  // namespace

void find_floats(Script& script, const Tolerance& tolerance) {
  FloatFinder finder(script, tolerance);
  for (Step& step : script.steps) {
    finder.add(step);
    if (step.has_failed) continue;
    for (Step& command : commands_run_by(script, step)) finder.add(command);
  }
}

}  // namespace ocltst::replay
