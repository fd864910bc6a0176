#include "tests/fuzz/confined_folder.h"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <string>
#include <system_error>

namespace dynaloop::fuzz {
namespace {

namespace fs = std::filesystem;

const fs::path* confinement = nullptr;

// No input can make a symbolic link, so the text of a path tells where it leads. The system reads
// that only up to a NUL.
bool IsInside(const fs::path& folder, const char* path) {
  return fs::path(path).lexically_normal().string().starts_with((folder / "").string());
}

}  // namespace

ConfinedFolder::ConfinedFolder() { confinement = &path_; }

ConfinedFolder::~ConfinedFolder() { confinement = nullptr; }

void ConfinedFolder::Write(const fs::path& name, std::string_view content) const {
  const fs::path file = (path_ / name.c_str()).lexically_normal();
  if (!IsInside(path_, file.c_str())) return;
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  std::ofstream(file, std::ios::binary) << content;
}

// A template may include any file by its path, and every such file is opened with fopen. The linker
// sends those calls here.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" std::FILE* __real_fopen(const char* path, const char* mode);
extern "C" std::FILE* __wrap_fopen(const char* path, const char* mode) {
  if (confinement == nullptr || IsInside(*confinement, path)) return __real_fopen(path, mode);
  errno = EACCES;
  return nullptr;
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace dynaloop::fuzz
