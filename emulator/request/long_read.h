#pragma once

#include <cstddef>

#include "emulator/request/context.h"

namespace dynaloop::emulator {

// Keeps a walk over many rows from holding writers up. Once one is waiting, the database's lock is
// let go until the walk ends, and the request goes on with the data as it was. So while this lives,
// the context may be used only for its meter and its tracer.
class LongRead {
 public:
  explicit LongRead(ReadContext& context) : context_(context) {}
  LongRead(const LongRead&) = delete;
  LongRead& operator=(const LongRead&) = delete;
  ~LongRead() {
    if (unlocked_) context_.Relock();
  }

  // `bytes` is how much the request has read so far.
  void NoteProgress(size_t bytes) {
    if (bytes < next_look_ || unlocked_) return;
    next_look_ = bytes + kBytesBetweenLooks;
    unlocked_ = context_.UnlockForWriter();
  }

 private:
  // A shorter read ends sooner than its data could be set aside.
  static constexpr size_t kBytesBetweenLooks = size_t{16} << 10;

  ReadContext& context_;
  size_t next_look_ = kBytesBetweenLooks;
  bool unlocked_ = false;
};

}  // namespace dynaloop::emulator
