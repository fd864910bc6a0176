#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "emulator/core/status.h"
#include "emulator/request/capacity.h"
#include "storage/commit.h"
#include "storage/time.h"

namespace dynaloop::emulator {

// What a request met as it ran: enough to tell whether it deserves an explanation, and to run it
// again on the data that it saw.
struct Evidence {
  void CountPage(int64_t items_read, int64_t items_returned, bool has_next) {
    paged = true;
    read = items_read;
    returned = items_returned;
    more_pages = has_next;
  }
  // A page that read 100 items or more, and ten times what it returned.
  bool Wasteful() const { return read >= 100 && read >= returned * 10; }
  // Whether it found less than it looked for, or read far more than it returned.
  bool MissedOrWasted() const { return missed > 0 || (paged && returned == 0) || Wasteful(); }

  Time time;
  uint64_t version = 0;  // How many commits the database had had.
  int64_t read = 0;      // Items, by a Query, Scan or SELECT.
  int64_t returned = 0;
  int64_t page_cap = 0;  // The injected maxPageItems.
  int32_t missed = 0;    // Tables and keys that were not there, and conditions that were false.
  bool paged = false;
  bool more_pages = false;
  bool lagged = false;   // Injected lag was on.
  bool notable = false;  // It is worth running again, to be explained.
};

// What fault rules did to a request.
struct InjectedFault {
  int32_t rule = -1;  // The place of the one that failed the request or cut it short.
  bool drops_connection = false;
  std::chrono::milliseconds delay{0};
};

// All that came of a request, but for its output.
struct Outcome {
  Status status;
  // The charges, those of failed conditions included. They are listed only if the request, a
  // gate or a recording asked.
  CapacityMeter meter;
  // What it committed, with each item as it was before and after.
  storage::Commit changes;
  Evidence evidence;
  InjectedFault fault;
  std::string denial;  // Why its role was refused it or part of it, or what of the role is unread.
  bool refused = false;  // By its role, in whole or in part.
};

}  // namespace dynaloop::emulator
