// Builds a script from the events of a capture. load_capture is its only user.
#pragma once

#include <set>

#include "operands.hpp"

namespace ocltst::replay {

class Loader {
 public:
  Loader(Script& script, Fidelity fidelity)
      : script_(script), is_literal_(fidelity == Fidelity::literal), operands_(script, is_literal_) {}

  void take(const trace::Event& event);
  // Puts the calls of all threads into one order.
  void finish();

 private:
  // Events are counted, and their count is the time.
  struct OpenCall {
    uint64_t entered = 0;
    Index thread = main_thread;
    Index inside = none;  // The callback that it is, or is in.
    Attached attached;
  };

  // Data that will be attached to a call that has returned.
  struct Awaited {
    Step expectation;
    api::Word address = 0;  // Of a read's first byte in the recorded process.
    bool is_map = false;
    Index block = none;  // If set, the data is no outcome but what this block holds.
  };

  // A call that may get attachments about addresses after it has left.
  struct SeenCall {
    uint64_t number;
    const api::Function* function;
    Index step = none;
  };

  // Of a program.
  struct Source {
    Index creation = none;
    bool is_built = false;
    std::map<std::string, std::string>
        macros;  // By each text that it is built with: what picks that, if any.
  };

  // loader.cpp
  void enter(const trace::Call& call);
  void attach(const trace::Attachment& attachment);
  void receive(const trace::Attachment& attachment);
  void end_call(const trace::Call& call);
  void end_callback(const trace::Call& call, Index index);
  void add_call(const trace::Call& call, const api::Function& row);
  Index callback_of(uint64_t registering_call);
  void register_callback(const trace::Call& call, Step& step);
  void describe_result(const trace::Call& call, const Step& step);
  std::optional<Step> prepare_query(const trace::Call& call, Step& step);
  void await_data(const trace::Call& call, Index command);
  void end_map(const trace::Call& call, Step& step);
  void follow_objects(const trace::Call& call, Index index);
  Index add(Step step, uint64_t time);
  Step part_of(Index leader, Step::Kind kind) const;

  // stand_ins.cpp: calls that are replayed as others. Says whether this is one.
  bool add_stand_in(const trace::Call& call);
  Index add_for(const trace::Call& call, Step step);
  Index add_as(const trace::Call& call, std::string_view function, std::vector<Operand> operands,
               Index result = none);
  void add_plain_object(const trace::Call& call);
  void add_shared_transfers(const trace::Call& call);

  // visible_memory.cpp
  std::optional<Step> in_visible_memory(Step step, api::Word address, Index data);
  void add_host_writes(const trace::Call& call, const api::Function& row);
  void follow_addresses(const trace::Call& call, Index index);
  void add_device_write(const trace::Attachment& attachment, Index command);
  void attach_late(const trace::Attachment& attachment);
  // Throws Unreplayable for a use of memory that the capture has not watched.
  void require_watched_addresses(const trace::Call& call) const;

  // outputs.cpp
  void add_snapshot(const trace::Attachment& attachment);
  bool fits_its_object(const Snapshot& snapshot) const;
  void hand_out_snapshots();

  // sources.cpp
  void use_whole_source(Step& build);

  // thread_order.cpp
  bool was_ended_by_failure(const trace::Call& call, const Step& step) const;
  void add_in_two_halves(const trace::Call& call, Step step);
  void place_awaits(std::vector<Index>& order);

  Script& script_;
  bool is_literal_;
  Operands operands_;
  uint64_t now_ = 0;
  OpenCall current_;             // The call that is being added.
  std::vector<uint64_t> times_;  // By step: where it goes in the order.
  std::vector<uint64_t> entry_times_;
  std::map<trace::CallId, OpenCall> open_calls_;
  std::map<uint32_t, std::vector<Index>> open_callbacks_;  // By stream.
  std::map<uint64_t, Index> callbacks_;                    // By the number of the call that registered each.
  std::map<uint64_t, uint64_t> registration_times_;        // The same, in nanoseconds.
  std::map<Index, uint64_t> callback_ends_;
  std::map<std::pair<trace::CallId, size_t>, Awaited> awaited_;
  std::multimap<api::Word, Step> maps_;  // Each as the step that would compare its data.
  std::map<Index, Index> event_makers_;
  std::map<Index, capture::Shape> shapes_;
  std::map<Index, Source> sources_;
  std::map<trace::CallId, SeenCall> seen_calls_;
  std::map<api::Word, Index> memories_;  // By handle, or by an allocation's start.
  std::map<trace::CallId, std::vector<Snapshot>> snapshots_;
  std::set<trace::CallId> changed_sources_;
  std::vector<std::pair<trace::CallId, Index>> commands_;
  trace::CallId last_call_;
  std::map<Index, uint64_t> first_uses_;  // By allocation: the number of a call.
  bool watches_addresses_ = false;
  uint64_t last_failure_ = 0;  // When a user event was last set to an error.
};

}  // namespace ocltst::replay
