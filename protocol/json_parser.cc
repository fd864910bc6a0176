#include "protocol/json_parser.h"

#include <absl/strings/numbers.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstring>

#include "protocol/json.h"
#include "protocol/wording.h"

namespace dynaloop::protocol {
namespace {

constexpr size_t kJsonStackBytes = 1024;

// RapidJSON refuses the first half of a surrogate pair alone, but encodes the second half alone,
// which is not UTF-8.
bool HasLoneSurrogate(std::string_view text) {
  return std::ranges::adjacent_find(
             text, [](uint8_t a, uint8_t b) { return a == 0xED && b >= 0xA0; }) != text.end();
}

// Whether RapidJSON's quick scan of strings judges `text` rightly. It checks no encoding, and takes
// the control characters from 0x1A to 0x1F for printable. `text` is followed by padding of NULs.
bool SuitsQuickScan(std::string_view text) {
  constexpr uint64_t kEach = 0x0101'0101'0101'0101;
  uint64_t bits = 0;
  for (size_t at = 0; at < text.size(); at += sizeof bits) {
    uint64_t word = 0;
    std::memcpy(&word, &text[at], sizeof word);
    // The subtraction sets the high bit of a byte from 0x18 to 0x1F.
    bits |= word | (((word & (kEach * 0xF8)) ^ (kEach * 0x18)) - kEach);
  }
  return (bits & (kEach * 0x80)) == 0;
}

// Passes events on to a document until the text nests too deeply.
template <class Document>
class BoundedHandler : public rapidjson::BaseReaderHandler<> {
 public:
  BoundedHandler(Document& document, bool has_escapes)
      : document_(document), has_escapes_(has_escapes) {}
  int deepest() const { return deepest_; }

  bool Null() { return document_.Null(); }
  bool Bool(bool value) { return document_.Bool(value); }
  // RapidJSON 1.1's own conversion reads out of bounds for a huge exponent.
  bool RawNumber(const char* text, unsigned size, bool /*copy*/) {
    int64_t whole = 0;
    const auto [end, error] = std::from_chars(text, text + size, whole);
    if (error == std::errc() && end == text + size) return document_.Int64(whole);
    double real = 0;
    return absl::SimpleAtod({text, size}, &real) && document_.Double(real);
  }
  bool String(const char* text, unsigned size, bool copy) {
    if (has_escapes_ && HasLoneSurrogate({text, size})) return false;
    return document_.String(text, size, copy);
  }
  bool Key(const char* text, unsigned size, bool copy) { return String(text, size, copy); }
  bool StartObject() { return Descend() && document_.StartObject(); }
  bool StartArray() { return Descend() && document_.StartArray(); }
  bool EndObject(unsigned members) {
    --depth_;
    return document_.EndObject(members);
  }
  bool EndArray(unsigned elements) {
    --depth_;
    return document_.EndArray(elements);
  }

 private:
  bool Descend() {
    deepest_ = std::max(deepest_, ++depth_);
    return depth_ <= kMaxJsonDepth;
  }

  Document& document_;
  const bool has_escapes_;
  int depth_ = 0;
  int deepest_ = 0;
};

}  // namespace

JsonParser::JsonParser()
    : pool_(inline_.data(), inline_.size()), document_(&pool_, kJsonStackBytes, &pool_) {}

emulator::Status JsonParser::Parse(std::string_view text) {
  // RapidJSON scans sixteen bytes at a time, so it may look that far past the closing NUL.
  constexpr size_t kPadding = 16;
  char* copy = static_cast<char*>(pool_.Malloc(text.size() + kPadding));
  std::memset(copy + text.copy(copy, text.size()), 0, kPadding);

  rapidjson::ParseResult result;
  auto parse = [&](auto& document) {
    constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
    rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, Pool> reader(&pool_);
    rapidjson::InsituStringStream stream(copy);
    BoundedHandler handler(document, text.find('\\') != std::string_view::npos);
    result = SuitsQuickScan({copy, text.size()})
                 ? reader.Parse<kFlags>(stream, handler)
                 : reader.Parse<kFlags | rapidjson::kParseValidateEncodingFlag>(stream, handler);
    // A NUL ends the parse early.
    if (result && stream.Tell() != text.size())
      result.Set(rapidjson::kParseErrorDocumentRootNotSingular, stream.Tell());
    depth_ = handler.deepest();
    if (result.Code() == rapidjson::kParseErrorTermination)
      result.Set(rapidjson::kParseErrorStringUnicodeSurrogateInvalid, result.Offset());
    return !result.IsError();
  };
  document_.Populate(parse);

  if (result) return {};
  if (depth_ > kMaxJsonDepth) return emulator::Invalid(wording::kJsonTooDeep);
  return emulator::Fail(emulator::kSerialization, wording::kBrokenJson, result.Offset(),
                        rapidjson::GetParseError_En(result.Code()));
}

}  // namespace dynaloop::protocol
