add_executable(bench_compare EXCLUDE_FROM_ALL compare.cc)
target_include_directories(bench_compare PRIVATE ${PROJECT_SOURCE_DIR}/embed/include)
target_link_libraries(bench_compare PRIVATE bench_workload ${CMAKE_DL_LIBS})
add_dependencies(benchmarks bench_compare)
