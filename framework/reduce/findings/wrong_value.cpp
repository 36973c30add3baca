#include "wrong_value.hpp"

#include <ranges>

namespace ocltst::findings {
namespace {

using replay::Step;

// Older ones may lie where the test has since put something else.
constexpr size_t most_recent = 8;

// The one multiple of `step` at which the bytes have the part.
std::optional<uint64_t> only_place_of(std::string_view part, std::string_view bytes, size_t step) {
  std::optional<uint64_t> found;
  for (size_t at = bytes.find(part); at != std::string_view::npos; at = bytes.find(part, at + 1)) {
    if (at % step == 0 && std::exchange(found, at)) return std::nullopt;
  }
  return found;
}

// As opencl.hpp asks for them whenever it wraps a device.
bool is_asked_in_passing(const Given& given) {
  return given.question == "CL_DEVICE_PLATFORM" || given.question == "CL_PLATFORM_VERSION";
}

class Tracer {
 public:
  Tracer(const replay::Script& script, const RecordedFailure& record, std::string_view message)
      : script_(script),
        record_(record),
        failure_(*record.failure),
        message_(message),
        actual_(trace::bytes_of(failure_.actual_value).substr(0, failure_.value_size)) {
    for (const Step& step : script.steps | std::views::reverse) {
      if (step.kind == Step::Kind::expect && step.number <= record.last_call) reads_.push_back(&step);
    }
    for (const Given& given : record.givens | std::views::reverse) {
      if (!is_asked_in_passing(given) && recent_.size() < most_recent) recent_.push_back(&given);
    }
  }

  std::optional<Source> trace() const {
    if (auto source = by_address()) return source;
    if (failure_.array_size > actual_.size()) return by_array();
    if (auto source = by_name()) return source;
    return by_last_call();
  }

 private:
  bool is_poison() const {
    return trace::bytes_of(failure_.value).substr(0, actual_.size()) ==
           std::string(actual_.size(), replay::poison_byte);
  }

  std::optional<uint64_t> start_of(const Step& read) const {
    uint64_t call = read.number;
    for (const Step& maker : script_.steps) {
      if (read.needs_no_map && maker.result == read.pointer.index) call = maker.number;
    }
    const auto pointer = record_.pointers.find(call);
    if (pointer == record_.pointers.end()) return std::nullopt;
    return pointer->second + (read.needs_no_map ? read.pointer.number : read.rows.offset);
  }

  // A capture has zeros between the rows, where the file has poison.
  bool brought_it(const Step& read, uint64_t offset) const {
    const api::HostRows& rows = read.rows;
    const uint64_t in_slice = rows.depth > 1 ? offset % rows.slice_pitch : offset;
    const uint64_t row = rows.height > 1 ? in_slice / rows.row_pitch : 0;
    if (row >= rows.height || in_slice - row * rows.row_pitch >= rows.width) return is_poison();
    return script_.bytes_of(read.data).compare(offset, actual_.size(), actual_) == 0;
  }

  std::optional<Source> by_address() const {
    const uint64_t size = actual_.size();
    for (const GlStep& step : record_.gl_steps | std::views::reverse) {
      if (!step.call.is_output || step.call.data_position >= step.call.arguments.size()) continue;
      const uint64_t offset = failure_.address - step.call.arguments[step.call.data_position];
      if (offset < step.data.size() && step.data.compare(offset, size, actual_) == 0 &&
          is_latest(step.after_call))
        return Source{.gl_step = &step, .offset = offset, .size = size, .is_certain = true};
    }
    for (const Step* read : reads_) {
      const auto start = start_of(*read);
      if (!start || failure_.address - *start >= read->rows.span()) continue;
      if (!brought_it(*read, failure_.address - *start)) break;
      return Source{.read = read, .offset = failure_.address - *start, .size = size, .is_certain = true};
    }
    for (const Given* given : recent_) {
      const uint64_t offset = failure_.address - given->address;
      if (offset >= given->room) continue;
      if (offset < given->bytes.size() ? given->bytes.compare(offset, size, actual_) != 0 : !is_poison())
        break;
      return Source{.given = given, .offset = offset, .size = size, .is_certain = true};
    }
    return std::nullopt;
  }

  bool is_latest(uint64_t call) const { return reads_.empty() || reads_[0]->number <= call; }

  std::optional<uint64_t> place_of_array_in(std::string_view bytes) const {
    const uint64_t before = record_.place_in_actual;
    if (bytes.size() == failure_.array_size && before <= failure_.array_offset &&
        failure_.array_offset < bytes.size() &&
        bytes.substr(failure_.array_offset - before).starts_with(record_.actual))
      return failure_.array_offset;
    // The test may have packed rows, so less of it may be in one piece. A few bytes may be anywhere by
    // chance.
    constexpr size_t fewest = 8;
    const std::string_view around = record_.actual;
    const size_t end = std::min(before + actual_.size(), around.size());
    for (const auto& [first, size] : {std::pair<size_t, size_t>(0, around.size()),
                                      {before, fewest},
                                      {end - std::min(end, fewest), fewest}}) {
      if (size < fewest || first + size > around.size()) continue;
      if (const auto place = only_place_of(around.substr(first, size), bytes, 1))
        return *place + before - first;
    }
    return std::nullopt;
  }

  std::optional<Source> by_array() const {
    for (const Step* read : reads_ | std::views::take(most_recent)) {
      if (const auto offset = place_of_array_in(script_.bytes_of(read->data)))
        return Source{.read = read, .offset = *offset, .size = actual_.size()};
    }
    for (const Given* given : recent_) {
      if (const auto offset = place_of_array_in(given->bytes); offset && given->kind == Given::Kind::output)
        return Source{.given = given, .offset = *offset, .size = actual_.size()};
    }
    return std::nullopt;
  }

  // A test may have widened the number, or narrowed it.
  bool is_the_number(std::string_view bytes) const {
    if (bytes.size() != sizeof(cl_uint) && bytes.size() != sizeof(cl_ulong)) return bytes == actual_;
    const auto number = trace::load<uint64_t>(bytes);
    return number == failure_.actual_value ||
           (bytes.size() == sizeof(cl_int) &&
            static_cast<uint64_t>(trace::load<cl_int>(bytes)) == failure_.actual_value);
  }

  std::optional<Source> value_in(const Given& given) const {
    if (given.kind == Given::Kind::result ? given.bytes == actual_ : is_the_number(given.bytes))
      return Source{.given = &given, .size = given.bytes.size()};
    if (given.kind != Given::Kind::output || given.is_size) return std::nullopt;
    const auto offset = only_place_of(actual_, given.bytes, actual_.size());
    if (!offset) return std::nullopt;
    return Source{.given = &given, .offset = *offset, .size = actual_.size()};
  }

  // Of a query's two outputs.
  bool is_meant(const Given& given) const {
    return given.question.empty() || given.is_size == (message_.find("size of") != std::string_view::npos);
  }

  std::optional<Source> by_name() const {
    const auto is_named = [&](const Given& given) {
      if (given.kind == Given::Kind::callback_status)
        return message_.find("callback's status") != std::string_view::npos;
      return !given.question.empty() && message_.find(given.question) != std::string_view::npos &&
             is_meant(given);
    };
    const auto givens = record_.givens | std::views::reverse;
    const auto named = std::ranges::find_if(givens, is_named);
    return named == givens.end() ? std::nullopt : value_in(*named);
  }

  std::optional<Source> by_last_call() const {
    if (!reads_.empty() && (recent_.empty() || reads_[0]->number >= recent_[0]->call)) {
      const std::string bytes = script_.bytes_of(reads_[0]->data);
      if (bytes == actual_) return Source{.read = reads_[0], .size = actual_.size()};
      // A test that counts something has a small number, as most data does somewhere.
      const bool is_telling = failure_.actual_value > UINT8_MAX;
      const auto offset = is_telling ? only_place_of(actual_, bytes, actual_.size()) : std::nullopt;
      return offset ? std::optional(Source{.read = reads_[0], .offset = *offset, .size = actual_.size()})
                    : std::nullopt;
    }
    for (const Given* given : recent_) {
      if (given->call != recent_[0]->call) break;
      if (given->kind == Given::Kind::callback_status || !is_meant(*given)) continue;
      if (auto source = value_in(*given)) return source;
    }
    return std::nullopt;
  }

  const replay::Script& script_;
  const RecordedFailure& record_;
  const capture::Failure& failure_;
  std::string_view message_;
  std::string_view actual_;
  std::vector<const Step*> reads_;  // The last first, as in the next.
  std::vector<const Given*> recent_;
};

}  // namespace

std::optional<Source> source_of_value(const replay::Script& script, const RecordedFailure& record,
                                      std::string_view message) {
  return Tracer(script, record, message).trace();
}

const Given* source_of_text(const RecordedFailure& record) {
  for (const Given& given : record.givens | std::views::reverse | std::views::take(most_recent)) {
    if (!given.question.empty() && !given.is_size &&
        given.bytes.substr(0, given.bytes.find('\0')) == record.actual)
      return &given;
  }
  return nullptr;
}

}  // namespace ocltst::findings
