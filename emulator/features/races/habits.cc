#include "emulator/features/races/habits.h"

#include "emulator/core/utf8.h"
#include "emulator/features/races/footprint.h"
#include "emulator/wording/races.h"
#include "storage/text.h"

namespace dynaloop::emulator::races {

void Habits::StartRun() {
  for (size_t i = 0; i < histories_.size(); ++i) histories_[i] = Draw(0, i);
  sent_after_.clear();
}

void Habits::NoteSent(size_t function) {
  histories_[function] = Draw(histories_[function], 0);
  sent_after_.push_back(histories_[function]);
}

std::optional<std::string> Habits::NoteWentOn(size_t function, bool went_on) {
  if (went_on_.try_emplace(histories_[function], went_on).first->second == went_on)
    return std::nullopt;
  return std::string(went_on ? wording::kWentOn : wording::kReturnedEarly);
}

Habits::Verdict Habits::NoteStep(const Step& step, uint64_t moment) {
  const uint64_t sent_after = sent_after_[step.request.number];
  uint64_t& history = histories_[step.request.function];
  history = Draw(Draw(Draw(history, sent_after), step.reply_hash), moment);
  if (step.operation.empty()) return {};

  const Habit now{Cat(step.operation, step.tables.empty() ? "" : " on ", Printable(step.tables)),
                  step.footprint->keys_hash};
  const Habit& earlier = requests_.try_emplace(sent_after, now).first->second;
  if (earlier.request != now.request)
    return {Format(wording::kSentAnother, now.request, earlier.request)};
  return {std::nullopt, earlier.keys_hash != now.keys_hash};
}

}  // namespace dynaloop::emulator::races
