# What the long-running harnesses share. They see the public library alone, and are optimised
# because their own work would otherwise outweigh the library's.
add_library(test_rig STATIC answer.cc embedded.cc)
target_link_libraries(test_rig PUBLIC dynaloop::dynaloop dynaloop_settings dynaloop_abseil)
target_compile_options(test_rig PUBLIC $<$<CONFIG:Release>:-O2>)
