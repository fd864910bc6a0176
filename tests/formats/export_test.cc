#include <filesystem>
#include <string>
#include <vector>

#include "emulator/engine/engine.h"
#include "formats/load.h"
#include "formats/text/byte_source.h"
#include "protocol/service.h"
#include "storage/text.h"
#include "tests/formats/loading_fixture.h"

namespace dynaloop::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::MatchesRegex;
using testing::Pair;
using testing::UnorderedElementsAre;

class ExportTest : public LoadingTest {
 protected:
  ExportTest() {
    Advance(0);
    Call("CreateTable", TableJson("users"));
    Call("UpdateContinuousBackups", R"({"TableName": "users",
      "PointInTimeRecoverySpecification": {"PointInTimeRecoveryEnabled": true}})");
  }

  static std::string Item(std::string_view id, int n) {
    return Format(R"({"id":{"S":"$0"},"n":{"N":"$1"}})", id, n);
  }
  void Put(std::string_view id, int n) {
    Call("PutItem", Format(R"({"TableName": "users", "Item": $0})", Item(id, n)));
  }
  void Delete(std::string_view id) {
    Call("DeleteItem", Format(R"({"TableName": "users", "Key": {"id": {"S": "$0"}}})", id));
  }

  // Seconds since the epoch, some time after the table was made.
  std::string After(int seconds) {
    return std::to_string(std::stod(Describe("users", "CreationDateTime")) + seconds);
  }
  std::string Period(int from, int to, std::string_view view = "NEW_AND_OLD_IMAGES") {
    return Format(R"("ExportType": "INCREMENTAL_EXPORT", "IncrementalExportSpecification":
      {"ExportFromTime": $0, "ExportToTime": $1, "ExportViewType": "$2"})",
                  After(from), After(to), view);
  }

  // The export's final description.
  std::string Export(std::string_view members, std::string_view bucket = "bucket") {
    const std::string started =
        Call("ExportTableToPointInTime", Format(R"({"TableArn": "$0", "S3Bucket": "$1", $2})",
                                                Describe("users", "TableArn"), bucket, members));
    const std::string arn = At(started, "ExportDescription.ExportArn");
    return At(Call("DescribeExport", Format(R"({"ExportArn": "$0"})", arn)), "ExportDescription");
  }

  std::string Object(std::string_view key) { return Read(Cat("s3/bucket/", key)); }

  // Follows the manifests, as an analytics job would.
  std::vector<std::string> Lines(const std::string& description) {
    const std::string summary = Object(At(description, "ExportManifest"));
    const std::string key = At(Object(At(summary, "manifestFilesS3Key")), "dataFileS3Key");
    ByteSource source(Path(Cat("s3/bucket/", key)).string());
    std::vector<std::string> lines;
    for (std::string_view text = source.Next(); !text.empty();) {
      lines.emplace_back(text.substr(0, text.find('\n')));
      text.remove_prefix(lines.back().size() + 1);
    }
    return lines;
  }
};

TEST_F(ExportTest, AFullExportHasAwsLayoutAndManifests) {
  Put("a", 1);
  const std::string exported = Export(R"("S3Prefix": "out/2024")");
  const std::string manifest = At(exported, "ExportManifest");
  const std::string folder = manifest.substr(0, manifest.rfind('/'));
  EXPECT_THAT(folder, MatchesRegex("out/2024/AWSDynamoDB/[0-9]{14}-[0-9a-f]{8}"));
  EXPECT_THAT(
      ReadFolder("s3/bucket/" + folder),
      ElementsAre(Key(".table.json"), Pair("_started", ""),
                  Key(MatchesRegex("data/[a-z2-7]{26}.json.gz")), Key("manifest-files.json"),
                  Key("manifest-files.md5"), Key("manifest-summary.json"),
                  Pair("manifest-summary.md5", MatchesRegex(".{22}=="))));
  const std::string summary = Object(manifest);
  EXPECT_EQ(At(summary, "version"), "2020-06-30");
  EXPECT_EQ(At(summary, "exportArn"), At(exported, "ExportArn"));
  EXPECT_EQ(At(summary, "itemCount"), "1");
  EXPECT_THAT(At(summary, "exportTime"), MatchesRegex("2[-0-9]{9}T[:0-9]{8}[.][0-9]{3}Z"));
  EXPECT_THAT(Lines(exported), ElementsAre(Format(R"({"Item":$0})", Item("a", 1))));
}

TEST_F(ExportTest, AnExportOfAnEarlierTimeHasTheItemsOfThatTime) {
  Put("a", 1);
  Advance(60);
  Put("a", 2);
  Put("b", 3);
  EXPECT_THAT(Lines(Export(Cat(R"("ExportTime": )", After(30)))),
              ElementsAre(HasSubstr(Item("a", 1))));
}

TEST_F(ExportTest, AFilterChoosesItemsAndAttributes) {
  Put("a", 1);
  Put("b", 2);
  EXPECT_THAT(Lines(Export(R"("FilterSpecification": {"FilterExpression": "n > :n",
    "ProjectionExpression": "#i", "ExpressionAttributeNames": {"#i": "id"},
    "ExpressionAttributeValues": {":n": {"N": "1"}}})")),
              ElementsAre(R"({"Item":{"id":{"S":"b"}}})"));
  EXPECT_THAT(Lines(Export(R"("FilterSpecification": {"KeyConditionExpression": "id = :a",
    "ExpressionAttributeValues": {":a": {"S": "a"}}})")),
              ElementsAre(HasSubstr(Item("a", 1))));
}

TEST_F(ExportTest, AnIncrementalExportHasEachItemsNetChange) {
  Put("updated", 1);
  Put("deleted", 1);
  Put("untouched", 1);
  Advance(100);
  Put("updated", 2);
  Put("updated", 3);
  Put("inserted", 1);
  Delete("deleted");
  Put("fleeting", 1);
  Delete("fleeting");
  Advance(1000);
  Put("updated", 4);

  const auto changes = [&](const std::string& members) {
    std::vector<std::string> found;
    for (const std::string& line : Lines(Export(members))) {
      EXPECT_THAT(At(line, "Metadata.WriteTimestampMicros.N"), MatchesRegex("[0-9]{16}"));
      found.push_back(
          Cat(At(line, "Keys.id.S"), " ", At(line, "OldImage.n.N"), " ", At(line, "NewImage.n.N")));
    }
    return found;
  };
  EXPECT_THAT(changes(Period(50, 1000)),
              UnorderedElementsAre("updated 1 3", "inserted null 1", "deleted 1 null"));
  EXPECT_THAT(changes(Period(50, 1000, "NEW_IMAGE")),
              UnorderedElementsAre("updated null 3", "inserted null 1", "deleted null null"));
  // A filter sees the newest image that there is.
  EXPECT_THAT(changes(Period(50, 1000) + R"(, "FilterSpecification": {"FilterExpression": "n = :n",
    "ExpressionAttributeValues": {":n": {"N": "1"}}})"),
              UnorderedElementsAre("inserted null 1", "deleted 1 null"));
  EXPECT_EQ(ReadFolder("s3/bucket/AWSDynamoDB/data").size(), 3);
}

TEST_F(ExportTest, AFullExportAndItsIncrementsLoadAgain) {
  Put("a", 1);
  Put("b", 1);
  Advance(100);
  Export(R"("S3Prefix": "z-full")");
  Delete("a");
  Put("b", 2);
  Advance(1000);
  Export(Period(50, 1000));

  ASSERT_EQ(Load({"s3/bucket/z-full"}), "");
  EXPECT_THAT(Items("users"), ElementsAre(Item("a", 1), Item("b", 1)));
  Write("table.json", TableJson("local-users"));
  ASSERT_EQ(Load({"s3"}), "");
  EXPECT_THAT(Items("users"), ElementsAre(Item("b", 2)));
  EXPECT_THAT(warnings_, IsEmpty());

  // AWS's own exports do not define their table.
  for (const auto& [name, content] : ReadFolder("s3")) {
    if (name.ends_with(".table.json")) std::filesystem::remove(Path("s3/" + name));
  }
  EXPECT_THAT(Load({"s3"}), HasSubstr("no file defines a table"));
  ASSERT_EQ(Load({"s3", "table.json"}), "");
  EXPECT_THAT(Items("local-users"), ElementsAre(Item("b", 2)));
}

TEST_F(ExportTest, ExportsOfOneTableFillTheTablesThatTheyAreGivenFor) {
  Put("a", 1);
  Advance(100);
  Export(R"("S3Prefix": "old")");
  Put("a", 2);
  Advance(100);
  Export(R"("S3Prefix": "new")");
  for (const std::string_view name : {"before", "after", "copy"}) {
    Write(Cat("tables/", name, ".json"), TableJson(name));
  }
  const auto given = [&](std::string_view table, std::string_view prefix) {
    return Cat(table, "=", Path(Cat("s3/bucket/", prefix)).string());
  };
  const LoadOptions options{.paths = {Path("tables").string(), given("before", "old"),
                                      given("after", "new"), given("copy", "new")}};
  ASSERT_EQ(formats::Load(options, Database()), std::nullopt);
  EXPECT_THAT(Items("before"), ElementsAre(Item("a", 1)));
  EXPECT_THAT(Items("after"), ElementsAre(Item("a", 2)));
  EXPECT_THAT(Items("copy"), ElementsAre(Item("a", 2)));
}

TEST_F(ExportTest, NoLinkOrLeadingSlashLeadsOutOfTheFolder) {
  std::filesystem::create_directory(Path("outside"));
  std::filesystem::create_directory_symlink(Path("outside"), Path("s3/bucket/link"));
  std::filesystem::create_directory_symlink(Path("outside"), Path("s3/linked"));
  EXPECT_EQ(At(Export(R"("S3Prefix": "link/a")"), "FailureCode"), "S3AccessDenied");
  EXPECT_THAT(At(Export(R"("S3Prefix": "a")", "linked"), "FailureMessage"),
              HasSubstr("symbolic links are not followed"));
  EXPECT_EQ(At(Export(Format(R"("S3Prefix": "$0")", Path("outside").string())), "ExportStatus"),
            "COMPLETED");
  EXPECT_TRUE(std::filesystem::is_empty(Path("outside")));
}

TEST(ExportWithoutAFolderTest, TheErrorNamesTheFlag) {
  emulator::Engine engine;
  protocol::Reply reply;
  const std::string request =
      Format(R"({"InputFormat": "CSV", "S3BucketSource": {"S3Bucket": "abc"},
    "TableCreationParameters": $0})",
             TableJson("users"));
  protocol::Call(**engine.Open("default"), {.target = "ImportTable", .body = request}, reply);
  EXPECT_EQ(reply.status, 400);
  EXPECT_THAT(reply.body, HasSubstr("--s3-dir"));
}

}  // namespace
}  // namespace dynaloop::formats
