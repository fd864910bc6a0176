// An open folder from which nothing leads out: each step is taken from its descriptor, and refuses
// "..", a slash and a symbolic link.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/text/byte_source.h"

namespace dynaloop::formats {

// Failures are thrown as FileError.
class Folder {
 public:
  // Links in `path` itself are followed, since the user chose it.
  explicit Folder(std::string path);
  Folder(Folder&& other) noexcept;
  Folder& operator=(Folder&& other) noexcept;
  ~Folder();

  // Nothing if there is no folder of that name.
  std::optional<Folder> Find(std::string_view name) const;
  // Nothing if the name is taken.
  std::optional<Folder> Create(std::string_view name) const;
  // Walks a relative path, creating what is missing. Empty steps are passed over.
  Folder Make(std::string_view path) const;

  // Sorted.
  // Unlike libstdc++'s directory_iterator, this does not end the process if memory runs out.
  std::vector<std::string> List() const;
  File OpenFile(std::string_view name) const;
  // The file must be new.
  void WriteFile(std::string_view name, std::string_view content) const;

  std::string PathOf(std::string_view name) const;

 private:
  Folder(int descriptor, std::string path) : descriptor_(descriptor), path_(std::move(path)) {}

  std::string CheckedName(std::string_view name) const;
  [[noreturn]] void Fail(std::string_view name, int error) const;

  int descriptor_;
  std::string path_;
};

}  // namespace dynaloop::formats
