#include "conflicts.hpp"

#include <ocltst/host/note_codes.hpp>

namespace ocltst::memcheck {
namespace {

// Past these the oldest are forgotten, so that each command costs a bounded time.
constexpr size_t most_touches = 512;
constexpr size_t most_held = 4096;
constexpr size_t most_probes = 4;

bool may_clash(const Touch& one, const Touch& other) {
  return (one.may_write || other.may_write) && one.extent.hull().overlaps(other.extent.hull());
}

// Whatever is unordered with the old one, and would conflict with it, does so with the new one.
bool supersedes(const Touch& touch, const Touch& old) {
  if (touch.extent.hull().begin > old.extent.hull().begin || touch.extent.hull().end < old.extent.hull().end)
    return false;
  if (touch.timing == old.timing || !touch.timing->clock.includes(old.timing->stamp)) return false;
  if (touch.is_exact) return (touch.may_write || !old.may_write) && touch.extent.covers(old.extent);
  return touch.written.covers(old.extent);
}

class Judge {
 public:
  Judge(const std::vector<Suspicion>& suspicions, const Prober& prober, Findings& findings)
      : suspicions_(suspicions), prober_(prober), findings_(findings) {}

  void run() {
    for (const Suspicion& suspicion : std::views::reverse(suspicions_)) {
      const auto& [earlier, later, is_of_map] = suspicion;
      const std::string_view code = is_of_map ? api::codes::use_while_mapped : api::codes::race;
      if (findings_.has_reported(code, later->origin, later->operand, earlier->origin)) continue;
      doubt_.clear();
      auto offset = clash(*earlier, *later);
      const bool earlier_writes = offset.has_value();
      if (!offset) offset = clash(*later, *earlier);
      if (offset) {
        report(code, suspicion, *offset, earlier_writes);
      } else if (!doubt_.empty()) {
        const std::string what =
            fmt::format("it may {} {} in {}", is_of_map ? "use what is mapped by" : "race with",
                        earlier->origin.text(), later->operand.identity.name);
        findings_.report_partly_checked(later->origin, what, doubt_);
      }
    }
  }

 private:
  // A byte that the one writes and the other touches.
  std::optional<uint64_t> clash(const Touch& writer, const Touch& other) {
    if (!writer.may_write) return std::nullopt;
    const ByteSet common = writer.written & other.extent;
    if (common.empty()) return clash_with_unknown_writes(writer, other);
    if (other.is_exact) return common.first();
    if (const ByteSet both = common & other.written; !both.empty()) return both.first();
    try {
      return is_clear_of_all(other) ? std::nullopt : ask(other, common, true);
    } catch (const Obstacle& obstacle) {
      if (writer.written.covers(other.extent)) return common.first();
      doubt_ = obstacle.what();
      return std::nullopt;
    }
  }

  std::optional<uint64_t> clash_with_unknown_writes(const Touch& writer, const Touch& other) {
    if (writer.is_exact) return std::nullopt;
    const ByteSet common = (writer.is_examined ? writer.written.hull() : writer.extent) & other.extent;
    if (common.empty() || (writer.is_examined && (!other.is_exact || other.may_write))) return std::nullopt;
    try {
      return ask(writer, common, false);
    } catch (const Obstacle& obstacle) {
      doubt_ = obstacle.what();
      return std::nullopt;
    }
  }

  // One probe clears a new launch of many earlier writers.
  bool is_clear_of_all(const Touch& touch) {
    if (const auto known = are_clear_.find(&touch); known != are_clear_.end()) return known->second;
    ByteSet written;
    size_t writers = 0;
    for (const Suspicion& suspicion : suspicions_) {
      if (suspicion.later.get() != &touch) continue;
      written = written | suspicion.earlier->written;
      ++writers;
    }
    return are_clear_[&touch] = writers > 1 && !prober_(touch, written & touch.extent, true);
  }

  std::optional<uint64_t> ask(const Touch& touch, const ByteSet& bytes, bool counts_reads) {
    if (!touch.snapshot.expired() && ++probes_ > most_probes)
      throw Obstacle("too many launches share the memory");
    return prober_(touch, bytes, counts_reads);
  }

  void report(std::string_view code, const Suspicion& suspicion, uint64_t offset, bool earlier_writes) {
    const auto& [earlier, later, is_of_map] = suspicion;
    const bool later_writes = !earlier_writes || later->written.covers(Range{offset, offset + 1});
    const std::string rest = is_of_map
                                 ? fmt::format("which {} has mapped for {}", earlier->origin.text(),
                                               earlier_writes ? "writing" : "reading")
                                 : fmt::format("which {} {}, and nothing orders the two",
                                               earlier->origin.text(), earlier_writes ? "writes" : "uses");
    findings_.report({code, later->origin,
                      fmt::format("{} {}, {}",
                                  later_writes      ? "writes"
                                  : later->is_exact ? "reads"
                                                    : "uses",
                                  later->operand.place(offset), rest),
                      later->operand, offset, earlier->origin});
  }

  const std::vector<Suspicion>& suspicions_;
  const Prober& prober_;
  Findings& findings_;
  std::map<const Touch*, bool> are_clear_;
  size_t probes_ = 0;
  std::string doubt_;
};

}  // namespace

bool Conflicts::may_arise(const Storage& storage, Range bytes, const Timing& timing) {
  const auto is_mapped = [&](const Map& map) { return map.touch->extent.hull().overlaps(bytes); };
  const auto is_rival = [&](const TouchPtr& touch) {
    return touch->may_write && touch->extent.hull().overlaps(bytes) &&
           !timing.is_ordered_with(*touch->timing);
  };
  return std::ranges::any_of(storage.maps, is_mapped) || std::ranges::any_of(storage.touches, is_rival);
}

std::vector<Suspicion> Conflicts::add(Storage& storage, const TouchPtr& touch, bool minds_maps) {
  std::vector<Suspicion> suspicions;
  const bool is_held = touch->timing->clock.is_held();
  // A held command may well run after an unmap that is yet to be enqueued.
  for (const Map& map : storage.maps) {
    if (minds_maps && !is_held && may_clash(*map.touch, *touch) && !map.touch->timing->clock.is_held())
      suspicions.push_back({map.touch, touch, true});
  }
  std::erase_if(storage.touches, [&](const TouchPtr& old) {
    return old->timing->stamp.is_done() || supersedes(*touch, *old);
  });
  for (const TouchPtr& old : storage.touches) {
    if (!may_clash(*old, *touch) || touch->timing->is_ordered_with(*old->timing)) continue;
    if (is_held || old->timing->clock.is_held()) {
      held_.push_back({old, touch});
    } else {
      suspicions.push_back({old, touch});
    }
  }
  storage.touches.push_back(touch);
  if (storage.touches.size() > most_touches) storage.touches.pop_front();
  while (held_.size() > most_held) held_.pop_front();
  return suspicions;
}

std::vector<Suspicion> Conflicts::open(const Stamp& gate) {
  if (gate.is_done()) return {};
  const auto now_follows = [&](const Touch& touch, const Touch& other) {
    return touch.timing->clock.includes(gate) && other.timing->stamp.is_done();
  };
  std::erase_if(held_, [&](const Suspicion& suspicion) {
    return now_follows(*suspicion.earlier, *suspicion.later) ||
           now_follows(*suspicion.later, *suspicion.earlier);
  });
  gate.lane->done = gate.number;
  std::vector<Suspicion> suspicions;
  std::erase_if(held_, [&](const Suspicion& suspicion) {
    if (suspicion.earlier->timing->clock.is_held() || suspicion.later->timing->clock.is_held()) return false;
    suspicions.push_back(suspicion);
    return true;
  });
  return suspicions;
}

void judge(const std::vector<Suspicion>& suspicions, const Prober& prober, Findings& findings) {
  if (!suspicions.empty()) Judge(suspicions, prober, findings).run();
}

}  // namespace ocltst::memcheck
