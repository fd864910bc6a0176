add_executable(wire_test browser_test.cc framing_test.cc long_request_test.cc process_test.cc
  request_parser_test.cc)
target_link_libraries(wire_test dynaloop_protocol GTest::gmock_main)
add_test(NAME wire COMMAND wire_test --gtest_brief=1)
