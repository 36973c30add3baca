#pragma once

#include <pthread.h>

using oclThreadFunc = void* (*)(void*);

namespace OCLutil {

class Lock {
 public:
  void lock() { pthread_mutex_lock(&mutex_); }
  bool tryLock() { return pthread_mutex_trylock(&mutex_) == 0; }
  void unlock() { pthread_mutex_unlock(&mutex_); }

 private:
  pthread_mutex_t mutex_ = PTHREAD_MUTEX_INITIALIZER;
};

// Nothing runs before create, and the destructor does not wait.
class Thread {
 public:
  bool create(oclThreadFunc body, void* argument) {
    argument_ = argument;
    joinable_ = pthread_create(&thread_, nullptr, body, argument) == 0;
    return joinable_;
  }

  bool join() {
    if (!joinable_) return false;
    joinable_ = false;
    return pthread_join(thread_, nullptr) == 0;
  }

  void* getData() const { return argument_; }
  // Of the calling thread.
  static unsigned getID() { return static_cast<unsigned>(pthread_self()); }

 private:
  pthread_t thread_{};
  void* argument_ = nullptr;
  bool joinable_ = false;
};

}  // namespace OCLutil
