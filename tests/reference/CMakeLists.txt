add_library(reference_model STATIC
  comparison.cc generator.cc lifecycle.cc model.cc reads.cc requests.cc trial.cc writes.cc)
target_link_libraries(reference_model PUBLIC test_rig dynaloop_abseil)
# It does more work than the library that it checks.
target_compile_options(reference_model PRIVATE $<$<CONFIG:Release>:-O2>)

add_executable(reference_test reference_test.cc)
target_link_libraries(reference_test reference_model GTest::gmock_main)
add_test(NAME reference COMMAND reference_test --gtest_brief=1)
