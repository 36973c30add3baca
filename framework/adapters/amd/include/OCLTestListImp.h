// What a module's TestList.cpp defines.
#pragma once

class OCLTest;

struct TestEntry {
  const char* name;
  void* (*create)();
};

extern TestEntry TestList[];
extern unsigned TestListCount;
// Neither is read: a module is named after its file.
extern unsigned TestLibVersion;
extern const char* TestLibName;
