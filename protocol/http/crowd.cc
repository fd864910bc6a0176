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
  Advance();
}

Crowd::Place::~Place() {
  crowd_.SetHeld(*this, 0);
  crowd_.places_.erase(entry_);
}

void Crowd::CloseIdle() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_closing_) return;
  next_closing_ = now + std::chrono::seconds(1);
  for (const Place* place : places_) {
    if (place->advanced_ <= ticks_at_last_closing_) place->close_();
  }
  ticks_at_last_closing_ = ticks_;
}

void Crowd::MakeRoom(Place& place, size_t bytes) {
  place.Stir();
  SetHeld(place, bytes);
  while (held_ > kShareOfEachCrowd && held_by_all_ > kMaxHeldByAll) {
    Place* stalest = &place;
    for (Place* other : places_) {
      if (other->held_ > 0 && other->stirred_ < stalest->stirred_) stalest = other;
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
