// A GoogleTest fixture that gives each test a private database:
//
//   struct OrdersTest : dynaloop::DatabaseTest {
//     OrdersTest() : DatabaseTest({.load = {"infra/template.yaml", "seed/"}}) {}
//   };
//
//   TEST_F(OrdersTest, FindsASeededOrder) { EXPECT_EQ(db.Call("GetItem", "...").status, 200); }

#ifndef DYNALOOP_GTEST_H_
#define DYNALOOP_GTEST_H_

#include <gtest/gtest.h>

#include <cstdlib>
#include <exception>
#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <utility>

#include "dynaloop/dynaloop.h"

namespace dynaloop {

// These let GoogleTest's messages show the values.
inline std::ostream& operator<<(std::ostream& out, const Response& response) {
  return out << response.status << ' ' << response.body;
}

inline std::ostream& operator<<(std::ostream& out, const LoggedRequest& request) {
  return out << (request.text.empty() ? request.operation : request.text);
}

// When a test fails, its last requests and their explanations join the failure, on the console and
// in XML and JSON reports.
class DatabaseTest : public ::testing::Test {
 public:
  // Releases the suite's emulator. If a fixture hides this without calling it, the next suite or
  // the end of the program does so.
  static void TearDownTestSuite() { SuiteEmulator().reset(); }

 protected:
  // The files are read once for the suite. A bad one fails each test with its name, line and cause.
  explicit DatabaseTest(const Options& options = {}) : db(EmulatorFor(options).NewDatabase()) {
    CountCosts();
  }

  // Each test gets a fork of `prepared`: for data that code makes, or that many suites share.
  explicit DatabaseTest(const Database& prepared) : db(prepared.Fork()) { CountCosts(); }

  ~DatabaseTest() override {
    SaveCosts();
    if (!HasFailure()) return;
    try {
      ReportRequests();
    } catch (const std::exception& error) {
      ADD_FAILURE() << "dynaloop: cannot read the request log: " << error.what();
    }
  }

  Database db;  // NOLINT(*-non-private-member-variables-in-classes): tests are subclasses.

 private:
  static std::optional<std::pair<Options, Emulator>>& SuiteEmulator() {
    static std::optional<std::pair<Options, Emulator>> emulator;
    return emulator;
  }

  static const Emulator& EmulatorFor(const Options& options) {
    std::optional<std::pair<Options, Emulator>>& kept = SuiteEmulator();
    if (kept && kept->first == options) return kept->second;
    return kept.emplace(options, Emulator(options)).second;
  }

  // Under `dynaloop report`, each test leaves its costs in a file of one folder.
  void CountCosts() {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is no other way to read a variable.
    const char* folder = std::getenv("DYNALOOP_REPORT_DIR");
    const ::testing::TestInfo* test = ::testing::UnitTest::GetInstance()->current_test_info();
    if (folder == nullptr || *folder == '\0' || test == nullptr) return;
    const std::string name = std::string(test->test_suite_name()) + "." + test->name();
    const std::string started =
        db.Control("POST", "recordings", R"({"test":)" + internal::JsonString(name) + "}");
    const std::string id = internal::JsonText(internal::JsonMember(started, "id"));
    costs_ = {db.emulator_, db.handle_, "databases/" + db.name_ + "/recordings/" + id,
              std::filesystem::absolute(folder) / (db.name_ + "-" + id + ".costs")};
  }

  void SaveCosts() const {
    if (!costs_.emulator) return;
    try {
      const std::string json = internal::Control(costs_.emulator.get(), "DELETE", costs_.route, "");
      std::filesystem::create_directories(costs_.file.parent_path());
      std::ofstream file(costs_.file, std::ios::binary);
      if (!(file << json).flush()) throw Error("cannot write " + costs_.file.string());
    } catch (const std::exception& error) {
      ADD_FAILURE() << "dynaloop: cannot save the test's costs: " << error.what();
    }
  }

  void ReportRequests() const {
    const std::string report = db.Control("GET", "report", "");
    const std::string text = internal::JsonText(internal::JsonMember(report, "text"));
    if (text.empty()) return;
    const ::testing::TestInfo& test = *::testing::UnitTest::GetInstance()->current_test_info();
    ADD_FAILURE_AT(test.file(), test.line())
        << internal::JsonText(internal::JsonMember(report, "title")) << '\n'
        << text;
  }

  struct {
    std::shared_ptr<dynaloop_emulator> emulator;  // Null unless there is a report to make.
    std::shared_ptr<dynaloop_database> database;  // The test may assign to `db`.
    std::string route;
    std::filesystem::path file;
  } costs_;
};

}  // namespace dynaloop

#endif  // DYNALOOP_GTEST_H_
