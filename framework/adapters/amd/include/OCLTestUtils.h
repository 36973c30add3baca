#pragma once

#include <string>

// False, after printing why, if the file cannot be read.
bool loadFile(const char* path, std::string& content);
