#include "emulator/engine/recordings.h"

#include <utility>

#include "emulator/engine/recording.h"
#include "emulator/wording/recordings.h"

namespace dynaloop::emulator {

Result<std::string> Recordings::Start(std::shared_ptr<Recording> recording) {
  constexpr size_t kMaxRunning = 1000;
  const ExclusiveLock lock(mutex_);
  if (running_.size() == kMaxRunning) return Invalid(wording::kTooManyRecordings, kMaxRunning);
  if (recording->is_of_test()) test_ = recording;
  std::string id = Cat(++started_);
  running_.emplace(id, std::move(recording));
  on_ = true;
  return id;
}

Result<std::shared_ptr<Recording>> Recordings::Find(std::string_view id) {
  const ExclusiveLock lock(mutex_);
  const auto found = running_.find(id);
  if (found == running_.end()) return Fail(kResourceNotFound, wording::kNoSuchRecording, id);
  return found->second;
}

Result<std::shared_ptr<Recording>> Recordings::Stop(std::string_view id) {
  const ExclusiveLock lock(mutex_);
  const auto found = running_.find(id);
  if (found == running_.end()) return Fail(kResourceNotFound, wording::kNoSuchRecording, id);
  std::shared_ptr<Recording> recording = std::move(found->second);
  running_.erase(found);
  if (test_.lock() == recording) {
    test_.reset();
    for (const auto& [other_id, other] : running_) {
      if (other->is_of_test()) test_ = other;
    }
  }
  on_ = !running_.empty() || !test_.expired();
  return recording;
}

void Recordings::InheritTest(Recordings& source) {
  if (!source.on()) return;
  std::weak_ptr<Recording> test;
  {
    const ExclusiveLock lock(source.mutex_);
    test = source.test_;
  }
  const ExclusiveLock lock(mutex_);
  test_ = std::move(test);
  on_ = !running_.empty() || !test_.expired();
}

void Recordings::Record(const FinishedRequest& request) {
  const ExclusiveLock lock(mutex_);
  for (const auto& [id, recording] : running_) {
    if (!recording->is_of_test()) recording->Take(request);
  }
  if (const std::shared_ptr<Recording> test = test_.lock()) test->Take(request);
}

}  // namespace dynaloop::emulator
