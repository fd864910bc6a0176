#pragma once

#include "formats/sqlite.h"
#include "storage/root.h"

namespace dynaloop::formats {

// Rebuilds a database, indexes included, from its file. Throws FileError if any row is damaged.
storage::Root ReadRoot(Sqlite& sql);

}  // namespace dynaloop::formats
