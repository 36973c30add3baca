#include "stream.hpp"

#include <pthread.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>

namespace ocltst::trace {

Stream::Stream(std::shared_ptr<File> file, uint32_t number, Observer observer)
    : file_(std::move(file)),
      clock_(file_->clock()),
      number_(number),
      observer_(std::move(observer)),
      buffer_(2 * room_for_numbers),
      tick_(file_->header().start_tick) {}

char* Stream::begin(RecordKind kind) {
  const uint64_t now = std::max(clock_.tick(), tick_);
  buffer_[0] = static_cast<char>(kind);
  char* at = put(&buffer_[1], now - tick_);
  tick_ = now;
  payload_offset_ = at - buffer_.data();
  // Each time the trace's length doubles, so that a killed process leaves a rate that fits all of it.
  if (now > measure_clock_at_) [[unlikely]] {
    file_->measure_clock();
    measure_clock_at_ = now + (now - file_->header().start_tick);
  }
  return at;
}

char* Stream::put_text(char* at, std::string_view text) {
  constexpr size_t longest = 65536;
  text = text.substr(0, longest);
  return std::ranges::copy(text, reserve(at, text.size())).out;
}

char* Stream::put_data(char* at, size_t position, std::string_view bytes, bool is_text) {
  at = put(at, position);
  // Sources and logs tend to repeat. Other data is worth a look-up only when it is large.
  if (bytes.size() >= (is_text ? 128 : 1024)) return put_blob(at, bytes);
  at = put(reserve(at, bytes.size()), bytes.size() * 2);
  return std::ranges::copy(bytes, at).out;
}

char* Stream::put_blob(char* at, std::string_view bytes) {
  const Blob blob = file_->add_blob(bytes);
  at = put(put(reserve(at, blob.pieces.size() * 10), blob.size * 2 + 1), blob.hash);
  for (const uint64_t offset : blob.pieces) at = put(at, offset);
  return at;
}

// Chunks start small, for short traces, and grow, to make their system calls rare.
bool Stream::start_chunk(size_t needed) {
  constexpr size_t smallest = 2048;
  constexpr size_t largest = size_t{256} << 10;
  chunk_size_ = std::max(std::clamp(2 * chunk_size_, smallest, largest), needed);
  chunk_used_ = 0;
  chunk_ = file_->add_records_chunk(number_, chunk_size_);
  return static_cast<bool>(chunk_);
}

void Stream::commit(const char* end) {
  if (file_->has_stopped()) return;
  const size_t size = end - buffer_.data();
  const auto check = static_cast<uint16_t>(XXH3_64bits_withSeed(buffer_.data(), size, record_count_++));
  const size_t needed = sizeof(uint64_t) + size + sizeof check;
  if (chunk_used_ + needed > chunk_size_ && !start_chunk(needed)) return;
  char* records = chunk_.data() + sizeof(ChunkHeader);
  char* at = put(records + chunk_used_, size);
  std::memcpy(at, buffer_.data(), size);
  std::memcpy(at + size, &check, sizeof check);
  chunk_used_ = at + size + sizeof check - records;
  std::atomic_ref(reinterpret_cast<ChunkHeader*>(chunk_.data())->used)
      .store(used_word(chunk_used_), std::memory_order_release);
  if (observer_) [[unlikely]] {
    observer_({number_, static_cast<RecordKind>(buffer_[0]), tick_, {&buffer_[payload_offset_], end}});
  }
}

void Stream::write_thread() {
  std::array<char, 16> name{};
  pthread_getname_np(pthread_self(), name.data(), name.size());
  commit(put_text(put(begin(RecordKind::thread), gettid()), name.data()));
}

void Stream::write_step(std::string_view name) { commit(put_text(begin(RecordKind::step), name)); }

void Stream::write_label(api::Word kernel, std::string_view name) {
  commit(put_text(put(begin(RecordKind::label), kernel), name));
}

void Stream::write_execution(CallId call, int32_t status, const std::optional<DeviceTimes>& times) {
  char* at = put(put(put(begin(RecordKind::execution), call.stream), call.serial), zigzag(status));
  if (times) {
    uint64_t last = 0;
    for (const uint64_t time : {times->queued, times->submitted, times->started, times->ended}) {
      at = put(at, zigzag(time - last));
      last = time;
    }
  }
  commit(at);
}

void Stream::write_attachment(CallId call, size_t position, uint32_t role, std::string_view bytes) {
  char* at = put(put(put(begin(RecordKind::attachment), call.stream), call.serial), role);
  commit(put_data(at, position, bytes, false));
}

}  // namespace ocltst::trace
