add_executable(stress_test
  bank.cc concurrency_test.cc cycles_test.cc mixed_load.cc soak_test.cc usage.cc)
target_link_libraries(stress_test test_rig http_transport dynaloop_abseil GTest::gtest_main)
target_compile_definitions(stress_test PRIVATE
  DYNALOOP_SHOP_DIR="${PROJECT_SOURCE_DIR}/tests/embed/shop")

# A process each, since two of them measure it.
add_test(NAME concurrency COMMAND stress_test --gtest_brief=1 --gtest_filter=Concurrency.*)
add_test(NAME cycles COMMAND stress_test --gtest_brief=1 --gtest_filter=Cycles.*)
add_test(NAME soak COMMAND stress_test --gtest_brief=1 --gtest_filter=Soak.*)
set_tests_properties(cycles PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
