cmakedir = $(libdir)/cmake/Diorama
nodist_cmake_DATA = cmake/DioramaConfig.cmake cmake/DioramaConfigVersion.cmake
