#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string_view>

#include "port/file.h"

namespace dynaloop::port {
namespace {

constexpr int kDirectoryFlags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

// Takes errno if the call before it failed.
bool Succeeded(bool success, std::error_code& error) {
  error.assign(success ? 0 : errno, std::generic_category());
  return success;
}

File OpenStream(int directory, const char* name, int flags, std::error_code& error) {
  const int descriptor = openat(directory, name, flags | O_CLOEXEC, 0666);
  if (!Succeeded(descriptor >= 0, error)) return nullptr;
  File file(fdopen(descriptor, (flags & O_WRONLY) != 0 ? "wb" : "rb"));
  if (!Succeeded(file != nullptr, error)) close(descriptor);
  return file;
}

}  // namespace

File OpenForReading(const Path& path, std::error_code& error) {
  File file(std::fopen(path.c_str(), "rbe"));
  Succeeded(file != nullptr, error);
  return file;
}

File OpenLocked(const Path& path, std::error_code& error) {
  if (!Succeeded(faccessat(AT_FDCWD, path.parent_path().c_str(), W_OK, AT_EACCESS) == 0, error)) {
    return nullptr;
  }
  // NFS locks only what is open for writing. Elsewhere, a file that another user left will do.
  File file = OpenStream(AT_FDCWD, path.c_str(), O_RDWR | O_CREAT, error);
  if (error == std::errc::permission_denied) file = OpenForReading(path, error);
  if (error || !Succeeded(flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0, error)) return nullptr;
  return file;
}

Path MakeTemporaryFolder(std::error_code& error) {
  std::string name = std::filesystem::temp_directory_path(error) / "dynaloop-XXXXXX";
  if (!error) Succeeded(mkdtemp(name.data()) != nullptr, error);
  return name;
}

// Each step is taken from a descriptor, so nothing that is renamed meanwhile can redirect it.
struct Directory::Handle {
  int descriptor = -1;
  ~Handle() {
    if (descriptor >= 0) close(descriptor);
  }
};

Directory Directory::Open(const Path& path, std::error_code& error) {
  const auto opened = std::make_shared<Handle>();
  opened->descriptor = open(path.c_str(), kDirectoryFlags);
  Succeeded(opened->descriptor >= 0, error);
  return Directory(opened);
}

bool Directory::IsEntryName(const std::string& name) {
  return name != ".." && name.find_first_of(std::string_view("/\0", 2)) == std::string::npos;
}

Directory Directory::OpenDirectory(const std::string& name, std::error_code& error) const {
  const auto opened = std::make_shared<Handle>();
  opened->descriptor = openat(handle_->descriptor, name.c_str(), kDirectoryFlags | O_NOFOLLOW);
  // Systems differ in what they call a link here.
  if (struct stat status = {};
      !Succeeded(opened->descriptor >= 0, error) &&
      fstatat(handle_->descriptor, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
      S_ISLNK(status.st_mode)) {
    error = std::make_error_code(std::errc::too_many_symbolic_link_levels);
  }
  return Directory(opened);
}

void Directory::MakeDirectory(const std::string& name, std::error_code& error) const {
  Succeeded(mkdirat(handle_->descriptor, name.c_str(), 0777) == 0, error);
}

File Directory::OpenFile(const std::string& name, std::error_code& error) const {
  // Opening a pipe would otherwise wait for a writer.
  File file =
      OpenStream(handle_->descriptor, name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK, error);
  struct stat status = {};
  if (!error && Succeeded(fstat(fileno(file.get()), &status) == 0, error) &&
      !S_ISREG(status.st_mode)) {
    error = std::make_error_code(std::errc::not_supported);
  }
  return file;
}

File Directory::MakeFile(const std::string& name, std::error_code& error) const {
  return OpenStream(handle_->descriptor, name.c_str(), O_WRONLY | O_CREAT | O_EXCL, error);
}

std::vector<std::string> Directory::List(std::error_code& error) const {
  const int descriptor = openat(handle_->descriptor, ".", kDirectoryFlags);
  if (!Succeeded(descriptor >= 0, error)) return {};
  const auto close_entries = [](DIR* opened) { closedir(opened); };
  const std::unique_ptr<DIR, decltype(close_entries)> entries(fdopendir(descriptor));
  if (!Succeeded(entries != nullptr, error)) {
    close(descriptor);
    return {};
  }
  std::vector<std::string> names;
  for (errno = 0; const dirent* entry = readdir(entries.get()); errno = 0) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
  if (!Succeeded(errno == 0, error)) return {};
  return names;
}

}  // namespace dynaloop::port
