cmake_minimum_required(VERSION 3.22)
project(acme LANGUAGES CXX)

find_package(ocltst REQUIRED)
ocltst_add_module(acme SOURCES acme.cpp KERNELS acme.cl)

enable_testing()
ocltst_discover_tests(acme)
