# Links the shared library alone, as a user's tests do.
add_executable(embed_test database_test.cc fixture_test.cc json_test.cc recording_test.cc
  race_test.cc scenario_test.cc triggers_test.cc)
target_link_libraries(embed_test dynaloop::dynaloop dynaloop_settings GTest::gmock_main)
target_compile_definitions(embed_test PRIVATE DYNALOOP_SHOP_DIR="${CMAKE_CURRENT_SOURCE_DIR}/shop"
  DYNALOOP_SCENARIOS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/../scenarios")
add_test(NAME embed COMMAND embed_test --gtest_brief=1)

# GoogleTest's part in the report of a run.
add_test(NAME embed_report COMMAND dynaloop report --
  $<TARGET_FILE:embed_test>
  --gtest_filter=ShopTest.ARuleSkipsFiresAndIsCounted:ShopTest.ATestMayReplaceItsDatabase)
set_tests_properties(embed_report PROPERTIES FAIL_REGULAR_EXPRESSION "FAILED"
  PASS_REGULAR_EXPRESSION "0 +2 +3  ShopTest.ARuleSkipsFiresAndIsCounted")
