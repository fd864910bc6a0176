#include "formats/text/byte_source.h"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <cerrno>
#include <cstdio>
#include <new>
#include <optional>
#include <span>
#include <system_error>
#include <utility>

#include "formats/file_error.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

constexpr size_t kPieceBytes = size_t{128} << 10;

}  // namespace

class ByteSource::Decoder {
 public:
  explicit Decoder(Compression compression) {
    constexpr int kGzipWindowBits = MAX_WBITS + 16;
    if (compression == Compression::kZstd) {
      zstd_ = ZSTD_createDStream();
      if (zstd_ == nullptr) throw std::bad_alloc();
    } else if (inflateInit2(&gzip_, kGzipWindowBits) != Z_OK) {
      throw std::bad_alloc();
    }
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() {
    if (zstd_ != nullptr) {
      ZSTD_freeDStream(zstd_);
    } else {
      inflateEnd(&gzip_);
    }
  }

  // Takes bytes from `input`. Returns how many it wrote, or nothing if they are damaged.
  std::optional<size_t> Step(std::string_view& input, std::span<char> output) {
    if (zstd_ != nullptr) {
      ZSTD_inBuffer in{input.data(), input.size(), 0};
      ZSTD_outBuffer out{output.data(), output.size(), 0};
      const size_t remaining = ZSTD_decompressStream(zstd_, &out, &in);
      if (ZSTD_getErrorCode(remaining) == ZSTD_error_frameParameter_windowTooLarge)
        damage_ = "it was compressed with a window of over 128 MB";
      if (ZSTD_isError(remaining) != 0) return std::nullopt;
      input.remove_prefix(in.pos);
      between_frames_ = remaining == 0;
      return out.pos;
    }
    if (between_frames_) inflateReset(&gzip_);
    gzip_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data()));
    gzip_.avail_in = static_cast<uInt>(input.size());
    gzip_.next_out = reinterpret_cast<Bytef*>(output.data());
    gzip_.avail_out = static_cast<uInt>(output.size());
    const int status = inflate(&gzip_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) return std::nullopt;
    input.remove_prefix(input.size() - gzip_.avail_in);
    between_frames_ = status == Z_STREAM_END;
    return output.size() - gzip_.avail_out;
  }

  bool IsBetweenFrames() const { return between_frames_; }
  std::string_view damage() const { return damage_; }

 private:
  z_stream gzip_{};
  ZSTD_DStream* zstd_ = nullptr;
  bool between_frames_ = true;
  std::string_view damage_ = "the compressed data is damaged";
};

ByteSource::ByteSource(const std::string& path) : name_(path) {
  std::error_code error;
  file_ = port::OpenForReading(path, error);
  if (error) Fail(error.message());
  Refill();
  if (unread_.starts_with("\x1f\x8b")) {
    decoder_ = std::make_unique<Decoder>(Compression::kGzip);
  } else if (unread_.starts_with("\x28\xb5\x2f\xfd")) {
    decoder_ = std::make_unique<Decoder>(Compression::kZstd);
  }
}

ByteSource::ByteSource(port::File file, std::string name, Compression compression)
    : file_(std::move(file)), name_(std::move(name)) {
  if (compression != Compression::kNone) decoder_ = std::make_unique<Decoder>(compression);
}

ByteSource::ByteSource(std::string_view text, std::string name)
    : name_(std::move(name)), unread_(text) {}

ByteSource::~ByteSource() = default;

void ByteSource::Fail(std::string_view cause) const { throw FileError(Cat(name_, ": ", cause)); }

void ByteSource::Refill() {
  if (!unread_.empty() || file_ == nullptr) return;
  stored_.resize(kPieceBytes);
  unread_ = {stored_.data(), std::fread(stored_.data(), 1, stored_.size(), file_.get())};
  if (std::ferror(file_.get()) != 0) Fail(std::generic_category().message(errno));
  bytes_read_ += unread_.size();
}

std::string_view ByteSource::Decompress() {
  decoded_.resize(kPieceBytes);
  while (true) {
    Refill();
    const bool at_end = unread_.empty();
    if (at_end && decoder_->IsBetweenFrames()) return {};
    const std::optional<size_t> size = decoder_->Step(unread_, decoded_);
    if (!size) Fail(decoder_->damage());
    if (*size > 0) return {decoded_.data(), *size};
    if (at_end && !decoder_->IsBetweenFrames()) Fail("the compressed data is cut short");
  }
}

std::string_view ByteSource::Next() {
  Refill();
  std::string_view piece = decoder_ ? Decompress() : std::exchange(unread_, {});
  if (std::exchange(started_, true)) return piece;
  if (piece.starts_with("\xff\xfe") || piece.starts_with("\xfe\xff")) {
    Fail("the file is UTF-16; save it as UTF-8");
  }
  if (!piece.starts_with("\xef\xbb\xbf")) return piece;
  piece.remove_prefix(3);
  return piece.empty() ? Next() : piece;
}

std::optional<std::string> ByteSource::ReadAll(size_t max_bytes) {
  std::string text;
  for (std::string_view piece = Next(); !piece.empty(); piece = Next()) {
    text += piece;
    if (text.size() > max_bytes) return std::nullopt;
  }
  return text;
}

}  // namespace dynaloop::formats
