add_library(case_player STATIC case_file.cc macros.cc match.cc notation.cc player.cc sandbox.cc)
target_link_libraries(case_player PUBLIC dynaloop_settings)

add_executable(runner_test runner_test.cc)
target_link_libraries(runner_test case_player GTest::gtest_main)
add_test(NAME runner COMMAND runner_test --gtest_brief=1)

add_library(http_transport STATIC http_transport.cc)
target_link_libraries(http_transport PUBLIC dynaloop_settings Boost::headers Threads::Threads)

add_executable(case_runner emulator_transport.cc main.cc)
target_link_libraries(case_runner case_player http_transport test_rig)
add_test(NAME cases_in_process COMMAND case_runner ${PROJECT_SOURCE_DIR}/tests/cases)
add_test(NAME cases_over_http COMMAND case_runner --http ${PROJECT_SOURCE_DIR}/tests/cases)
