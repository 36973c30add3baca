// The trace files of a process, one sub-test after another, and which stream each thread writes.
#pragma once

#include <pthread.h>

#include "stream.hpp"

namespace ocltst::trace {

// A library has one, which is never destroyed. A forked child gets a file of its own at its first call.
class Recording {
 public:
  struct Options {
    std::string file_stem;
    Readers readers = Readers::any;
    File::OnStop on_stop;  // Also told if a file cannot be made.
    // Told of each new file. It returns the observer of that file's records, which may be empty.
    std::function<Observer(const File&)> on_start;
  };

  explicit Recording(Options options);

  void begin(std::string name, const std::filesystem::path& folder);
  // Calls that come later, but before the next begin, still go into the file.
  void end();

  // The calling thread's; null when there is no file. It stays the same while the thread is in a
  // RecordedCall.
  Stream* stream() {
    const Lease* lease = thread_lease;
    const bool is_current = lease && (lease->generation == generation_.load(std::memory_order_relaxed) ||
                                      lease->stream->depth_ > 0);
    return is_current ? lease->stream.get() : lease_stream();
  }

 private:
  struct Lease {
    std::unique_ptr<Stream> stream;
    uint64_t generation;
  };

  // All that a forked child must not share.
  struct Current {
    std::mutex mutex;
    bool needs_file = false;
    std::shared_ptr<File> file;
    Observer observer;
    uint32_t stream_count = 0;
    std::vector<std::unique_ptr<Stream>> idle_streams;  // Of threads that have ended.
  };

  void open_file();
  Stream* lease_stream();
  static void return_lease(void* lease);
  static void leave_parent();

  static inline thread_local Lease* thread_lease = nullptr;
  static inline Recording* instance = nullptr;

  Options options_;
  Clock clock_;
  std::string name_;
  std::filesystem::path folder_;
  Current* current_ = new Current;
  std::atomic<uint64_t> generation_ = 0;
  pthread_key_t thread_end_{};
};

}  // namespace ocltst::trace
