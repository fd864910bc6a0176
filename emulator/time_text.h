#pragma once

#include <absl/time/time.h>

#include <string>
#include <string_view>

#include "storage/text.h"
#include "storage/time.h"

namespace dynaloop::emulator {

inline constexpr std::string_view kIsoSeconds = "%Y-%m-%dT%H:%M:%SZ";
inline constexpr std::string_view kIsoMilliseconds = "%Y-%m-%dT%H:%M:%E3SZ";

// In UTC. `format` is as for absl::FormatTime.
inline std::string TimeText(std::string_view format, Time time) {
  return absl::FormatTime(ToAbsl(format), absl::FromUnixMicros(time.time_since_epoch().count()),
                          absl::UTCTimeZone());
}

}  // namespace dynaloop::emulator
