#include "protocol/http/crowd.h"

#include <utility>

namespace dynaloop::protocol::http {
namespace {

constexpr size_t kMaxHeldByAll = size_t{512} << 20;
// A thread can close only its own connections, which must not pay for what another's hold.
constexpr size_t kShareOfEachCrowd = size_t{32} << 20;

}  // namespace

Crowd::Place::Place(Crowd& crowd, std::function<void()> close)
    : crowd_(crowd),
      close_(std::move(close)),
      entry_(crowd.places_.insert(crowd.places_.end(), this)) {
  Touch();
}

Crowd::Place::~Place() {
  crowd_.SetHeld(*this, 0);
  crowd_.places_.erase(entry_);
}

void Crowd::CloseIdle() {
  for (const Place* place : places_) {
    if (place->touched_ <= touches_at_last_call_) place->close_();
  }
  touches_at_last_call_ = touches_;
}

void Crowd::MakeRoom(Place& place, size_t bytes) {
  place.Touch();
  SetHeld(place, bytes);
  while (held_ > kShareOfEachCrowd && held_by_all_ > kMaxHeldByAll) {
    Place* stalest = &place;
    for (Place* other : places_) {
      if (other->held_ > 0 && other->touched_ < stalest->touched_) stalest = other;
    }
    if (stalest == &place) return;
    SetHeld(*stalest, 0);
    stalest->close_();
  }
}

void Crowd::SetHeld(Place& place, size_t bytes) {
  const size_t change = bytes - std::exchange(place.held_, bytes);  // Wraps round for a decrease.
  held_ += change;
  held_by_all_ += change;
}

}  // namespace dynaloop::protocol::http
