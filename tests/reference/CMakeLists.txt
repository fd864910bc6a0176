add_executable(reference_test
  comparison.cc generator.cc lifecycle.cc model.cc reads.cc reference_test.cc requests.cc trial.cc
  writes.cc)
target_link_libraries(reference_test test_rig GTest::gmock_main)
add_test(NAME reference COMMAND reference_test --gtest_brief=1)
