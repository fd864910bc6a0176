#include "formats/items/item_file.h"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/dump.h"
#include "formats/text/byte_source.h"
#include "formats/text/json_reader.h"
#include "port/path.h"
#include "storage/text.h"

namespace dynaloop::formats {
namespace {

bool HasOnly(const Node& map, std::initializer_list<std::string_view> names) {
  return std::all_of(map.children.begin(), map.children.end(), [&](const Node& member) {
    return std::find(names.begin(), names.end(), member.key) != names.end();
  });
}

bool IsMemberOfPage(std::string_view name) {
  constexpr std::string_view kMembers[] = {
      "Items",     "Count",     "ScannedCount",     "ConsumedCapacity", "LastEvaluatedKey",
      "NextToken", "TableName", "ResponseMetadata", "$metadata"};
  return std::ranges::count(kMembers, name) > 0;
}

bool IsMapOfLists(const Node& map) {
  return map.IsMap() && !map.children.empty() &&
         std::all_of(map.children.begin(), map.children.end(), [](const Node& member) {
           return member.IsList() && (member.children.empty() || member.Element(0).IsMap());
         });
}

// Takes an item out of whatever wraps it, and writes it to its table.
class RecordWriter {
 public:
  RecordWriter(const ItemFile& file, ItemWriter& writer) : file_(file), writer_(writer) {}

  // The file says that the records that follow are for this table.
  void SetTable(std::string_view name, Position at) {
    if (given_ != nullptr) {
      if (name_within_.value_or(std::string(name)) != name) {
        at.Fail("", Cat("it holds items of both ", *name_within_, " and ", name,
                        ", so it cannot be loaded into one table"));
      }
      name_within_ = name;
      return;
    }
    table_ = writer_.Tables().FindByName(name);
    skipping_ = table_ == nullptr;
    if (skipping_) NoTable(at, Cat("no table is called ", name));
  }

  // None of the wrappers could be an item, since their members are maps that hold no type.
  void Write(const Node& record) {
    const bool is_alone = record.children.size() == 1;
    if (is_alone && record["PutRequest"]["Item"].IsMap()) {
      Put(record["PutRequest"]["Item"], file_.origin);
    } else if (is_alone && record["DeleteRequest"]["Key"].IsMap()) {
      Delete(record["DeleteRequest"]["Key"]);
    } else if (record["Item"].IsMap() &&
               HasOnly(record, {"Item", "TableName", "OlderThanIndex", "ConsumedCapacity",
                                "ReturnConsumedCapacity"})) {
      const Node& name = record["TableName"];
      if (name.IsString() &&
          (given_ != nullptr || table_ == nullptr || table_->Name() != name.text)) {
        SetTable(name.text, name.at);
      }
      Put(record["Item"], record["OlderThanIndex"].text == "true" ? ItemWriter::Origin::kStored
                          : name.IsString() && is_dump_           ? ItemWriter::Origin::kDumped
                                                                  : file_.origin);
    } else if (record["Keys"].IsMap() &&
               HasOnly(record, {"Metadata", "Keys", "OldImage", "NewImage"})) {
      if (record["NewImage"].IsMap()) {
        Put(record["NewImage"], ItemWriter::Origin::kStoredChange);
      } else {
        Delete(record["Keys"]);
      }
    } else {
      Put(record, file_.origin);
    }
  }

 private:
  void Put(const Node& item, ItemWriter::Origin origin) {
    if (ChooseTable(item)) writer_.Put(*table_, item, origin);
  }
  void Delete(const Node& key) {
    if (ChooseTable(key)) writer_.Delete(*table_, key);
  }

  bool ChooseTable(const Node& item) {
    if (table_ != nullptr || skipping_) return !skipping_;
    const Catalog& tables = writer_.Tables();
    table_ = file_.clues.ByName(tables);
    if (table_ != nullptr && table_->is_optional && file_.skip_if_no_table_fits &&
        !HasKeyOf(*table_, item))
      table_ = nullptr;
    if (const TableDefinition* likely = file_.clues.ByStem(tables);
        table_ == nullptr && likely != nullptr && HasKeyOf(*likely, item))
      table_ = likely;
    if (table_ != nullptr) {
      std::vector<std::string> warnings;
      const auto fits = [&](const TableDefinition& table) { return HasKeyOf(table, item); };
      table_ = &file_.clues.Settle(*table_, tables, fits, item.at, warnings);
      for (const std::string& warning : warnings) writer_.Warn(warning);
      writer_.NoteFileNamedForTable();
      return true;
    }
    table_ = tables.FindByKey(item);
    if (table_ != nullptr && (tables.FindOnly() == nullptr || file_.skip_if_no_table_fits)) {
      writer_.Warn(item.at.Describe(
          table_->Name(), "chosen for this file as the only table whose key its first item has"));
    } else if (table_ != nullptr) {
      writer_.WarnIfAnotherFileIsNamed(
          item.at.Describe(table_->Name(), "chosen for this file only as there is no other table"));
    }
    if (table_ == nullptr && !file_.skip_if_no_table_fits) table_ = tables.FindOnly();
    skipping_ = table_ == nullptr;
    if (skipping_) NoTable(item.at, "no table is called as this file or its folder is");
    return !skipping_;
  }

  void NoTable(Position at, std::string_view cause) const {
    if (!file_.skip_if_no_table_fits)
      at.Fail("", Cat(cause, "; ", AdviceOnNamingTable(file_.path, writer_.Tables())));
    writer_.Warn(Position{at.file}.Describe("skipped", "it holds no table, nor items of one"));
  }

  const ItemFile& file_;
  ItemWriter& writer_;
  const bool is_dump_ = file_.path.string().ends_with(kDumpedItemsSuffix);
  const TableDefinition* const given_ =
      file_.clues.Given(writer_.Tables(), {file_.path.string().c_str()});
  const TableDefinition* table_ = given_;
  std::optional<std::string> name_within_;  // Kept only if a table was given.
  bool skipping_ = false;
};

class JsonItemStream {
 public:
  JsonItemStream(const ItemFile& file, ItemWriter& writer)
      : layout_(file.layout),
        writer_(writer),
        path_(file.path.string()),
        source_(path_),
        reader_(source_, {path_.c_str(), 1}),
        records_(file, writer) {}

  void WriteAll() {
    while (!reader_.AtEnd()) {
      if (layout_ == ItemFile::Layout::kScan) {
        WritePage();
      } else if (layout_ == ItemFile::Layout::kByTable) {
        WriteTables();
      } else if (reader_.Peek() == '[') {
        WriteList();
      } else {
        WriteRecord();
      }
    }
  }

 private:
  const Node& Read() {
    tree_.Clear();
    value_ = reader_.Read(tree_);
    return value_;
  }

  void WriteRecord() {
    writer_.SetBytesRead(source_.BytesRead());
    records_.Write(Read());
  }

  void WriteList() {
    reader_.Enter('[');
    while (reader_.NextElement()) WriteRecord();
  }

  // The layout was judged by the start of the file alone.
  void WritePage() {
    reader_.Enter('{');
    bool has_items = false;
    while (const std::optional<std::string> name = reader_.NextMember()) {
      if (name == "Items") {
        has_items = true;
        WriteList();
        continue;
      }
      const Node& value = Read();
      if (IsMemberOfPage(*name)) continue;
      const std::string cause = Cat("the file begins as a scan's output, which has no ", *name);
      if (!has_items || !value.children.empty())
        value.at.Fail("", Cat(cause, "; put other items in a file of their own"));
      writer_.Warn(value.at.Describe("skipped", cause));
    }
  }

  void WriteTables(bool is_outermost = true) {
    reader_.Enter('{');
    while (const std::optional<std::string> name = reader_.NextMember()) {
      if (is_outermost && name == "RequestItems" && reader_.Peek() == '{') {
        WriteTables(false);
      } else if (name->starts_with("Return") && reader_.Peek() == '"') {
        Read();
      } else {
        records_.SetTable(*name, reader_.Here());
        WriteList();
      }
    }
  }

  ItemFile::Layout layout_;
  ItemWriter& writer_;
  std::string path_;
  ByteSource source_;
  JsonReader reader_;
  RecordWriter records_;
  Tree tree_;
  Node value_;
};

}  // namespace

ItemFile::Layout LayoutOf(const Node& start) {
  if (start["Items"].IsList() && std::ranges::all_of(start.children, IsMemberOfPage, &Node::key))
    return ItemFile::Layout::kScan;
  if (IsMapOfLists(start) || IsMapOfLists(start["RequestItems"])) return ItemFile::Layout::kByTable;
  return ItemFile::Layout::kRecords;
}

void WriteJsonItems(const ItemFile& file, ItemWriter& writer) {
  JsonItemStream(file, writer).WriteAll();
}

void WriteItems(const ItemFile& file, const Node& document, ItemWriter& writer) {
  RecordWriter records(file, writer);
  const auto write_list = [&](const Node& list) {
    for (const Node& record : list.IsList() ? list.children : std::span(&list, 1)) {
      records.Write(record);
    }
  };
  if (file.layout != ItemFile::Layout::kByTable) {
    write_list(file.layout == ItemFile::Layout::kScan ? document["Items"] : document);
    return;
  }
  const Node& tables = document["RequestItems"].IsMap() ? document["RequestItems"] : document;
  for (const Node& list : tables.children) {
    records.SetTable(list.key, list.at);
    write_list(list);
  }
}

}  // namespace dynaloop::formats
