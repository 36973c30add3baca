#include "flight_recorder.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <mutex>
#include <span>
#include <stdexcept>
#include <system_error>

namespace ocltst::dispatch {
namespace {

api::RecorderSlot private_slots[api::recorder_slots];
api::RecorderSlot* recorder = private_slots;
api::RecorderSlot unread_slot;  // Shared by the threads that have no other.
size_t slots_ever_used;
std::mutex slots_mutex;
pthread_key_t thread_end_key;

void free_slot(void* /*unused*/) {
  const std::lock_guard lock(slots_mutex);
  if (thread_slot) *thread_slot = {};
  thread_slot = nullptr;
}

// A child's calls are not those of the thread that forked it.
void leave_shared_memory() {
  recorder = private_slots;
  thread_slot = nullptr;
  slots_mutex.unlock();
}

}  // namespace

void open_recorder(int fd) {
  if (fd >= 0) {
    struct stat file{};
    if (fstat(fd, &file) != 0 || static_cast<size_t>(file.st_size) < api::recorder_size) {
      throw std::runtime_error("the flight recorder's file is missing or too small");
    }
    void* memory = mmap(nullptr, api::recorder_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (memory == MAP_FAILED)
      throw std::system_error(errno, std::generic_category(), "cannot map the flight recorder");
    recorder = static_cast<api::RecorderSlot*>(memory);
    // It may have served an earlier process, and may still serve another of the same program.
    for (api::RecorderSlot& slot : std::span(recorder, api::recorder_slots)) {
      if (slot.thread_id <= 0 || slot.thread_id == getpid() || kill(slot.thread_id, 0) != 0) slot = {};
    }
  }
  pthread_key_create(&thread_end_key, free_slot);
  pthread_atfork([] { slots_mutex.lock(); }, [] { slots_mutex.unlock(); }, leave_shared_memory);
}

void claim_recorder_slot() {
  const std::lock_guard lock(slots_mutex);
  thread_slot = &unread_slot;
  for (size_t index = 0; index < api::recorder_slots; ++index) {
    if (recorder[index].thread_id != 0) continue;
    thread_slot = &recorder[index];
    thread_slot->thread_id = gettid();
    slots_ever_used = std::max(slots_ever_used, index + 1);
    pthread_setspecific(thread_end_key, thread_slot);
    return;
  }
}

void empty_recorder() {
  const std::lock_guard lock(slots_mutex);
  for (size_t index = 0; index < slots_ever_used; ++index) recorder[index].finished_count = 0;
  if (thread_slot) thread_slot->depth = 0;
}

}  // namespace ocltst::dispatch
