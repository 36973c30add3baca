#include "state.hpp"

#include <ocltst/base/text.hpp>
#include <ocltst/host/note_codes.hpp>

#include "callbacks.hpp"
#include "probe.hpp"

namespace ocltst::memcheck {
namespace {

constexpr uint64_t most_snapshot_bytes = 64 << 20;
constexpr uint64_t largest_guard = uint64_t{1} << 30;

uint64_t size_of(const Snapshot& snapshot) {
  uint64_t size = 4096;
  for (const Bytes& bytes : snapshot.contents) size += bytes.size();
  return size;
}

Finding finding_of_change(const common::SentMemory::Sender& sender, uint64_t begin, uint64_t end) {
  const Origin origin{sender.function, sender.call, sender.kernel};
  return {api::codes::host_change, origin,
          fmt::format("was not known to be complete when the host changed or freed what it reads, "
                      "first within bytes {} to {}{}",
                      begin, end - 1, sender.remark)};
}

}  // namespace

Options::Options(api::Settings& settings)
    : checks_order(settings.flag("order")),
      checks_finite(settings.flag("nan")),
      is_strict(settings.flag("strict")),
      is_lenient(settings.flag("lenient")),
      guard(settings.count("guard").value_or(0)),
      compare(settings.choice("compare", {"host", "device"})) {
  const std::string listed(settings.text("order_of").value_or(""));
  for (const std::string_view piece : base::pieces(listed, "+")) {
    const auto number = base::number_in<uint64_t>(piece);
    if (!number)
      throw std::runtime_error(fmt::format("order_of takes numbers, such as 3+17, not '{}'", listed));
    reordered.insert(*number);
  }
  if (guard > largest_guard)
    throw std::runtime_error(fmt::format("guard may be at most {} bytes", largest_guard));
}

State::State(api::Settings& settings)
    : options(settings),
      findings(options.is_strict, options.is_lenient),
      sent([this](const common::SentMemory::Sender& sender, uint64_t begin,
                  uint64_t end) { findings.report(finding_of_change(sender, begin, end)); },
           [this](api::Word address, uint64_t size) {
             const std::lock_guard lock(mutex);
             return memories.may_device_write(address, size);
           }) {}

std::shared_ptr<Workshop> State::workshop(cl_context context, cl_device_id device) {
  const std::lock_guard lock(mutex);
  // One that is kept would keep alive a context that the program has released.
  if (!contexts.find(reinterpret_cast<api::Word>(context)))
    return std::make_shared<Workshop>(context, device);
  auto& kept = workshops_[{context, device}];
  if (!kept) kept = std::make_shared<Workshop>(context, device);
  return kept;
}

std::vector<std::shared_ptr<Workshop>> State::take_workshops(cl_context only) {
  std::vector<std::shared_ptr<Workshop>> taken;
  std::erase_if(workshops_, [&](const auto& entry) {
    if (only && entry.first.first != only) return false;
    taken.push_back(entry.second);
    return true;
  });
  return taken;
}

void State::keep(SnapshotPtr snapshot) {
  if (size_of(*snapshot) > most_snapshot_bytes) return;
  snapshot_bytes_ += size_of(*snapshot);
  snapshots_.push_back(std::move(snapshot));
  for (; snapshot_bytes_ > most_snapshot_bytes; snapshots_.pop_front())
    snapshot_bytes_ -= size_of(*snapshots_.front());
}

void State::forget_snapshots() {
  snapshots_.clear();
  snapshot_bytes_ = 0;
}

std::optional<uint64_t> State::probe_again(const Touch& touch, const ByteSet& bytes, bool counts_reads) {
  const SnapshotPtr snapshot = touch.snapshot.lock();
  if (!snapshot || !callbacks::may_wait_here())
    throw Obstacle("which bytes a launch uses cannot be found out now");
  const Launch& launch = snapshot->launch;
  std::unique_lock lock(mutex);
  const auto program = kernels.programs.find(reinterpret_cast<api::Word>(launch.program));
  if (!program || program->code != launch.code) throw Obstacle("a kernel's program is gone");
  driver().clRetainProgram(launch.program);
  const OwnedProgram retained(launch.program);
  lock.unlock();
  const std::shared_ptr<Workshop> place = workshop(launch.context, launch.device);
  const std::lock_guard turn(place->mutex);
  Rehearsal rehearsal(*place, snapshot);
  return probe(rehearsal, touch.storage, bytes, counts_reads);
}

void State::judge(const std::vector<Suspicion>& suspicions) {
  memcheck::judge(suspicions, std::bind_front(&State::probe_again, this), findings);
}

}  // namespace ocltst::memcheck
