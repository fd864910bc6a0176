#include "formats/text/json_reader.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include "formats/text/tree_builder.h"
#include "protocol/json_memory.h"
#include "storage/text.h"

namespace dynaloop::formats {

// A RapidJSON input stream that counts lines.
class JsonInput {
 public:
  using Ch = char;

  JsonInput(ByteSource& source, Position start) : source_(source), at_(start) { Refill(); }

  char Peek() const { return *next_; }
  char Take() {
    const char taken = *next_;
    if (taken == '\n' && at_.line > 0) ++at_.line;
    if (++next_ == end_) Refill();
    return taken;
  }
  // The characters from here that stand for themselves in a string, as far as this piece has them
  // but for its last. They last until the next Take.
  std::string_view TakePlainText() {
    const char* start = next_;
    next_ = std::find_if(start, end_ - 1,
                         [](signed char c) { return c < ' ' || c == '"' || c == '\\'; });
    return {start, next_};
  }
  static size_t Tell() { return 0; }
  // Only in-place parsing writes.
  static char* PutBegin() { return nullptr; }
  static void Put(char /*unused*/) {}
  static void* Push(size_t /*unused*/) { return nullptr; }
  static size_t PutEnd(char* /*unused*/) { return 0; }

  bool AtEnd() const { return at_end_; }
  Position Here() const { return at_; }
  void StartValue() { value_bytes_ = 0; }

 private:
  void Refill() {
    if (value_bytes_ > Tree::kMaxWeight) at_.Fail("", "this value is over 64 MB");
    std::string_view piece = source_.Next();
    at_end_ = piece.empty();
    if (at_end_) piece = std::string_view("\0", 1);
    value_bytes_ += piece.size();
    next_ = piece.data();
    end_ = next_ + piece.size();
  }

  ByteSource& source_;
  Position at_;
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  size_t value_bytes_ = 0;
  bool at_end_ = false;
};

// RapidJSON has its encoding check and copy each character of a string. This takes a run of ASCII
// at once, which spares a fifth of the time to load a file of items.
struct Utf8InRuns : rapidjson::UTF8<> {
  static bool Validate(JsonInput& input, auto& output) {
    const std::string_view run = input.TakePlainText();
    if (run.empty()) return UTF8::Validate(input, output);
    run.copy(static_cast<char*>(output.Push(static_cast<rapidjson::SizeType>(run.size()))),
             run.size());
    return true;
  }
};

class JsonReader::Parser : public rapidjson::BaseReaderHandler<Utf8InRuns, Parser> {
 public:
  Parser(ByteSource& source, Position start) : input_(source, start) {}

  JsonInput& Input() {
    rapidjson::SkipWhitespace(input_);
    return input_;
  }

  Node Parse(Tree& tree, size_t max_nodes, bool& whole) {
    constexpr unsigned kFlags = rapidjson::kParseStopWhenDoneFlag |
                                rapidjson::kParseNumbersAsStringsFlag |
                                rapidjson::kParseValidateEncodingFlag;
    tree_ = &tree;
    nodes_left_ = max_nodes;
    builder_.Start(tree);
    input_.StartValue();
    const rapidjson::ParseErrorCode error = reader_.Parse<kFlags>(input_, *this).Code();
    whole = error == rapidjson::kParseErrorNone;
    if (!whole && error != rapidjson::kParseErrorTermination) Fail(Explain(error));
    while (builder_.IsOpen()) builder_.Add(builder_.Close());
    return builder_.Root();
  }

  void Expect(char wanted) {
    if (Input().Peek() != wanted) Fail(Cat("expected '", std::string(1, wanted), "'"));
    input_.Take();
  }

  void Enter(char bracket) {
    Expect(bracket);
    just_entered_ = true;
  }

  bool Next(char closing_bracket) {
    const bool first = std::exchange(just_entered_, false);
    if (Input().Peek() == closing_bracket) {
      input_.Take();
      return false;
    }
    if (!first) Expect(',');
    return true;
  }

  std::string ReadKey() {
    if (Input().Peek() != '"') Fail(Explain(rapidjson::kParseErrorObjectMissName));
    Tree tree;
    bool whole = false;
    std::string key(Parse(tree, 2, whole).text);
    Expect(':');
    return key;
  }

  // RapidJSON's events.
  bool Null() { return Add(Node::Kind::kNull, ""); }
  bool Bool(bool value) { return Add(Node::Kind::kBool, value ? "true" : "false"); }
  bool RawNumber(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return Add(Node::Kind::kNumber, {text, size});
  }
  bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    return Add(Node::Kind::kString, {text, size});
  }
  bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
    builder_.Key({text, size}, input_.Here().line);
    return true;
  }
  bool StartObject() { return Open(Node::Kind::kMap); }
  bool StartArray() { return Open(Node::Kind::kList); }
  bool EndObject(rapidjson::SizeType /*count*/) { return Close(); }
  bool EndArray(rapidjson::SizeType /*count*/) { return Close(); }

 private:
  bool Add(Node::Kind kind, std::string_view text) {
    builder_.Add(tree_->Leaf(kind, text, input_.Here()));
    return --nodes_left_ > 0;
  }
  bool Open(Node::Kind kind) {
    builder_.Open(kind, input_.Here());
    return --nodes_left_ > 0;
  }
  bool Close() {
    builder_.Add(builder_.Close());
    return true;
  }

  std::string_view Explain(rapidjson::ParseErrorCode error) const {
    if (error == rapidjson::kParseErrorStringInvalidEncoding) return "the text is not UTF-8";
    const bool between_values = error != rapidjson::kParseErrorStringEscapeInvalid;
    const char next = input_.Peek();
    if (between_values && (next == '/' || next == '#')) return "comments are not allowed";
    if (between_values && next == '\'') return "text needs double quotes";
    if ((error == rapidjson::kParseErrorValueInvalid && next == ']') ||
        (error == rapidjson::kParseErrorObjectMissName && next == '}')) {
      return "a comma comes before the closing bracket";
    }
    if (error != rapidjson::kParseErrorValueInvalid) return rapidjson::GetParseError_En(error);
    return next == 'N' || next == 'I' ? "NaN, Infinity and None are no values"
                                      : "expected a value, such as text in double quotes";
  }

  [[noreturn]] void Fail(std::string_view cause) const {
    input_.Here().Fail("invalid JSON", input_.AtEnd() ? "the file ends inside a value" : cause);
  }

  JsonInput input_;
  rapidjson::GenericReader<Utf8InRuns, Utf8InRuns, protocol::JsonMemory> reader_;
  TreeBuilder builder_;
  Tree* tree_ = nullptr;
  size_t nodes_left_ = 0;
  bool just_entered_ = false;
};

JsonReader::JsonReader(ByteSource& source, Position start)
    : parser_(std::make_unique<Parser>(source, start)) {}

JsonReader::~JsonReader() = default;

bool JsonReader::AtEnd() { return parser_->Input().AtEnd(); }

char JsonReader::Peek() { return parser_->Input().Peek(); }

Position JsonReader::Here() const { return parser_->Input().Here(); }

Node JsonReader::Read(Tree& tree) {
  bool whole = false;
  return parser_->Parse(tree, std::numeric_limits<size_t>::max(), whole);
}

Node JsonReader::Preview(Tree& tree, size_t max_nodes, bool& whole) {
  return parser_->Parse(tree, max_nodes, whole);
}

void JsonReader::Enter(char bracket) { parser_->Enter(bracket); }

bool JsonReader::NextElement() { return parser_->Next(']'); }

std::optional<std::string> JsonReader::NextMember() {
  if (!parser_->Next('}')) return std::nullopt;
  return parser_->ReadKey();
}

Node ParseJson(std::string_view text, Position at, Tree& tree) {
  ByteSource source(text, at.file);
  JsonReader reader(source, at);
  const Node value = reader.Read(tree);
  if (!reader.AtEnd()) at.Fail("invalid JSON", "more follows the value");
  return value;
}

}  // namespace dynaloop::formats
