// The connections of one event loop. No timer watches them, so a client may stay silent for ever;
// but when memory or descriptors run short, those that have been silent longest are closed.

#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>

namespace dynaloop::protocol::http {

class ConnectionTracker {
 public:
  // One connection's entry, for as long as it lives.
  class Entry {
   public:
    // `close` must not destroy the entry before it returns.
    Entry(ConnectionTracker& tracker, std::function<void()> close);
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry();

    // Bytes have come or gone.
    void NoteActivity() { last_activity_ = ++tracker_.ticks_; }
    // A whole request has come.
    void NoteRequest() { last_request_ = ++tracker_.ticks_; }
    // The server keeps it waiting, until NoteRequest is called again.
    void NoteDelay() { last_request_ = UINT64_MAX; }
    // It now holds `bytes` of an unfinished request or an unread reply. May close others.
    void SetBufferedBytes(size_t bytes) {
      if (bytes != buffered_) tracker_.MakeRoom(*this, bytes);
    }

   private:
    friend class ConnectionTracker;

    ConnectionTracker& tracker_;
    const std::function<void()> close_;
    const std::list<Entry*>::iterator position_;
    uint64_t last_activity_ = 0;
    uint64_t last_request_ = 0;
    size_t buffered_ = 0;
  };

  // Every tracker of a server adds what it holds to `buffered_by_all`.
  explicit ConnectionTracker(std::atomic<size_t>& buffered_by_all)
      : buffered_by_all_(buffered_by_all) {}

  // At most once a second, closes the connections that have sent no whole request since it last
  // did.
  void CloseIdle();

 private:
  void MakeRoom(Entry& entry, size_t bytes);
  void SetBuffered(Entry& entry, size_t bytes);

  std::atomic<size_t>& buffered_by_all_;
  size_t buffered_ = 0;
  std::list<Entry*> entries_;
  uint64_t ticks_ = 0;
  uint64_t ticks_at_last_closing_ = 0;
  std::chrono::steady_clock::time_point next_closing_;
};

}  // namespace dynaloop::protocol::http
