#include "recording.hpp"

#include <utility>

namespace ocltst::trace {

Recording::Recording(Options options) : options_(std::move(options)) {
  instance = this;
  pthread_key_create(&thread_end_, return_lease);
  pthread_atfork(nullptr, nullptr, leave_parent);
}

void Recording::begin(std::string name, const std::filesystem::path& folder) {
  const std::lock_guard lock(current_->mutex);
  name_ = std::move(name);
  std::error_code reported_on_opening;
  folder_ = std::filesystem::absolute(folder, reported_on_opening);
  open_file();
}

void Recording::end() {
  const std::lock_guard lock(current_->mutex);
  if (current_->file) current_->file->mark_closed();
}

void Recording::open_file() {
  ++generation_;
  current_->needs_file = false;
  current_->file.reset();
  current_->idle_streams.clear();
  current_->stream_count = 0;
  try {
    auto file = std::make_shared<File>(folder_, options_.file_stem, name_, clock_, options_.on_stop,
                                       options_.readers);
    current_->observer = options_.on_start(*file);
    current_->file = std::move(file);
  } catch (const std::runtime_error& error) {
    options_.on_stop(std::string("nothing is traced: ") + error.what());
  }
}

Stream* Recording::lease_stream() {
  std::unique_lock lock(current_->mutex);
  if (current_->needs_file) open_file();
  if (!current_->file) return nullptr;
  if (!thread_lease) pthread_setspecific(thread_end_, thread_lease = new Lease);
  thread_lease->generation = generation_;
  if (current_->idle_streams.empty()) {
    thread_lease->stream =
        std::make_unique<Stream>(current_->file, current_->stream_count++, current_->observer);
  } else {
    thread_lease->stream = std::move(current_->idle_streams.back());
    current_->idle_streams.pop_back();
  }
  lock.unlock();
  thread_lease->stream->write_thread();
  return thread_lease->stream.get();
}

// A later thread carries on in the stream, so that a program of many short threads leaves a small file.
void Recording::return_lease(void* /*lease*/) {
  const std::unique_ptr<Lease> lease(std::exchange(thread_lease, nullptr));
  const std::lock_guard lock(instance->current_->mutex);
  if (lease && lease->generation == instance->generation_)
    instance->current_->idle_streams.push_back(std::move(lease->stream));
}

// The parent's state is left as it is, since another thread may have been changing it.
void Recording::leave_parent() {
  thread_lease = nullptr;
  instance->current_ = new Current{.needs_file = !instance->name_.empty()};
}

}  // namespace ocltst::trace
