// A trace as what two runs of a program have in common. A strand is the calls of one thread, or one run of a
// callback with the calls inside it: their order is the program's, while the order between strands is chance.
#pragma once

#include <ocltst/trace/format/capture_format.hpp>
#include <ocltst/trace/reader/reader.hpp>

#include "filter.hpp"

namespace ocltst::trace {

struct Strand {
  uint64_t hash = 0;  // Of its calls so far.
  uint64_t first_call = 0;
  uint64_t objects_made = 0;
  bool is_callback = false;
};

// A call, with hashes that leave out addresses, times, and the numbers of threads and objects.
struct StrandCall {
  const Call* call;
  size_t strand;
  std::array<uint64_t, api::max_parameters> arguments{};
  uint64_t hash = 0;
};

// The data that a capture holds of one call.
struct CallData {
  uint64_t place = 0;  // The hash of its strand, up to and with the call. 0 if the filter leaves it out.
  uint64_t number = 0;
  std::string function;
  std::optional<api::HostRows> rows;
  std::map<std::pair<capture::Role, size_t>, Data> parts;  // By role and position.
};

class StrandReader {
 public:
  StrandReader(const std::filesystem::path& path, Filter& filter);

  // The next call that passes the filter. It lasts until the next.
  std::optional<StrandCall> next();

  Reader& reader() { return reader_; }
  const std::vector<Strand>& strands() const { return strands_; }
  bool is_capture() const { return is_capture_; }
  const std::map<CallId, CallData>& data() const { return data_; }

 private:
  struct Identity {
    uint64_t number;
    uint64_t hash;
  };

  StrandCall& enter(const Call& call);
  bool add_to_strand(StrandCall& entry);
  void attach(const Attachment& attachment);
  uint64_t hash_of(const Value& value, Strand& strand);

  Reader reader_;
  Filter& filter_;
  std::vector<Strand> strands_;
  std::map<uint32_t, size_t> strand_of_thread_;
  std::map<uint64_t, StrandCall> in_flight_;  // By number.
  bool is_capture_ = false;
  std::map<CallId, CallData> data_;
  // By kind and address. An object is known by what its strand had done when it made it.
  std::map<std::pair<std::string_view, uint64_t>, Identity> identities_;
};

}  // namespace ocltst::trace
