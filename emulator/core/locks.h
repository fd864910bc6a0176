// Locks that Clang's thread-safety analysis can follow, which the standard library's are not.

#pragma once

#include <absl/base/thread_annotations.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <mutex>

namespace dynaloop::emulator {

class ABSL_LOCKABLE Mutex {
 public:
  void lock() ABSL_EXCLUSIVE_LOCK_FUNCTION() { mutex_.lock(); }
  void unlock() ABSL_UNLOCK_FUNCTION() { mutex_.unlock(); }

 private:
  std::mutex mutex_;
};

// A reader-writer lock. It differs from std::shared_mutex in two ways: readers on different threads
// write to different cache lines, and a waiting writer holds new readers back, so overlapping Scans
// cannot starve it. No thread may take it twice.
class ABSL_LOCKABLE ReadMostlyMutex {
 public:
  void lock_shared() ABSL_SHARED_LOCK_FUNCTION() ABSL_NO_THREAD_SAFETY_ANALYSIS {
    std::atomic<int>& readers = ReadersOfThisThread();
    ++readers;
    if (!writing_) [[likely]]
      return;
    unlock_shared();
    const std::lock_guard turn(turn_);
    ++readers;
  }

  void unlock_shared() ABSL_UNLOCK_FUNCTION() ABSL_NO_THREAD_SAFETY_ANALYSIS {
    std::atomic<int>& readers = ReadersOfThisThread();
    --readers;
    if (writing_) [[unlikely]]
      readers.notify_one();
  }

  void lock() ABSL_EXCLUSIVE_LOCK_FUNCTION() ABSL_NO_THREAD_SAFETY_ANALYSIS {
    turn_.lock();
    writing_ = true;
    for (Stripe& stripe : stripes_) {
      while (const int readers = stripe.readers) stripe.readers.wait(readers);
    }
  }

  void unlock() ABSL_UNLOCK_FUNCTION() ABSL_NO_THREAD_SAFETY_ANALYSIS {
    writing_.store(false, std::memory_order_release);
    turn_.unlock();
  }

  // For a thread that holds it shared.
  bool writer_waits() const { return writing_.load(std::memory_order_relaxed); }

 private:
  static constexpr size_t kStripes = 8;
  struct alignas(64) Stripe {
    std::atomic<int> readers = 0;
  };

  std::atomic<int>& ReadersOfThisThread() {
    static std::atomic<size_t> threads = 0;
    thread_local const size_t stripe = threads++ % kStripes;
    return stripes_[stripe].readers;
  }

  std::array<Stripe, kStripes> stripes_;
  std::atomic<bool> writing_ = false;
  std::mutex turn_;
};

// Holds a Mutex, or a ReadMostlyMutex against all others, until the end of its scope.
template <class Lockable>
class ABSL_SCOPED_LOCKABLE ExclusiveLock {
 public:
  explicit ExclusiveLock(Lockable& mutex) ABSL_EXCLUSIVE_LOCK_FUNCTION(mutex) : mutex_(mutex) {
    mutex_.lock();
  }
  ExclusiveLock(const ExclusiveLock&) = delete;
  ExclusiveLock& operator=(const ExclusiveLock&) = delete;
  ~ExclusiveLock() ABSL_UNLOCK_FUNCTION() { mutex_.unlock(); }

 private:
  Lockable& mutex_;
};

class ABSL_SCOPED_LOCKABLE SharedLock {
 public:
  explicit SharedLock(ReadMostlyMutex& mutex) ABSL_SHARED_LOCK_FUNCTION(mutex) : mutex_(mutex) {
    mutex_.lock_shared();
  }
  SharedLock(const SharedLock&) = delete;
  SharedLock& operator=(const SharedLock&) = delete;
  ~SharedLock() ABSL_UNLOCK_FUNCTION() { mutex_.unlock_shared(); }

 private:
  ReadMostlyMutex& mutex_;
};

}  // namespace dynaloop::emulator
