#include "reader.hpp"

#include <xxhash.h>

#include <utility>

namespace ocltst::trace {

// A fuzzer would never get past the check, though a damaged file does once in 65,536 times.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr bool checks_records = false;
#else
constexpr bool checks_records = true;
#endif

Reader::Reader(const std::filesystem::path& path, Detail detail) : file_(path), decoder_(file_, detail) {
  find_chunks();
  for (auto& [stream, cursor] : cursors_) {
    cursor.record = {.stream = stream, .tick = file_.header().start_tick};
    advance(cursor);
  }
}

void Reader::find_chunks() {
  uint64_t offset = padded(sizeof(FileHeader) + file_.name().size());
  try {
    while (offset < file_.header().end) {
      const ChunkHeader chunk = file_.read_chunk_header(offset);
      offset += sizeof chunk;
      if (chunk.kind == ChunkKind::records)
        cursors_[chunk.stream].unread.push_back({offset, offset + static_cast<uint32_t>(chunk.used)});
      offset += chunk.size;
    }
    if (offset != file_.header().end) throw Damage("the chunks do not end as the header says");
  } catch (const Damage& damage) {
    file_.note_damage(offset, damage.what());
  }
}

// At least `size` of the cursor's next bytes, unless the chunk or the file ends first.
std::string_view Reader::look(Cursor& cursor, size_t size) {
  constexpr size_t usual_window = 16384;
  const auto [offset, end] = cursor.unread.front();
  if (std::min(offset + size, end) > cursor.window_offset + cursor.window.size()) {
    cursor.window = file_.read(offset, std::min<uint64_t>(std::max(size, usual_window), end - offset));
    cursor.window_offset = offset;
  }
  return std::string_view(cursor.window).substr(offset - cursor.window_offset);
}

// Reads the cursor's next record, and has it wait its turn.
void Reader::advance(Cursor& cursor) {
  while (!cursor.unread.empty() && cursor.unread.front().offset == cursor.unread.front().end) {
    cursor.unread.pop_front();
  }
  if (cursor.unread.empty()) return;
  cursor.record_offset = cursor.unread.front().offset;
  try {
    constexpr size_t longest_number = 10;
    const uint64_t size = Bytes{look(cursor, longest_number)}.number();
    if (size > max_record_size) throw Damage("a record is too long");
    const std::string_view frame = look(cursor, longest_number + size + sizeof(uint16_t));
    Bytes bytes{frame};
    Bytes body{bytes.take(bytes.number())};
    const auto check =
        static_cast<uint16_t>(XXH3_64bits_withSeed(body.rest.data(), size, cursor.record_count++));
    if (load<uint16_t>(bytes.take(sizeof check)) != check && checks_records)
      throw Damage("a record fails its check");
    cursor.unread.front().offset += frame.size() - bytes.rest.size();
    cursor.record.kind = static_cast<RecordKind>(body.take(1)[0]);
    cursor.record.tick += body.number();
    cursor.record.payload = body.rest;
    waiting_.push(&cursor);
  } catch (const Damage& damage) {
    file_.note_damage(cursor.record_offset, damage.what());
  }
}

std::optional<Event> Reader::next() {
  while (true) {
    if (current_) advance(*std::exchange(current_, nullptr));
    if (waiting_.empty()) break;
    Cursor& cursor = *waiting_.top();
    waiting_.pop();
    time_ = time_of(file_.header(), cursor.record.tick);
    try {
      auto event = decoder_.decode(cursor.record, time_);
      current_ = &cursor;
      if (event) return event;
    } catch (const Damage& damage) {
      file_.note_damage(cursor.record_offset, damage.what());
    }
  }
  if (!unfinished_) unfinished_ = decoder_.calls_in_flight();
  if (unfinished_given_ == unfinished_->size()) return std::nullopt;
  return Unfinished{(*unfinished_)[unfinished_given_++]};
}

}  // namespace ocltst::trace
