// Reads a trace as events in the order of time, in memory that does not grow with the number of calls.
//   Reader reader(path);
//   while (const auto event = reader.next()) {
//     if (const auto* left = std::get_if<Left>(&*event)) use(*left->call);
//   }
//   if (const auto problem = reader.file().problem()) ...
#pragma once

#include <queue>

#include "decoder.hpp"

namespace ocltst::trace {

class Reader {
 public:
  // Throws as InputFile does.
  explicit Reader(const std::filesystem::path& path, Detail detail = Detail::values);

  // A thread's events end where its records are cut or damaged, and the file then has a problem.
  std::optional<Event> next();

  InputFile& file() { return file_; }
  uint64_t call_count() const { return decoder_.call_count(); }
  // Of the last record that was read.
  uint64_t time() const { return time_; }

 private:
  struct Extent {
    uint64_t offset;
    uint64_t end;
  };

  struct Cursor {
    std::deque<Extent> unread;  // What the stream's chunks hold, from the next record on.
    std::string window;
    uint64_t window_offset = 0;
    uint64_t record_count = 0;
    uint64_t record_offset = 0;
    Record record;
  };

  struct IsLater {
    bool operator()(const Cursor* one, const Cursor* other) const {
      return std::pair(one->record.tick, one->record.stream) >
             std::pair(other->record.tick, other->record.stream);
    }
  };

  void find_chunks();
  std::string_view look(Cursor& cursor, size_t size);
  void advance(Cursor& cursor);

  InputFile file_;
  Decoder decoder_;
  std::map<uint32_t, Cursor> cursors_;
  std::priority_queue<Cursor*, std::vector<Cursor*>, IsLater> waiting_;
  Cursor* current_ = nullptr;  // The last event points into its window.
  uint64_t time_ = 0;
  std::optional<std::vector<const Call*>> unfinished_;
  size_t unfinished_given_ = 0;
};

}  // namespace ocltst::trace
