# The shared library keeps its operator new to itself, so this links what it is made of. TSan does
# not let a program replace that operator.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  add_executable(out_of_memory_test out_of_memory_test.cc ${PROJECT_SOURCE_DIR}/embed/c_api.cc)
  target_include_directories(out_of_memory_test PRIVATE ${PROJECT_SOURCE_DIR}/embed/include)
  target_link_libraries(out_of_memory_test dynaloop_runtime GTest::gmock_main)
  add_test(NAME out_of_memory COMMAND out_of_memory_test --gtest_brief=1)
endif()
