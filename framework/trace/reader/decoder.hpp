// Turns records, given in the order of time, into events.
#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "bytes.hpp"
#include "values.hpp"

namespace ocltst::trace {

enum class Detail {
  values,
  raw,  // Quicker, and loads no blob. A call has its words, data and status, and there are no executions.
};

class Decoder {
 public:
  explicit Decoder(InputFile& file, Detail detail = Detail::values)
      : detail_(detail), values_(file, objects_) {}
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() = default;

  // Some records give no event. Throws Damage, after which the record's stream cannot go on.
  std::optional<Event> decode(const Record& record, uint64_t time);

  // In the order of entering.
  std::vector<const Call*> calls_in_flight() const;
  uint64_t call_count() const { return call_count_; }

 private:
  struct KnownFunction {
    const api::Function* function;
    std::array<api::Word, api::max_parameters> last_words{};
  };

  struct StreamState {
    uint32_t thread = 0;
    uint64_t call_count = 0;
    std::vector<KnownFunction> functions;
    std::deque<Call> stack;  // Those from `depth` on are kept for their memory.
    size_t depth = 0;
  };

  struct Registration {
    uint64_t call;
    api::Word awaited_status;
    bool makes_subject;  // The call makes the object that its callback is about.
  };
  // The callback, its user_data, and the handle that it was set on, if any.
  using CallbackKey = std::tuple<api::Word, api::Word, api::Word>;

  void learn_function(StreamState& stream, std::string_view row);
  Entered enter(StreamState& stream, const Record& record, uint64_t time);
  Left leave(StreamState& stream, Bytes bytes, uint64_t time);
  Object follow_queues(const Call& call);
  void follow_references(const Call& call);
  static std::optional<CallbackKey> callback_given_to(const Call& call);
  void register_callback(const Call& call);
  void drop_registration(const Call& refused);
  void find_registration(Call& callback, api::Word target);
  std::optional<Event> execution(Bytes bytes);

  Detail detail_;
  Objects objects_;
  ValueDecoder values_;
  std::map<std::string, api::Function, std::less<>> functions_;  // By row.
  std::map<uint32_t, StreamState> streams_;
  std::multimap<CallbackKey, Registration> registrations_;
  std::map<CallId, Execution> awaited_;
  std::map<api::Word, Object> command_buffer_queues_;
  std::map<uint64_t, uint64_t> clock_offsets_;  // By queue: what turns the device's time into the host's.
  uint32_t thread_count_ = 0;
  uint64_t call_count_ = 0;
};

}  // namespace ocltst::trace
