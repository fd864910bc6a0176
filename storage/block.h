#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <string_view>
#include <utility>

#include "storage/prefetch.h"

namespace dynaloop::storage {

// One immutable, shared allocation: a count, a `Header`, and bytes. A handle is a single pointer,
// and the default one is null.
template <class Header>
class Block {
 public:
  Block() = default;
  Block(Header header, std::initializer_list<std::string_view> parts) {
    size_t size = sizeof(Front);
    for (const std::string_view part : parts) size += part.size();
    front_ = new (::operator new(size)) Front{{1}, std::move(header)};
    char* at = reinterpret_cast<char*>(front_ + 1);
    for (const std::string_view part : parts) at += part.copy(at, part.size());
  }
  Block(const Block& other) : front_(other.front_) {
    if (front_ != nullptr) front_->references.fetch_add(1, std::memory_order_relaxed);
  }
  Block(Block&& other) noexcept : front_(std::exchange(other.front_, nullptr)) {}
  Block& operator=(Block other) noexcept {
    std::swap(front_, other.front_);
    return *this;
  }
  ~Block() {
    if (front_ != nullptr && front_->references.fetch_sub(1, std::memory_order_acq_rel) == 1) {
      front_->~Front();
      ::operator delete(front_);
    }
  }

  bool operator==(const Block&) const = default;
  explicit operator bool() const { return front_ != nullptr; }
  const Header& header() const { return front_->header; }
  const char* bytes() const { return reinterpret_cast<const char*>(front_ + 1); }
  void Prefetch(size_t lines) const { PrefetchLines(front_, lines); }

 private:
  struct Front {
    std::atomic<uint32_t> references;
    Header header;
  };

  Front* front_ = nullptr;
};

}  // namespace dynaloop::storage
