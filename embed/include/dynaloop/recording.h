// What some requests did, cost and changed:
//
//   dynaloop::Recording r = db.Record();
//   Checkout(db);
//   r.Stop();
//   EXPECT_LE(r.ReadUnits(), 10);

#ifndef DYNALOOP_RECORDING_H_
#define DYNALOOP_RECORDING_H_

#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "dynaloop/error.h"
#include "dynaloop/internal/json.h"

namespace dynaloop {

// The part of a recording that fell on one table or index. A table's figures include its indexes'.
struct Usage {
  std::map<std::string, std::int64_t> operations;
  double read_units = 0;
  double write_units = 0;
  std::int64_t items_read = 0;
  std::int64_t items_returned = 0;
  std::int64_t scans = 0;  // Pages that read across partitions, by Scan or by PartiQL.
};

struct TableUsage : Usage {
  std::map<std::string, Usage> indexes;
};

// An item that differs between a recording's start and its end. Items are DynamoDB JSON.
struct Change {
  std::string table;
  std::string kind;  // "added", "removed" or "modified".
  std::string key;
  std::string before;  // Empty if there was no item.
  std::string after;
  std::vector<std::string> paths;  // Where a modified item differs, such as "lines[0].sku".
  std::string text;                // All of that as one line.
};

inline std::ostream& operator<<(std::ostream& out, const Change& change) {
  return out << change.text;
}

// Comes from Database::Record. Until it is stopped or destroyed, it tells what has happened so far.
// Once stopped, it can be read even when its database is gone.
class Recording {
 public:
  // A second call does nothing.
  void Stop() { state_->Stop(); }

  // How many requests of each operation there were, failed ones included.
  [[nodiscard]] std::map<std::string, std::int64_t> Operations() const {
    return Total().operations;
  }
  [[nodiscard]] double ReadUnits() const { return Total().read_units; }
  [[nodiscard]] double WriteUnits() const { return Total().write_units; }
  [[nodiscard]] std::int64_t ItemsRead() const { return Total().items_read; }
  [[nodiscard]] std::int64_t ItemsReturned() const { return Total().items_returned; }
  [[nodiscard]] std::int64_t Scans() const { return Total().scans; }
  [[nodiscard]] std::map<std::string, TableUsage> Tables() const;
  // Throws Error if they take more than 64 MB.
  [[nodiscard]] std::vector<Change> Changes() const;
  // The least IAM policy that allows what ran, as JSON.
  [[nodiscard]] std::string Policy() const {
    return std::string(internal::JsonMember(state_->Read(), "policy"));
  }

 private:
  friend class Database;

  // Sends GET or DELETE to the recording's route.
  using Route = std::function<std::string(const char* method)>;

  class State {
   public:
    explicit State(Route route) : route_(std::move(route)) {}
    ~State() {
      try {
        Stop();
      } catch (const std::exception&) {
        // It ended with its database.
      }
    }
    void Stop() {
      const std::lock_guard lock(mutex_);
      if (final_.empty()) final_ = route_("DELETE");
      route_ = nullptr;
    }
    std::string Read() {
      const std::lock_guard lock(mutex_);
      return final_.empty() ? route_("GET") : final_;
    }

   private:
    std::mutex mutex_;
    Route route_;
    std::string final_;
  };

  explicit Recording(Route route) : state_(std::make_unique<State>(std::move(route))) {}
  Usage Total() const { return UsageIn(state_->Read()); }
  static Usage UsageIn(std::string_view json);

  std::unique_ptr<State> state_;
};

inline Usage Recording::UsageIn(std::string_view json) {
  const auto number = [json](std::string_view name) {
    return internal::JsonDouble(internal::JsonMember(json, name));
  };
  const auto count = [&](std::string_view name) { return static_cast<std::int64_t>(number(name)); };
  return {internal::JsonMap<std::int64_t>(internal::JsonMember(json, "operations"),
                                          internal::JsonDouble),
          number("readUnits"),
          number("writeUnits"),
          count("itemsRead"),
          count("itemsReturned"),
          count("scans")};
}

inline std::map<std::string, TableUsage> Recording::Tables() const {
  return internal::JsonMap<TableUsage>(
      internal::JsonMember(state_->Read(), "tables"), [](std::string_view table) {
        return TableUsage{UsageIn(table), internal::JsonMap<Usage>(
                                              internal::JsonMember(table, "indexes"), UsageIn)};
      });
}

inline std::vector<Change> Recording::Changes() const {
  using internal::JsonMember;
  using internal::JsonText;
  const std::string json = state_->Read();
  const std::string_view list = JsonMember(json, "changes");
  if (list.empty()) throw Error(JsonText(JsonMember(json, "changesError")));
  std::vector<Change> changes;
  for (const std::string_view entry : internal::JsonParts(list)) {
    const auto item = [entry](std::string_view name) {
      const std::string_view value = JsonMember(entry, name);
      return std::string(value == "null" ? "" : value);
    };
    changes.push_back({JsonText(JsonMember(entry, "table")), JsonText(JsonMember(entry, "kind")),
                       item("key"), item("before"), item("after"),
                       internal::JsonTexts(JsonMember(entry, "paths")),
                       JsonText(JsonMember(entry, "text"))});
  }
  return changes;
}

}  // namespace dynaloop

#endif  // DYNALOOP_RECORDING_H_
