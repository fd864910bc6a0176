#include "emulator/features/vectors/search.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <string>
#include <utility>

#include "emulator/expression/evaluator.h"
#include "emulator/expression/projection.h"
#include "emulator/features/vectors/scorer.h"
#include "emulator/request/long_read.h"
#include "storage/prefetch.h"

namespace dynaloop::emulator {
namespace {

// The fewest digits that name the float, and always a point.
std::string FloatText(float value) {
  std::array<char, 64> digits{};
  std::string text(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                                std::chars_format::fixed)
                                      .ptr);
  return text.find('.') == std::string::npos ? text + ".0" : text;
}

// Keeps the nearest of the entries that it is shown. They lie scattered, and a search mostly waits
// for the processor to find their pages. So it takes them in runs, whose pages are found together.
class Ranking {
 public:
  Ranking(storage::Distance distance, std::span<const float> query, size_t count)
      : scorer_(distance, query), dimensions_(query.size()), count_(count) {}

  void Add(const storage::VectorEntry& entry) {
    waiting_.push_back(&entry);
    if (waiting_.size() == kRunLength) RankWaiting();
  }

  std::vector<Neighbour> Finish() && {
    RankWaiting();
    return std::move(nearest_);
  }

 private:
  static constexpr size_t kRunLength = 128;

  void RankWaiting() {
    constexpr size_t kAhead = 8;
    constexpr size_t kLineBytes = 64;
    for (const storage::VectorEntry* entry : waiting_)
      storage::PrefetchLines(entry->rounded() + dimensions_ - 1, 1);
    for (size_t i = 0; i < waiting_.size(); ++i) {
      if (i + kAhead < waiting_.size())
        storage::PrefetchLines(waiting_[i + kAhead]->rounded(), dimensions_ / kLineBytes + 1);
      Rank(*waiting_[i]);
    }
    waiting_.clear();
  }

  void Rank(const storage::VectorEntry& entry) {
    const auto is_nearer = [this](double a, double b) { return scorer_.IsNearer(a, b); };
    if (nearest_.size() == count_ && !is_nearer(scorer_.Bound(entry), nearest_.back().score))
      return;
    const float score = scorer_.Score(entry.floats());
    nearest_.insert(std::ranges::upper_bound(nearest_, score, is_nearer, &Neighbour::score),
                    {&entry, score});
    if (nearest_.size() > count_) nearest_.pop_back();
  }

  const Scorer scorer_;
  const size_t dimensions_;
  const size_t count_;
  std::vector<const storage::VectorEntry*> waiting_;
  std::vector<Neighbour> nearest_;
};

}  // namespace

std::vector<Neighbour> FindNearest(ReadContext& context, const storage::Index& index,
                                   const SearchScope& scope, const Expression& condition,
                                   std::span<const float> query, size_t count) {
  Ranking ranking(index.layout->distance, query, count);
  LongRead long_read(context);
  size_t bytes = 0;
  index.vectors.Visit(
      scope.range, storage::Direction::kForward, [&](const storage::VectorEntry& entry) {
        long_read.NoteProgress(bytes += query.size_bytes());
        if (!scope.filters || Holds(condition, condition.root(), entry.item().map()))
          ranking.Add(entry);
        return true;
      });
  return std::move(ranking).Finish();
}

storage::Item ShowNeighbour(const storage::IndexLayout& index, const storage::VectorEntry& entry,
                            const Expression& projection) {
  const Projection chosen(projection);
  const bool wants_vector = std::ranges::any_of(
      chosen.paths(), [&](const Path& path) { return path[0].name == index.vector_attribute; });
  std::string payload;
  storage::Packer out(payload);
  for (const auto& [name, value] : entry.item().map().attributes()) {
    if (name != index.vector_attribute) {
      if (index.Projects(name)) out.Add(name, value);
    } else if (wants_vector) {
      out.Name(name);
      const size_t opened = out.Open(storage::Type::kList);
      for (const float element : std::span(entry.floats(), index.dimensions))
        out.Add({storage::Type::kNumber, FloatText(element)});
      out.Close(opened);
    }
  }
  return chosen.Apply(storage::Item({storage::Type::kMap, payload}));
}

}  // namespace dynaloop::emulator
