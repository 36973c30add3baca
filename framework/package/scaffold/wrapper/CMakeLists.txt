cmake_minimum_required(VERSION 3.22)
project(acme LANGUAGES CXX)

find_package(ocltst REQUIRED)
ocltst_add_wrapper(acme SOURCES acme.cpp)
