// The connections of one thread. No timer watches them, so a client may stay silent for ever; but
// when memory or descriptors run short, those that have been silent longest are closed.

#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>

namespace dynaloop::protocol::http {

class Crowd {
 public:
  // One connection's place, for as long as it lives.
  class Place {
   public:
    // `close` must not destroy the place before it returns.
    Place(Crowd& crowd, std::function<void()> close);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place();

    // Bytes have come or gone.
    void Stir() { stirred_ = ++crowd_.ticks_; }
    // A whole request has come.
    void Advance() { advanced_ = ++crowd_.ticks_; }
    // The server keeps it waiting, until it next advances.
    void Excuse() { advanced_ = UINT64_MAX; }
    // It now holds `bytes` of an unfinished request or an unread reply. May close others.
    void Hold(size_t bytes) {
      if (bytes != held_) crowd_.MakeRoom(*this, bytes);
    }

   private:
    friend class Crowd;

    Crowd& crowd_;
    const std::function<void()> close_;
    const std::list<Place*>::iterator entry_;
    uint64_t stirred_ = 0;
    uint64_t advanced_ = 0;
    size_t held_ = 0;
  };

  // Every crowd of a server adds what it holds to `held_by_all`.
  explicit Crowd(std::atomic<size_t>& held_by_all) : held_by_all_(held_by_all) {}

  // At most once a second, closes the connections that have not advanced since it last did.
  void CloseIdle();

 private:
  void MakeRoom(Place& place, size_t bytes);
  void SetHeld(Place& place, size_t bytes);

  std::atomic<size_t>& held_by_all_;
  size_t held_ = 0;
  std::list<Place*> places_;
  uint64_t ticks_ = 0;
  uint64_t ticks_at_last_closing_ = 0;
  std::chrono::steady_clock::time_point next_closing_;
};

}  // namespace dynaloop::protocol::http
