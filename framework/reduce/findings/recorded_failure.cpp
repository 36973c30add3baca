#include "recorded_failure.hpp"

#include <ocltst/replay/script/demand.hpp>

namespace ocltst::findings {
namespace {

using api::Part;
using capture::Role;

class FailureReader {
 public:
  explicit FailureReader(const std::filesystem::path& capture) : reader_(capture) {}

  RecordedFailure read() {
    while (const auto event = reader_.next()) {
      if (const auto* attachment = std::get_if<trace::Attachment>(&*event)) {
        if (!attach(*attachment)) break;
      } else if (!record_.failure) {
        if (const auto* entered = std::get_if<trace::Entered>(&*event)) enter(*entered->call);
        if (const auto* left = std::get_if<trace::Left>(&*event)) leave(*left->call);
      }
    }
    return std::move(record_);
  }

 private:
  std::string bytes_in(const trace::Data& data) {
    std::string bytes = data.bytes;
    if (data.blob) reader_.file().read(*data.blob, [&](std::string_view piece) { bytes += piece; });
    return bytes;
  }

  // False at a second failure.
  bool attach(const trace::Attachment& attachment) {
    const auto role = static_cast<Role>(attachment.role);
    if (role == Role::failure) {
      if (record_.failure) return false;
      record_.failure = trace::load<capture::Failure>(attachment.data.bytes);
    } else if (role == Role::actual) {
      record_.actual = bytes_in(attachment.data);
      record_.place_in_actual = attachment.data.position;
    } else if (role == Role::wanted) {
      record_.wanted = bytes_in(attachment.data);
    } else if (role == Role::gl_data) {
      gl_data_ = bytes_in(attachment.data);
    } else if (role == Role::gl_call && !record_.failure) {
      record_.gl_steps.push_back({trace::load<capture::GlCall>(attachment.data.bytes),
                                  std::exchange(gl_data_, {}), record_.last_call});
    }
    return true;
  }

  void enter(const trace::Call& call) {
    record_.last_call = call.number;
    if (call.is_callback) {
      record_.silent_callbacks.erase(call.registered_by);
      if (call.function->position_of(Part::status))
        add_word(Given::Kind::callback_status, call.registered_by,
                 static_cast<cl_int>(call.word(Part::status)));
      return;
    }
    if (call.word(Part::callback) != 0) record_.silent_callbacks.insert(call.number);
    if (call.entered > last_time_)
      record_.pauses[call.number] = static_cast<double>(call.entered - last_time_) / 1e9;
  }

  void leave(const trace::Call& call) {
    if (call.is_callback) return;
    last_time_ = call.left.value_or(call.entered);
    if (call.has_failed()) record_.silent_callbacks.erase(call.number);
    if (const auto pointer = replay::data_pointer_of(call)) record_.pointers[call.number] = *pointer;
    for (const trace::Value& argument : call.arguments) note_object(argument);
    note_object(call.returned);
    for (const trace::Data& data : call.data) add_output(call, data);
    if (call.function->result.lifetime == api::Lifetime::created)
      add_word(Given::Kind::result, call.number, call.returned.number);
  }

  void note_object(const trace::Value& value) {
    if (value.object) record_.objects[value.number] = {std::string(value.object.kind), value.object.number};
  }

  void add_word(Given::Kind kind, uint64_t call, const auto& word) {
    record_.givens.push_back({.kind = kind, .call = call, .bytes = std::string(trace::bytes_of(word))});
  }

  void add_output(const trace::Call& call, const trace::Data& data) {
    const api::Function& function = *call.function;
    if (data.position >= function.parameters.size()) return;
    const api::Parameter& parameter = function.parameters[data.position];
    if (!parameter.out || parameter.lifetime == api::Lifetime::created) return;
    const trace::Value* question = call.argument(Part::question);
    const auto answer = function.position_of(Part::answer);
    const uint64_t count =
        parameter.length ? call.words[*parameter.length] : std::max<size_t>(parameter.fixed_length, 1);
    record_.givens.push_back(
        {.kind = Given::Kind::output,
         .call = call.number,
         .position = data.position,
         .address = call.words[data.position],
         .room = count * trace::element_size(parameter.type),
         .bytes = bytes_in(data),
         .question = question ? question->text : "",
         .is_size = answer && function.parameters[*answer].length_needed == data.position});
  }

  trace::Reader reader_;
  RecordedFailure record_;
  std::string gl_data_;
  uint64_t last_time_ = 0;
};

}  // namespace

RecordedFailure read_failure(const std::filesystem::path& capture) { return FailureReader(capture).read(); }

}  // namespace ocltst::findings
