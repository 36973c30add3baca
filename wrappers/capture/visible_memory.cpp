#include "visible_memory.hpp"

#include <chrono>
#include <cstring>
#include <utility>

namespace ocltst::capture {
namespace {

using api::Effect;
using api::Part;

constexpr uint64_t block_size = 4096;
// Of a piece up to this size, what a command leaves unchanged is stored too: a faulty driver may change it.
constexpr uint64_t largest_stored_whole = 64 << 10;
// A kernel may be waiting for the host to write to the memory.
constexpr std::chrono::seconds patience(30);

void flush(api::Word queue) { api::Wrapper::own().clFlush(reinterpret_cast<cl_command_queue>(queue)); }

// A vendor's command may have no event, and a wrapper that drops a command gives none.
Event event_after(const CapturedCall& captured) {
  if (captured.event || captured.queue() == 0) return captured.event;
  cl_event marker = nullptr;
  api::Wrapper::own().clEnqueueMarkerWithWaitList(reinterpret_cast<cl_command_queue>(captured.queue()), 0,
                                                  nullptr, &marker);
  return own_event(marker);
}

bool completes(const Event& event) {
  if (!event) return false;
  api::Word queue = 0;
  api::Wrapper::own().clGetEventInfo(event.get(), CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, nullptr);
  flush(queue);
  const auto start = std::chrono::steady_clock::now();
  while (status_of(event) > CL_COMPLETE) {
    const auto waited = std::chrono::steady_clock::now() - start;
    if (waited > patience) return false;
    std::this_thread::sleep_for(waited / 16);
  }
  // Only a wait makes the device's writes visible.
  cl_event handle = event.get();
  return status_of(event) == CL_COMPLETE && api::Wrapper::own().clWaitForEvents(1, &handle) == CL_SUCCESS;
}

}  // namespace

void VisibleMemory::add(const CapturedCall& captured, const common::Allocation& allocation) {
  const auto shadow = std::make_shared<Shadow>(allocation.start, allocation.size);
  if (!shadow->bytes.data()) return;
  shadow->has_atomics = (captured.call.argument(Part::flags) & CL_MEM_SVM_ATOMICS) != 0;
  std::memset(reinterpret_cast<void*>(allocation.start), 0, allocation.size);
  captured.attach(Role::cleared, 0, {shadow->bytes.data(), allocation.size});
  const std::lock_guard lock(mutex_);
  shadows_.assign(allocation.start, allocation.size, shadow);
  has_any_ = true;
}

void VisibleMemory::remove(const CapturedCall& captured, api::Word start) {
  review(captured.stream);
  const std::lock_guard lock(mutex_);
  const auto* range = shadows_.find(start);
  if (!range || range->start != start) return;
  range->value->is_lost = true;
  shadows_.erase(start);
}

void VisibleMemory::abandon() {
  const std::lock_guard lock(mutex_);
  std::ranges::move(held_, std::back_inserter(abandoned_));
  held_.clear();
  shadows_.clear();
}

// A kernel can learn an address only from a command, or from data, which then does not replay.
std::vector<VisibleMemory::Piece> VisibleMemory::pieces_of(const Uses& uses, bool gives_all) {
  std::vector<Piece> pieces;
  std::set<const Shadow*> whole;
  for (const Use& use : uses.listed) {
    const auto* range = shadows_.find(use.address);
    if (!range && !use.size) range = shadows_.find(use.address - 1);
    if (!range) continue;
    if (use.size) {
      const uint64_t begin = use.address - range->start;
      pieces.push_back({range->value, begin, begin + std::min(*use.size, range->size - begin), use.writes});
    } else if (!whole.contains(range->value.get())) {
      if (use.writes) whole.insert(range->value.get());
      range->value->is_given = true;
      pieces.push_back({range->value, 0, range->size, use.writes});
    }
  }
  if (uses.is_unlimited) {
    for (const auto& range : shadows_.all()) {
      if ((range.value->is_given || gives_all) && !whole.contains(range.value.get()))
        pieces.push_back({range.value, 0, range.size, true, false});
    }
  }
  return pieces;
}

void VisibleMemory::store_changes(trace::Stream& stream, trace::CallId call, Role role,
                                  const Piece& piece) const {
  if (piece.shadow->is_lost) return;
  const auto* const memory = reinterpret_cast<const char*>(piece.shadow->start);
  char* const shadow = piece.shadow->bytes.data();
  const bool takes_all =
      role == Role::device_wrote && piece.is_named && piece.end - piece.begin <= largest_stored_whole;
  const auto end_of_block = [&](uint64_t at) {
    return std::min((at / block_size + 1) * block_size, piece.end);
  };
  for (uint64_t begin = piece.begin; begin < piece.end;) {
    uint64_t end = begin;
    while (end < piece.end &&
           (takes_all || std::memcmp(memory + end, shadow + end, end_of_block(end) - end) != 0))
      end = end_of_block(end);
    if (end > begin) {
      std::memcpy(shadow + begin, memory + begin, end - begin);
      addresses_.attach(stream, call, role, piece.shadow->start + begin, {shadow + begin, end - begin});
    }
    begin = end_of_block(end);
  }
}

void VisibleMemory::entangle(trace::Stream& stream, trace::CallId call, std::span<const Piece> pieces,
                             Entanglement why) {
  const std::lock_guard lock(mutex_);
  for (const Piece& piece : pieces) {
    if (!std::exchange(piece.shadow->is_lost, true))
      stream.write_attachment(call, piece.shadow->start, static_cast<uint32_t>(Role::entangled),
                              trace::bytes_of(why));
  }
}

void VisibleMemory::review(trace::Stream& stream) {
  if (!has_any_) return;
  std::unique_lock lock(mutex_);
  const std::vector<Command> commands = held_;
  lock.unlock();
  for (const Command& command : commands) {
    if (command.event && status_of(command.event) > CL_RUNNING) continue;
    lock.lock();
    entangle(stream, command.call, command.pieces, Entanglement::unfinished);
    std::erase_if(held_, [&](const Command& one) { return one.call == command.call; });
    lock.unlock();
  }
}

VisibleMemory::Visit VisibleMemory::before(CapturedCall& captured) {
  const api::Call& call = captured.call;
  const api::Function& function = call.function;
  if (!has_any_ || function.does(Effect::records)) return {};
  const Uses uses = reach_.of(call);
  std::unique_lock lock(mutex_);
  Visit visit{pieces_of(uses, function.does(Effect::runs_recorded)), gates_.openings()};
  // Until it opens the gate, the host may still give held commands their data.
  if (opens_gate(function)) {
    for (const Command& command : held_) std::ranges::copy(command.pieces, std::back_inserter(visit.pieces));
  }
  const bool fails_commands =
      function.does(Effect::opens_gate) && static_cast<int32_t>(call.argument(Part::status)) < 0;
  for (const Piece& piece : visit.pieces) {
    const auto give_up = [&](Entanglement why) { entangle(captured.stream, captured.id, {&piece, 1}, why); };
    const std::thread::id last_user = std::exchange(piece.shadow->user, std::this_thread::get_id());
    if (piece.shadow->has_atomics) give_up(Entanglement::atomics);
    if (captured.is_nested || fails_commands) give_up(Entanglement::unfinished);
    if (last_user != std::thread::id() && last_user != std::this_thread::get_id())
      give_up(Entanglement::threads);
    store_changes(captured.stream, captured.id, Role::host_wrote, piece);
  }
  std::erase_if(visit.pieces, [](const Piece& piece) { return piece.shadow->is_lost; });
  lock.unlock();
  if (!visit.pieces.empty()) review(captured.stream);
  if (opens_gate(function) || !function.does(Effect::enqueues)) visit.pieces.clear();
  captured.wants_event = !visit.pieces.empty();
  return visit;
}

void VisibleMemory::finish(trace::Stream& stream, const std::vector<Command>& commands) {
  for (const Command& command : commands) {
    if (completes(command.event)) {
      stream.write_attachment(command.call, 0, static_cast<uint32_t>(Role::device_wrote), "");
    } else {
      entangle(stream, command.call, command.pieces, Entanglement::unfinished);
    }
  }
  std::unique_lock lock(mutex_);
  std::set<std::tuple<const Shadow*, uint64_t, uint64_t>> stored;
  // What several have written counts as the last one's.
  for (const Command& command : std::views::reverse(commands)) {
    for (const Piece& piece : command.pieces) {
      if (piece.writes && stored.emplace(piece.shadow.get(), piece.begin, piece.end).second)
        store_changes(stream, command.call, Role::device_wrote, piece);
    }
  }
  lock.unlock();
  review(stream);
}

void VisibleMemory::after(const CapturedCall& captured, Visit visit) {
  if (captured.call.status() != CL_SUCCESS) return;
  reach_.follow(captured.call);
  if (visit.pieces.empty() && !(has_any_ && opens_gate(captured.call.function))) return;
  // Another thread has let it run, and may have written to the memory first.
  if (captured.call.blocks() && gates_.openings() != visit.openings)
    return entangle(captured.stream, captured.id, visit.pieces, Entanglement::threads);
  const Event event = visit.pieces.empty() ? nullptr : event_after(captured);
  std::vector<Command> due;
  std::unique_lock lock(mutex_);
  if (!visit.pieces.empty()) held_.push_back({captured.id, event, captured.queue(), std::move(visit.pieces)});
  if (captured.is_nested) return;
  std::erase_if(held_, [&](const Command& command) {
    if (gates_.hold(command.queue)) return false;
    due.push_back(command);
    return true;
  });
  lock.unlock();
  if (due.empty()) return;
  const auto events = captured.words(Part::wait_list);
  for (const api::Word queue : common::awaited_queues(captured.call, api::Wrapper::own())) {
    if (std::ranges::count(events, queue) == 0) flush(queue);
  }
  finish(captured.stream, due);
}

}  // namespace ocltst::capture
