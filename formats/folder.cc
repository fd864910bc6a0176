#include "formats/folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include "formats/file_error.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

constexpr int kFolderFlags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

File StreamOf(int descriptor, const char* mode) {
  File file(descriptor < 0 ? nullptr : fdopen(descriptor, mode));
  if (descriptor >= 0 && file == nullptr) close(descriptor);
  return file;
}

}  // namespace

Folder::Folder(std::string path)
    : descriptor_(open(path.c_str(), kFolderFlags)), path_(std::move(path)) {
  if (descriptor_ < 0) Fail("", errno);
}

Folder::Folder(Folder&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)) {}

Folder& Folder::operator=(Folder&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(path_, other.path_);
  return *this;
}

Folder::~Folder() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string Folder::PathOf(std::string_view name) const {
  return Cat(path_, path_.ends_with('/') ? "" : "/", name);
}

void Folder::Fail(std::string_view name, int error) const {
  throw FileError(Cat(
      PathOf(name), ": ",
      error == ELOOP ? "symbolic links are not followed" : std::generic_category().message(error)));
}

std::string Folder::CheckedName(std::string_view name) const {
  if (name == ".." || name.find_first_of(std::string_view("/\0", 2)) != std::string_view::npos) {
    Fail(name, EINVAL);
  }
  return std::string(name);
}

std::optional<Folder> Folder::Find(std::string_view name) const {
  const std::string checked = CheckedName(name);
  const int descriptor = openat(descriptor_, checked.c_str(), kFolderFlags | O_NOFOLLOW);
  if (descriptor >= 0) return Folder(descriptor, PathOf(name));
  const int error = errno;
  struct stat status = {};
  if (fstatat(descriptor_, checked.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
      S_ISLNK(status.st_mode)) {
    Fail(name, ELOOP);
  }
  if (error != ENOENT && error != ENOTDIR) Fail(name, error);
  return std::nullopt;
}

std::optional<Folder> Folder::Create(std::string_view name) const {
  if (mkdirat(descriptor_, CheckedName(name).c_str(), ACCESSPERMS) == 0) return Find(name);
  if (errno != EEXIST) Fail(name, errno);
  return std::nullopt;
}

Folder Folder::Make(std::string_view path) const {
  Folder folder(openat(descriptor_, ".", kFolderFlags), path_);
  while (!path.empty()) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(path.size(), name.size() + 1));
    if (name.empty()) continue;
    std::optional<Folder> next = folder.Create(name);
    if (!next) next = folder.Find(name);
    if (!next) folder.Fail(name, ENOTDIR);
    folder = std::move(*next);
  }
  return folder;
}

std::vector<std::string> Folder::List() const {
  const int descriptor = openat(descriptor_, ".", kFolderFlags);
  const std::unique_ptr<DIR, int (*)(DIR*)> entries(fdopendir(descriptor), closedir);
  if (entries == nullptr) {
    const int error = errno;
    if (descriptor >= 0) close(descriptor);
    Fail("", error);
  }
  std::vector<std::string> names;
  while (const dirent* entry = readdir(entries.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

File Folder::OpenFile(std::string_view name) const {
  // Opening a pipe would otherwise wait for a writer.
  constexpr int kFlags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
  File file = StreamOf(openat(descriptor_, CheckedName(name).c_str(), kFlags), "rb");
  struct stat status = {};
  if (file == nullptr || fstat(fileno(file.get()), &status) != 0) Fail(name, errno);
  if (!S_ISREG(status.st_mode)) throw FileError(Cat(PathOf(name), ": not an ordinary file"));
  return file;
}

void Folder::WriteFile(std::string_view name, std::string_view content) const {
  constexpr int kFlags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
  const File file =
      StreamOf(openat(descriptor_, CheckedName(name).c_str(), kFlags, DEFFILEMODE), "wb");
  if (file == nullptr ||
      std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fflush(file.get()) != 0) {
    Fail(name, errno);
  }
}

}  // namespace dynaloop::formats
