// Reads a file in pieces, decompressing it on the way.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "port/file.h"

namespace dynaloop::formats {

// Failures are thrown as FileError.
class ByteSource {
 public:
  enum class Compression { kNone, kGzip, kZstd };

  // The file's first bytes tell its compression.
  explicit ByteSource(const std::string& path);
  ByteSource(port::File file, std::string name, Compression compression);
  explicit ByteSource(std::string_view text, std::string name);
  ~ByteSource();

  // The next piece, valid until the next call; empty at the end. A UTF-8 byte order mark is
  // dropped.
  std::string_view Next();

  // All the rest as one text, or nothing if that is over `max_bytes`.
  std::optional<std::string> ReadAll(size_t max_bytes);

  // How much of the stored file has been read.
  uint64_t BytesRead() const { return bytes_read_; }

 private:
  class Decoder;

  [[noreturn]] void Fail(std::string_view cause) const;
  void Refill();
  std::string_view Decompress();

  port::File file_;
  std::string name_;
  std::unique_ptr<Decoder> decoder_;
  std::vector<char> stored_;
  std::vector<char> decoded_;
  std::string_view unread_;
  uint64_t bytes_read_ = 0;
  bool started_ = false;
};

}  // namespace dynaloop::formats
