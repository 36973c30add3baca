#include "strands.hpp"

namespace ocltst::trace {
namespace {

uint64_t mixed(uint64_t hash, uint64_t more) {
  const std::array both{hash, more};
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(both.data()), sizeof both});
}

uint64_t mixed(uint64_t hash, std::string_view more) {
  return mixed(hash, std::hash<std::string_view>()(more));
}

}  // namespace

StrandReader::StrandReader(const std::filesystem::path& path, Filter& filter)
    : reader_(path), filter_(filter) {
  filter_.start_file();
}

uint64_t StrandReader::hash_of(const Value& value, Strand& strand) {
  uint64_t hash = mixed(static_cast<uint64_t>(value.kind), value.name);
  if (value.kind == Value::Kind::address || value.kind == Value::Kind::time) return hash;
  if (const Object& object = value.object) {
    Identity& identity = identities_[{object.kind, value.number}];
    if (value.is_new) identity = {object.number, mixed(strand.hash, ++strand.objects_made)};
    return mixed(mixed(hash, object.kind), identity.number == object.number ? identity.hash : object.number);
  }
  for (const Value& item : value.items) hash = mixed(hash, hash_of(item, strand));
  return mixed(mixed(hash, value.number), value.text);
}

// Inputs are hashed now, while the addresses of their objects are still theirs.
StrandCall& StrandReader::enter(const Call& call) {
  size_t strand = strands_.size();
  if (!call.is_callback) {
    strand = call.inside != 0 ? in_flight_.at(call.inside).strand
                              : strand_of_thread_.try_emplace(call.thread, strand).first->second;
  }
  if (strand == strands_.size()) strands_.push_back({.is_callback = call.is_callback});
  StrandCall& entry = in_flight_[call.number] = {&call, strand};
  for (size_t position = 0; position < call.arguments.size(); ++position) {
    entry.arguments[position] = hash_of(call.arguments[position], strands_[strand]);
  }
  return entry;
}

bool StrandReader::add_to_strand(StrandCall& entry) {
  const Call& call = *entry.call;
  Strand& strand = strands_[entry.strand];
  entry.hash = mixed(mixed(call.left ? 1 : 0, call.function->name), call.status.value_or(1));
  entry.hash = mixed(entry.hash, hash_of(call.returned, strand));
  for (size_t position = 0; position < call.arguments.size(); ++position) {
    if (call.function->parameters[position].out)
      entry.arguments[position] = hash_of(call.arguments[position], strand);
    entry.hash = mixed(entry.hash, entry.arguments[position]);
  }
  if (!filter_.passes(Left{&call})) return false;
  strand.hash = mixed(strand.hash, entry.hash);
  if (strand.first_call == 0) strand.first_call = call.number;
  // What a command brings is attached only after its call has left.
  if (is_capture_ && (data_.contains(call.id) || capture::acquires_shared_objects(*call.function) ||
                      capture::releases_shared_objects(*call.function))) {
    CallData& data = data_[call.id];
    data.place = strand.hash;
    data.number = call.number;
    data.function = call.function->name;
  }
  return true;
}

void StrandReader::attach(const Attachment& attachment) {
  using enum capture::Role;
  const auto role = static_cast<capture::Role>(attachment.role);
  is_capture_ |= role == mark;
  if (role == rows) data_[attachment.call].rows = load<api::HostRows>(attachment.data.bytes);
  if (role == sent || role == received || role == shared)
    data_[attachment.call].parts[{role, attachment.data.position}] = attachment.data;
}

std::optional<StrandCall> StrandReader::next() {
  while (const auto event = reader_.next()) {
    if (const auto* entered = std::get_if<Entered>(&*event)) {
      // A callback heads its strand.
      if (StrandCall& entry = enter(*entered->call); entry.call->is_callback && add_to_strand(entry))
        return entry;
    } else if (const Call* call = ended_call(*event)) {
      StrandCall entry = in_flight_.extract(call->number).mapped();
      if (!call->is_callback && add_to_strand(entry)) return entry;
    } else if (const auto* attachment = std::get_if<Attachment>(&*event)) {
      attach(*attachment);
    } else {
      filter_.passes(*event);  // It keeps count of threads and executions.
    }
  }
  return std::nullopt;
}

}  // namespace ocltst::trace
