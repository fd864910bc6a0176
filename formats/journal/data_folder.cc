#include "formats/journal/data_folder.h"

#define XXH_INLINE_ALL
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "emulator/engine.h"
#include "formats/dynamodb_local.h"
#include "formats/file_error.h"
#include "formats/folder.h"
#include "formats/journal/data_file.h"

namespace dynaloop::formats {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDataFileSuffix = ".dynaloop";

// The operating system lets go of it however the process ends.
class FolderLock {
 public:
  explicit FolderLock(const fs::path& folder) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error && faccessat(AT_FDCWD, folder.c_str(), W_OK, AT_EACCESS) == 0) {
      descriptor_ = open((folder / "dynaloop.lock").c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    }
    if (descriptor_ < 0) {
      if (!error) error.assign(errno, std::generic_category());
      throw FileError(Cat("uid ", geteuid(), " cannot write to the data folder ", folder.string(),
                          ": ", error.message()));
    }
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    const int cause = errno;
    close(descriptor_);
    throw FileError(Cat("the data folder ", folder.string(),
                        cause == EWOULDBLOCK
                            ? " is in use by another dynaloop"
                            : " cannot be locked: " + std::generic_category().message(cause)));
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_ = -1;
};

// The name of a database is already safe in a path. The hash parts names that are too long, or that
// differ only in case where the file system does not care.
std::string DataFileName(const emulator::DatabaseId& id) {
  constexpr size_t kReadableBytes = 100;
  if (id.name == emulator::kDefaultDatabase) return Cat(id.name, kDataFileSuffix);
  return Cat(id.name.substr(0, kReadableBytes), "-",
             absl::Hex(XXH3_64bits(id.name.data(), id.name.size()), absl::kZeroPad16),
             kDataFileSuffix);
}

std::string LocalFileName(const emulator::DatabaseId& id) {
  return id.name == emulator::kDefaultDatabase ? "shared-local-instance.db"
                                               : Cat(id.access_key, "_", id.region, ".db");
}

}  // namespace

DataFolder::DataFolder(const std::string& path, Importer import)
    : path_(fs::absolute(path).lexically_normal()),
      import_(std::move(import)),
      lock_(std::make_shared<const FolderLock>(path_)) {}

std::vector<emulator::DatabaseId> DataFolder::StoredCredentials() const {
  std::vector<emulator::DatabaseId> found;
  for (const fs::path& file : Files()) {
    const std::string stem = file.stem().string();
    if (file.extension() == kDataFileSuffix && stem.find('@') != std::string::npos) {
      if (const DataFile data(file.string(), {}, lock_); !data.is_blank())
        found.push_back(data.owner());
    } else if (const size_t mark = stem.rfind('_'); file.extension() == ".db" &&
                                                    mark != std::string::npos &&
                                                    IsDynamoDbLocalFile(file)) {
      found.push_back({.access_key = stem.substr(0, mark), .region = stem.substr(mark + 1)});
    }
  }
  return found;
}

emulator::Durable DataFolder::Open(const emulator::DatabaseId& id) const {
  auto file = std::make_unique<DataFile>((path_ / DataFileName(id)).string(), id, lock_);
  std::optional<storage::Root> stored;
  if (!file->is_blank()) {
    stored = file->Read();
  } else {
    // Credentials are only ever compared with the names that are there.
    for (const fs::path& other : Files()) {
      if (other.filename().string() != LocalFileName(id) || fs::file_size(other) == 0) continue;
      if (!IsSqliteFile(other))
        throw FileError(Cat(other.string(), ": the file is damaged: it is not an SQLite database"));
      stored = import_(other);
      if (const auto cause = file->Replace(*stored)) throw FileError(*cause);
    }
  }
  return {std::move(file), std::move(stored)};
}

std::vector<fs::path> DataFolder::Files() const {
  std::vector<fs::path> files;
  for (const std::string& name : Folder(path_.string()).List()) {
    if (std::error_code ignored; fs::is_regular_file(path_ / name, ignored))
      files.push_back(path_ / name);
  }
  return files;
}

}  // namespace dynaloop::formats
