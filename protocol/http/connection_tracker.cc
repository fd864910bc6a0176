#include "protocol/http/connection_tracker.h"

#include <utility>

namespace dynaloop::protocol::http {
namespace {

constexpr size_t kMaxBufferedByAll = size_t{512} << 20;
// A worker can close only its own connections, which must not pay for what another's hold.
constexpr size_t kShareOfEachWorker = size_t{32} << 20;

}  // namespace

ConnectionTracker::Entry::Entry(ConnectionTracker& tracker, std::function<void()> close)
    : tracker_(tracker),
      close_(std::move(close)),
      position_(tracker.entries_.insert(tracker.entries_.end(), this)) {
  NoteRequest();
}

ConnectionTracker::Entry::~Entry() {
  tracker_.SetBuffered(*this, 0);
  tracker_.entries_.erase(position_);
}

void ConnectionTracker::CloseIdle() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_closing_) return;
  next_closing_ = now + std::chrono::seconds(1);
  for (const Entry* entry : entries_) {
    if (entry->last_request_ <= ticks_at_last_closing_) entry->close_();
  }
  ticks_at_last_closing_ = ticks_;
}

void ConnectionTracker::MakeRoom(Entry& entry, size_t bytes) {
  entry.NoteActivity();
  SetBuffered(entry, bytes);
  while (buffered_ > kShareOfEachWorker && buffered_by_all_ > kMaxBufferedByAll) {
    Entry* stalest = &entry;
    for (Entry* other : entries_) {
      if (other->buffered_ > 0 && other->last_activity_ < stalest->last_activity_) stalest = other;
    }
    if (stalest == &entry) return;
    SetBuffered(*stalest, 0);
    stalest->close_();
  }
}

void ConnectionTracker::SetBuffered(Entry& entry, size_t bytes) {
  const size_t change =
      bytes - std::exchange(entry.buffered_, bytes);  // Wraps round for a decrease.
  buffered_ += change;
  buffered_by_all_ += change;
}

}  // namespace dynaloop::protocol::http
